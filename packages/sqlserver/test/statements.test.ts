import { randomUUID } from 'node:crypto';
import { describeWith } from '@nexjob/test-servers/vitest';
import { expect, test, vi } from 'vitest';
import { migrationSql } from '../src/index.js';
import { JOB_TYPES, NOTE_NAME_TYPE, PATH_TYPE } from '../src/sql/rows.js';
import { bareCode, Checker, loadParser } from './script-dom.js';
import { answerAs, startStandIn } from './stand-in.js';
import { begin, claimOf, listen, newJob, open, record, write } from './support.js';

/** Steers the store down the paths that an empty database would not. */
function answer({ text }) {
  if (text.includes('AS applies')) return [[false]];
  if (text.includes('inserted.number')) return [[10_000n]];
  if (text.includes('AS head')) return [['q', 1n]];
}

/** Every request that reaches the server when each method is called in each of its ways. */
async function everyCall(schema = 'nexjob', snapshots = true) {
  const database = { format: 0, absent: [0, 1, 2, 3, 4, 5], snapshots };
  const server = await startStandIn((call) => {
    if (call.text.includes('BEGIN TRY') && call.text.includes('EXEC (')) database.absent = [3, 4, 5];
    return answerAs(database, call) ?? answer(call);
  });
  const store = await open(server, { schema });
  const expected = randomUUID();
  const moves = [{ job: newJob(), state: 'succeeded', input: '', result: 'r', tags: ['t'], notes: { log: 'l' } }];
  for (const tx of [undefined, await begin(server)]) {
    await store.insert([newJob()], tx);
    const records = [record('a'), record('b', { expected }), record('c', { expected, value: null })];
    await store.commit(write({ inserts: [newJob()], moves: [...moves, { job: newJob(), remove: true }], records }), tx);
    await store.get([expected], { tx });
    await store.get([expected], { tx, bodies: true, notes: true });
    await store.records({ kind: 'thing', keys: ['a'] }, tx);
    await store.records({ kind: 'thing', dueBy: 5, limit: 1 }, tx);
    for (const reverse of [false, true]) await store.records({ kind: 'thing', prefixes: ['a'], limit: 1, reverse }, tx);
    await store.notify('message', tx);
  }
  await store.pulse([expected]);
  await store.claim(claimOf({}));
  await store.settle(moves, expected);
  await store.promote(['q'], 5, 10);
  await store.lanes(['q'], { sizes: true });
  await store.partitions('q', 'main', '', 10);
  for (const state of ['enqueued', 'failed']) await store.search({ queue: 'q', state, limit: 1 });
  await store.counts();
  await store.recordKinds();
  await store.purge('q', 'failed', 5, 10);
  await listen(store);
  await vi.waitFor(() => {
    for (const mark of ['@gaps', '@oldest']) expect(server.calls.some(({ text }) => text.includes(mark))).toBe(true);
  });
  return [...new Map(server.calls.map((call) => [call.text, call])).values()];
}

test('without snapshots, only a read by key can wait for an open transaction', async () => {
  const own = (await everyCall('nexjob', false)).filter(({ text }) => text.includes('SET LOCK_TIMEOUT'));
  const lists = own.filter(({ text }) => /place >|nexjob_hints(?! \()|due_at >/.test(text));
  expect(lists.length).toBeGreaterThanOrEqual(12);
  for (const { text } of lists) {
    const reads = text.match(/(FROM|JOIN) \[nexjob\]\.nexjob_(jobs|hints|records).*/g);
    for (const read of reads) expect(read).toContain('READPAST');
  }
});

test('claims, promotion and purges lock the row before TOP counts it', async () => {
  const takers = (await everyCall()).filter(({ text }) => /AS picked\s+JOIN \S+nexjob_jobs/.test(text));
  expect(takers).toHaveLength(3);
  for (const { text } of takers) {
    const [picked] = text.match(/SELECT TOP.*?AS picked/s);
    expect(picked).toMatch(/k\.revision FROM.*READPAST.*\s+JOIN \S+ AS k WITH \(UPDLOCK, READPAST.*\s+WHERE.*k\.state/);
  }
});

describeWith(loadParser, "under Microsoft's parser", ({ parse }) => {
  function checkerFor(schema = 'nexjob') {
    const checker = new Checker(parse);
    checker.check({ text: migrationSql({ schema }) });
    return checker;
  }

  test.each([
    ['nexjob', true],
    ["it's [odd]; --", false],
  ])('every statement parses and names only what exists, in %s', async (schema, snapshots) => {
    const checker = checkerFor(schema);
    const calls = await everyCall(schema, snapshots);
    for (const call of calls) expect(() => checker.check(call), call.text).not.toThrow();
    expect(calls.length).toBeGreaterThan(35);
  });

  test('a mistake is caught wherever it is planted', async () => {
    const checker = checkerFor();
    const names = [...checker.tables.values()].flatMap(Object.keys);
    // A column that is being read or written, a table or index, or a variable. Not a column's new alias.
    const name = new RegExp(`(?<![\\w@]|AS )(${names.join('|')}|nexjob_\\w+|@[a-z]\\w*)(?!\\w)`, 'g');
    const tried = new Set();
    const missed = [];
    for (const call of await everyCall()) {
      if (call.text.includes('CREATE TABLE')) continue;
      checker.check(call);
      for (const { index, 0: found } of bareCode(call.text).matchAll(name)) {
        const around = call.text.slice(Math.max(index - 8, 0), index + found.length + 1);
        if (tried.has(around)) continue;
        tried.add(around);
        const text = `${call.text.slice(0, index + found.length)}x${call.text.slice(index + found.length)}`;
        try {
          checker.check({ ...call, text });
          missed.push(around);
        } catch {}
      }
    }
    expect(missed).toEqual([]);
    expect(tried.size).toBeGreaterThan(300);
  });

  test.each([
    ['SELECT id FROM nexjob.nexjob_jobs WHERE', 'Syntax error'],
    ['SELECT name FROM nexjob.nexjob_jobs AS j JOIN nexjob.nexjob_notes AS n ON n.job_id = j.id', 'Ambiguous column'],
    ['INSERT INTO nexjob.nexjob_hints (message) VALUES (1, 2)', '2 values for 1 columns'],
    ['DECLARE @rows int', 'declared twice'],
    ['SELECT runAt FROM OPENJSON(@rows) WITH (runAt bigint)', 'No field runAt'],
  ])('%s is refused', (text, problem) => {
    expect(() => checkerFor().check({ text, values: { rows: '[{"run_at":1}]' } })).toThrow(problem);
  });

  test('every table has a primary key, which change capture and replication need', () => {
    const { tables, keyed } = checkerFor();
    expect([...keyed]).toEqual([...tables.keys()].filter((name) => name.startsWith('nexjob.')));
    expect(keyed.size).toBe(6);
  });

  test('values are read from JSON at the full width of their columns', () => {
    const { tables } = checkerFor();
    expect(tables.get('nexjob.nexjob_jobs')).toEqual(JOB_TYPES);
    expect(tables.get('nexjob.nexjob_notes').name).toBe(NOTE_NAME_TYPE);
    expect(tables.get('nexjob.nexjob_records').path).toBe(PATH_TYPE);
  });
});
