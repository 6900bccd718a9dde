import { randomUUID } from 'node:crypto';
import { expect, test } from 'vitest';
import { migrationSql } from '../src/index.js';
import { keyOf, positionAt, rangeOf, rangeUpTo } from '../src/sql/sort-keys.js';
import { startStandIn } from './stand-in.js';
import { claimOf, newJob, open, record, write } from './support.js';

const NAMES = ['', ' ', 'a', 'A', 'a ', 'a  ', ' a', 'ab', "'; --", '"\\', '😀', '\uffff', '\ufeffa'];
const END_OF_TIME = Date.UTC(9999, 11, 31, 23, 59, 59, 999);
const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));

/** How SQL Server compares two texts under a binary collation. */
const below = (a, b) => a.padEnd(b.length) < b.padEnd(a.length);
const within = ({ low, high }, place) => below(low, place) && below(place, high);

/** The row that a statement's own list of columns would select from an inserted job. */
function selected(text, job) {
  const columns = [...text.match(/(?:SELECT|OUTPUT) \w+\.id, .* AS result/)[0].matchAll(/\w\.(\w+)(?:,| END)/g)];
  return columns.map(([, name]) => (typeof job[name] === 'number' ? BigInt(job[name]) : job[name]));
}

async function storeWithServer() {
  const server = await startStandIn();
  return { server, store: await open(server), sent: (name) => JSON.parse(server.calls.at(-1).values[name]) };
}

test('every field comes back as it was sent, and none is in the text of the statement', async () => {
  const { server, store, sent } = await storeWithServer();
  const jobs = NAMES.map((text) =>
    newJob({
      ...Object.fromEntries(['queue', 'name', 'partition', 'lane', 'error', 'meta'].map((f) => [f, f + text])),
      ...{ tags: ['t', `${text}!`], attempts: 2, runAt: END_OF_TIME, startedAt: 2 ** 31, finishedAt: 4 },
      ...{ revision: randomUUID(), node: randomUUID(), input: text.repeat(5000), result: text },
    }),
  );
  await store.insert(jobs);
  const stored = sent('jobs');
  await store.insert([newJob()]);
  const [first, second] = server.calls.slice(-2);
  expect([first.text, first.declarations]).toEqual([second.text, second.declarations]);

  server.answer = ({ text }) => stored.map((job) => selected(text, job));
  expect(await store.get([jobs[0].id])).toEqual(jobs);
});

test('a body that was left out is undefined, and notes keep their names', async () => {
  const { server, store, sent } = await storeWithServer();
  const notes = Object.fromEntries(['a', 'a ', '__proto__'].map((name) => [name, name]));
  const job = newJob({ notes });
  await store.commit(write({ inserts: [job] }));
  const [[row], named] = sent('steps').map(({ items }) => items);
  server.answer = ({ text }) => [[...selected(text, { ...row, input: null }), JSON.stringify(named)]];
  const [found] = await store.get([job.id], { notes: true });
  expect([found.input, Object.entries(found.notes)]).toEqual([undefined, Object.entries(notes)]);
});

test('a range holds its own keys and no others, although the server pads with spaces', () => {
  const jobs = NAMES.flatMap((queue) =>
    NAMES.flatMap((lane) => NAMES.map((partition) => ({ queue, lane, partition }))),
  );
  const places = jobs.map((job) => keyOf(job.queue, 'enqueued', newJob(job)));
  for (const name of NAMES) {
    const count = (...parts) => places.filter((place) => within(rangeOf(name, 'enqueued', ...parts), place)).length;
    expect([count(), count(name), count(name, name)]).toEqual([NAMES.length ** 2, NAMES.length, 1]);
  }
});

test('keys sort by time, can be read back, and fit an index key', () => {
  const moments = [0, 1, 999, 2 ** 31, END_OF_TIME];
  const places = moments.map((runAt) => keyOf('q', 'scheduled', newJob({ runAt })));
  expect(places.toSorted().map((place) => positionAt(place).runAt)).toEqual(moments);
  expect(places.filter((place) => within(rangeUpTo('q', 'scheduled', 999), place))).toHaveLength(3);

  const longest = newJob({ lane: 'l'.repeat(220), partition: 'p'.repeat(255) });
  const place = keyOf('q'.repeat(128), 'enqueued', longest);
  expect(longest).toMatchObject({ ...positionAt(place), finishedAt: 0 });
  expect(place.length).toBeLessThanOrEqual(680);
});

test('the keys of a lane sort by due time and then id, and have the length that the constraint asks for', () => {
  const jobs = [10, 9, 10].map((runAt) => newJob({ runAt, lane: 'lane', partition: 'part ' }));
  const keys = jobs.map((job) => keyOf('queue', 'enqueued', job));
  expect(keys.toSorted()).toEqual([keys[1], keys[0], keys[2]]);
  const [, extra] = migrationSql().match(/DATALENGTH\(id\) \+ (\d+)/);
  expect(keys[0]).toHaveLength('queuelanepart '.length + jobs[0].id.length + Number(extra));
});

test('lanes have their sizes and oldest due times', async () => {
  const { server, store } = await storeWithServer();
  server.answer = () => [['q\x02enqueued\x02main', 3n, 77n]];
  expect(await store.lanes(['q'], { sizes: true })).toEqual([{ queue: 'q', lane: 'main', size: 3, oldestRunAt: 77 }]);
});

test('a large commit is one request, in pages of 1,000, which locks in one order', async () => {
  const { store, sent } = await storeWithServer();
  const moves = times(1500, (n) => ({ job: newJob(), ...(n === 7 ? { remove: true } : { state: 'held' }) }));
  const records = [record('b'), record('a'), record('z', { expected: randomUUID(), value: null })];
  await store.commit(write({ inserts: times(2001, () => newJob()), moves: moves.toReversed(), records }));
  const steps = sent('steps');
  expect(steps.map(({ step, size }) => `${step} ${size}`)).toEqual([
    ...['requireJobs 1000', 'requireJobs 500', 'requireRecords 1', 'createRecords 2'],
    ...['insertJobs 1000', 'insertJobs 1000', 'insertJobs 1', 'moveJobs 1000', 'moveJobs 499'],
    ...['removeJobs 1', 'deleteRecords 1'],
  ]);
  expect(steps.map(({ ordinal }) => ordinal)).toEqual([...steps.keys()]);
  expect([...steps[0].items, ...steps[1].items].map(({ id }) => id)).toEqual(moves.map(({ job }) => job.id));
  expect(steps[3].items.map(({ path }) => path)).toEqual(['thing:a', 'thing:b']);
});

test("a claim's rows go back to their takes by due time and id", async () => {
  const { server, store, sent } = await storeWithServer();
  const jobs = [9, 1, 1, 1].map((runAt) => newJob({ runAt }));
  await store.insert(jobs);
  const stored = sent('jobs');
  server.answer = ({ text }) => [3, 0, 2, 1].map((n) => [...selected(text, stored[n]), n === 1 ? 0 : 2]);
  const lists = await store.claim(claimOf({ limit: 600 }, { lane: 'a', limit: 1399 }, { lane: 'b' }));
  expect(lists).toEqual([[jobs[1]], [], [jobs[2], jobs[3], jobs[0]]]);
  expect(sent('takes').map(({ ordinal, size }) => `${ordinal}:${size}`)).toEqual(['0:600', '1:1399', '2:1']);
});

test('a failed guard is false, unless an earlier call left its trace', async () => {
  const { server, store } = await storeWithServer();
  for (const traces of [[], [[1]]]) {
    server.answer = ({ values }) => (values.steps ? [[false]] : traces);
    expect(await store.commit(write({ records: [record('a')] }))).toBe(traces.length > 0);
  }
});

test('a search that stops short goes on from the last key it looked at', async () => {
  const { server, store } = await storeWithServer();
  const place = keyOf('q', 'failed', newJob({ finishedAt: 77 }));
  server.answer = () => [[place]];
  const query = { queue: 'q', state: 'failed', limit: 5, partition: '' };
  const { jobs, next } = await store.search(query);
  await store.search({ ...query, after: JSON.parse(JSON.stringify(next)) });
  expect(jobs).toEqual([]);
  expect(server.calls.at(-1).values).toMatchObject({ high: place, limit: 5, part: '', name: null });
});
