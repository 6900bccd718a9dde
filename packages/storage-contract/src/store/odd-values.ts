import { applyMove, type Store, type StoredJob } from '@nexjob/core/storage';
import { expect } from 'vitest';
import {
  allPartitions,
  apply,
  findIds,
  laneNames,
  read,
  readAll,
  runningJob,
  searchAll,
  tally,
} from '../harness/calls.js';
import {
  claim,
  finish,
  idsOf,
  job,
  jobIn,
  KIND,
  keysOf,
  LANE,
  QUEUE,
  record,
  T,
  take,
  times,
  token,
} from '../harness/rows.js';
import type { StoreTest } from '../harness/sandbox.js';

/** Texts that mean something to SQL, Lua, Redis, MongoDB or JavaScript, and twins that a collation takes for one. */
const ODD = [
  ...["'", "''", '"', '\\', '\\\\', '\\u0000', "'; --", '%', 'a%', '_', 'a_', '*', '.*', '[a]', '(', '^a', '?'],
  ...['{', '{}', '{a}', '{"a":[]}', ':', 'a:b', 'a,b', 'a|b', 'a/b', 'a.b', '$1', '$set', '@p'],
  ...['a', 'A', 'a ', 'a  ', ' a', ' ', 'ab', 'ss', 'ß', '\u00e9', 'e\u0301', '😀', '😁', '\u007f', '\u2028'],
  ...['\ufeffa', '\uffff', '__proto__', 'constructor', 'null', 'NULL', '0', '007', '1e3', '9007199254740993'],
];

/** Three bytes a character, and too varied to compress into an index entry. */
const longest = (length: number, seed = 0) =>
  String.fromCharCode(...times(length, (index) => 0x4e00 + (((index + seed * 131) ** 2 * 7919) % 20_000)));

const END_OF_TIME = Date.UTC(9999, 11, 31, 23, 59, 59, 999);

/** Takes scheduled jobs, each alone in its queue, through every call that handles their text. */
async function expectRoundTrip(store: Store, rows: readonly StoredJob[]): Promise<void> {
  const queues = rows.map(({ queue }) => queue);
  const lanes = laneNames(rows);
  await store.insert(rows);
  expect(await readAll(store, rows)).toEqual(rows);
  expect(laneNames((await store.promote(queues, T, 1000)).lanes)).toEqual(lanes);
  expect(laneNames(await store.lanes(queues))).toEqual(lanes);

  const request = claim(...rows.map(({ queue, lane, partition }) => ({ queue, lane, partition, limit: 2 })));
  const claimed = await store.claim(request);
  expect(claimed).toMatchObject(
    rows.map((row) => [
      {
        ...row,
        state: 'processing',
        attempts: 1,
        revision: request.revision,
        node: request.node,
        startedAt: request.startedAt,
      },
    ]),
  );

  const moves = claimed.flat().map((row) => finish(row, { result: row.name, error: row.name }));
  const revision = token();
  await store.settle(moves, revision);
  expect(await tally(store)).toEqual(Object.fromEntries(queues.map((queue) => [`${queue}/succeeded`, 1])));
  for (const move of moves) {
    const { queue, name, partition, tags } = move.job;
    const found = await searchAll(store, { queue, state: 'succeeded', name, partition, tag: tags.at(-1) });
    expect(found).toEqual([applyMove(move, revision)]);
  }
  expect(await store.purge(queues[0]!, 'succeeded', END_OF_TIME, 100)).toBe(1);
}

export function oddValues(test: StoreTest): void {
  test('odd text in any field is plain data', async (store) => {
    const fields = (text: string) => ({
      queue: text,
      name: text,
      partition: text,
      lane: text,
      input: text,
      meta: text,
    });
    await expectRoundTrip(
      store,
      ODD.map((text) => job({ ...fields(text), tags: ['tag', text], state: 'scheduled' })),
    );
  });

  test('the longest names fit', async (store) => {
    const fields = { queue: longest(128), name: longest(200, 1), partition: longest(255, 2), lane: longest(220, 3) };
    await expectRoundTrip(store, [job({ ...fields, tags: times(32, (n) => longest(128, n)), state: 'scheduled' })]);
  });

  test('names that look alike are told apart within one queue', async (store) => {
    const byLane = ODD.map((text) => job({ queue: 'lanes', lane: text }));
    const rows = ODD.map((text) => job({ name: text, partition: text, tags: [text] }));
    await store.insert([...byLane, ...rows]);
    expect(laneNames(await store.lanes(['lanes']))).toEqual(laneNames(byLane));
    expect((await allPartitions(store, QUEUE, LANE, 1)).sort()).toEqual(ODD.toSorted());
    expect(await findIds(store, { limit: 2 })).toEqual(idsOf(rows));
    for (const { id, name } of rows) {
      const found = await Promise.all(['name', 'tag', 'partition'].map((field) => findIds(store, { [field]: name })));
      expect(found, name).toEqual([[id], [id], [id]]);
    }
    const claimed = await store.claim(
      claim(...ODD.map((lane) => take(9, { queue: 'lanes', lane })), ...ODD.map((partition) => take(9, { partition }))),
    );
    expect(claimed.map(idsOf)).toEqual([...byLane, ...rows].map(({ id }) => [id]));
  });

  test('a queue, lane and partition never run into one another', async (store) => {
    const rows = ['', ':', '/', '|', '.'].flatMap((mark) => [
      job({ queue: `a${mark}b`, lane: 'c', partition: 'd' }),
      job({ queue: 'a', lane: `b${mark}c`, partition: 'd' }),
      job({ queue: 'a', lane: 'b', partition: `c${mark}d` }),
    ]);
    await store.insert(rows);
    const claimed = await store.claim(
      claim(...rows.map(({ queue, lane, partition }) => take(9, { queue, lane, partition }))),
    );
    expect(claimed.map(idsOf)).toEqual(rows.map(({ id }) => [id]));
  });

  test('text to search for is never a pattern', async (store) => {
    const texts = ODD.filter((text) => /^[ -~]+$/.test(text));
    const rows = texts.map((text) => job({ input: `<${text}>` }));
    await store.insert(rows);
    for (const text of texts) {
      const expected = rows.filter(({ input }) => input!.toLowerCase().includes(text.toLowerCase()));
      expect(await findIds(store, { text }), text).toEqual(idsOf(expected));
    }
  });

  test('odd text in notes and records is plain data', async (store) => {
    const names = [...ODD.filter((text) => /^[ -~]+$/.test(text)), 'n'.repeat(80)];
    const entries = [...names.map((name) => [name, name]), ...ODD.map((text, index) => [`note${index}`, text])];
    const inserted = job({ state: 'held', notes: Object.fromEntries(entries) });
    const settled = await runningJob(store);
    await store.settle([finish(settled, { notes: inserted.notes })], token());
    const records = ODD.map((value, index) => record(`${100 + index}`, { value }));
    await apply(store, { inserts: [inserted], records: [...records, record('__proto__', { kind: 'constructor' })] });

    for (const row of [inserted, settled]) {
      const stored = await read(store, row, { notes: true });
      expect(new Map(Object.entries(stored!.notes!))).toEqual(new Map(Object.entries(inserted.notes!)));
    }
    expect((await store.records({ kind: KIND, prefixes: [''], limit: 100 })).map(({ value }) => value)).toEqual(ODD);
    expect(keysOf(await store.records({ kind: 'constructor', keys: ['__proto__', 'toString'] }))).toEqual([
      '__proto__',
    ]);
  });

  test('times from 1970 to the year 9999 keep their milliseconds and their order', async (store) => {
    const moments = [1, 999, 2 ** 31, T, 10 ** 14 + 1, END_OF_TIME - 1, END_OF_TIME];
    const shuffled = moments.toReversed();
    await apply(store, {
      inserts: shuffled.flatMap((at) => [jobIn('scheduled', { runAt: at }), jobIn('failed', { finishedAt: at })]),
      records: shuffled.map((dueAt, index) => record(`k${index}`, { dueAt })),
    });
    expect((await searchAll(store, { state: 'scheduled', limit: 1 })).map((row) => row.runAt)).toEqual(moments);
    expect((await searchAll(store, { state: 'failed', limit: 1 })).map((row) => row.finishedAt)).toEqual(shuffled);
    const due = await store.records({ kind: KIND, dueBy: END_OF_TIME - 1, limit: 10 });
    expect(due.map(({ dueAt }) => dueAt)).toEqual(moments.slice(0, -1));
    expect(await store.purge(QUEUE, 'failed', END_OF_TIME, 10)).toBe(6);
    expect((await store.promote([QUEUE], END_OF_TIME - 1, 10)).nextRunAt).toBe(END_OF_TIME);
    const claimed = (await store.claim({ ...claim(take(20)), startedAt: END_OF_TIME })).flat();
    expect(claimed[0]).toMatchObject({ runAt: 1 });
    expect(claimed.at(-1)).toMatchObject({ runAt: END_OF_TIME - 1, startedAt: END_OF_TIME });
  });
}
