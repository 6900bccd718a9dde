import {
  applyMove,
  FINISHED_STATES,
  type JobMove,
  LIVE_STATES,
  type StoredJob,
  type Write,
} from '@nexjob/core/storage';
import { expect } from 'vitest';
import { apply, findIds, readAll, readRecord, running, tally } from '../harness/calls.js';
import {
  claim,
  finish,
  idsOf,
  job,
  jobIn,
  jobs,
  KIND,
  keysOf,
  QUEUE,
  record,
  T,
  take,
  token,
  write,
} from '../harness/rows.js';
import type { StoreTest } from '../harness/sandbox.js';

const STORABLE_STATES = ['awaiting', 'held', 'scheduled', 'enqueued', ...FINISHED_STATES] as const;

export function commits(test: StoreTest): void {
  test('inserts jobs in any state but processing', async (store) => {
    const history = { attempts: 2, startedAt: T - 5, node: token(), result: 'r', error: 'e', meta: 'm', tags: ['t'] };
    const inserts = STORABLE_STATES.map((state) => jobIn(state, history));
    await apply(store, { inserts });
    expect(await readAll(store, inserts)).toEqual(inserts);
  });

  test('moves a job from any state to any other, or removes it', async (store) => {
    const targets = [...STORABLE_STATES, undefined];
    const claimed = await running(store, targets.length);
    const inserts = STORABLE_STATES.flatMap((state) => targets.map(() => jobIn(state)));
    await apply(store, { inserts });

    const rows = [...claimed, ...inserts];
    const moves = rows.map((row, index): JobMove => {
      const state = targets[index % targets.length];
      if (!state) return { job: row, remove: true };
      const { lane, finishedAt } = jobIn(state);
      return { job: row, state, lane: lane && 'side', finishedAt: finishedAt && T + 7, runAt: T + 3 };
    });
    const revision = await apply(store, { moves });

    const expected = moves.filter((move) => !move.remove).map((move) => applyMove(move, revision));
    expect(await readAll(store, rows)).toEqual(expected);
    expect(await tally(store)).toEqual(Object.fromEntries(STORABLE_STATES.map((state) => [`default/${state}`, 11])));
    for (const state of [...LIVE_STATES, ...FINISHED_STATES]) {
      expect(await findIds(store, { state }), state).toEqual(idsOf(expected.filter((row) => row.state === state)));
    }
    expect(await store.lanes([QUEUE], { sizes: true })).toEqual([
      { queue: QUEUE, lane: 'side', size: 11, oldestRunAt: T + 3 },
    ]);
  });

  test('gives a waiting job another queue, partition and tags', async (store) => {
    const waiting = ['awaiting', 'held', 'scheduled', 'enqueued'] as const;
    const inserts = [...waiting.map((state) => jobIn(state, { tags: ['old'] })), ...jobs(10, { tags: ['old'] })];
    await apply(store, { inserts });
    const labels = { queue: 'other', lane: 'side', partition: 'p', tags: ['a', 'b'] };
    const moves = inserts.map(
      (row, index): JobMove => ({ job: row, state: row.state, ...(index < 6 ? labels : { tags: [] }) }),
    );
    const revision = await apply(store, { moves });

    expect(await readAll(store, inserts)).toEqual(moves.map((move) => applyMove(move, revision)));
    const others = { 'other/awaiting': 1, 'other/held': 1, 'other/scheduled': 1, 'other/enqueued': 3 };
    expect(await tally(store)).toEqual({ ...others, 'default/enqueued': 8 });
    expect(await findIds(store, { state: 'enqueued', tag: 'old' })).toEqual([]);
    await store.promote(['other'], T, 10);
    const [claimed] = await store.claim(claim({ queue: 'other', lane: 'side', partition: 'p', limit: 10 }));
    expect(idsOf(claimed!)).toEqual(idsOf(inserts.slice(2, 6)));
  });

  test('applies nothing if any one guard fails', async (store) => {
    const rows = [job(), job(), job(), job({ state: 'scheduled' }), jobIn('failed')];
    const [moved, removed, other, promoted, failed] = rows as [StoredJob, StoredJob, StoredJob, StoredJob, StoredJob];
    const expected = await apply(store, { inserts: rows, records: ['changed', 'deleted', 'x'].map((k) => record(k)) });
    await store.promote([QUEUE], T, 10);

    const good = write({
      inserts: [job()],
      moves: [finish(moved, { notes: { log: 'l' } }), { job: removed, remove: true }],
      records: [record('new'), record('changed', { expected }), record('deleted', { expected, value: null })],
    });
    const bad: Record<string, Partial<Write>> = {
      'another revision': { moves: [finish({ ...other, revision: token() })] },
      'another state with the same revision': { moves: [finish(promoted)] },
      'a finished job at another revision': { moves: [{ job: { ...failed, revision: token() }, state: 'held' }] },
      'a missing job': { moves: [finish(job())] },
      'a stale removal': { moves: [{ job: promoted, remove: true }] },
      'stale notes': { moves: [{ job: promoted, notes: { log: 'l' } }] },
      'a record that exists': { records: [record('x')] },
      'a record at another revision': { records: [record('x', { expected: token() })] },
      'a missing record': { records: [record('y', { expected })] },
      'a stale deletion': { records: [record('x', { expected: token(), value: null })] },
      'the deletion of a missing record': { records: [record('y', { expected, value: null })] },
    };
    const snapshot = () =>
      Promise.all([
        readAll(store, [...rows, ...good.inserts], { notes: true }),
        store.records({ kind: KIND, prefixes: [''], limit: 10 }),
        tally(store),
      ]);
    const before = await snapshot();
    for (const [guard, { moves = [], records = [] }] of Object.entries(bad)) {
      const whole = write({
        inserts: good.inserts,
        moves: [...good.moves, ...moves],
        records: [...good.records, ...records],
      });
      expect(await store.commit(whole), guard).toBe(false);
      expect(await snapshot(), guard).toEqual(before);
    }
    expect(await store.commit(good)).toBe(true);
    expect(keysOf(await store.records({ kind: KIND, prefixes: [''], limit: 10 }))).toEqual(['changed', 'new', 'x']);
  });

  test('a repeat answers true and changes nothing', async (store) => {
    const rows = jobs(3, { state: 'held' });
    const expected = await apply(store, { inserts: rows, records: [record('a'), record('b')] });
    const writes = [
      write({ inserts: [job()] }),
      write({ inserts: [jobIn('cancelled')] }),
      write({ moves: [{ job: rows[0]!, state: 'awaiting' }] }),
      write({ moves: [finish(rows[1]!)] }),
      write({ records: [record('new')] }),
      write({
        moves: [{ job: rows[2]!, remove: true }],
        records: [record('a', { expected, value: null }), record('b', { expected })],
      }),
    ];
    for (const each of writes) expect(await store.commit(each)).toBe(true);
    const snapshot = () => Promise.all([tally(store), store.records({ kind: KIND, prefixes: [''], limit: 10 })]);
    const before = await snapshot();
    for (const each of writes) expect(await store.commit(each)).toBe(true);
    expect(await snapshot()).toEqual(before);
  });

  test('a repeat is known by any one trace, and undoes nothing done since', async (store) => {
    const first = write({ inserts: [job()], records: [record('key')] });
    await store.commit(first);
    const claimed = (await store.claim(claim(take(1)))).flat();
    await store.settle([finish(claimed[0]!)], token());
    await apply(store, { records: [record('key', { expected: first.revision, value: null })] });
    expect(await store.commit(first)).toBe(true);
    expect(await readRecord(store, 'key')).toBeUndefined();
    expect(await tally(store)).toEqual({ 'default/succeeded': 1 });

    const second = write({ records: [record('a'), record('b')] });
    await store.commit(second);
    await apply(store, { records: [record('a', { expected: second.revision, value: 'later' })] });
    expect(await store.commit(second)).toBe(true);
    expect(await readRecord(store, 'a')).toMatchObject({ value: 'later' });
  });

  test('a repeat that finds no trace of itself answers false', async (store) => {
    const row = job();
    const expected = await apply(store, { inserts: [row], records: [record('a')] });
    const removal = write({ moves: [{ job: row, remove: true }], records: [record('a', { expected, value: null })] });
    expect(await store.commit(removal)).toBe(true);
    expect(await store.commit(removal)).toBe(false);
  });
}
