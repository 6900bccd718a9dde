import { createNexJob, defineJob, memoryStorage } from '@nexjob/core';
import { prepareSchema } from '@nexjob/core/storage';
import { expect, onTestFinished, test, vi } from 'vitest';

const job = defineJob({ name: 'job', execute() {} });
const logger = { debug() {}, info() {}, warn() {}, error() {} };
const NOW = 1_000_000;

/** A store whose schema the test scripts, with two breaking migrations. Its jobs are kept in memory. */
function scripted(format, changes = {}) {
  const state = { format, oldestUsable: format, nodes: [], missing: [] };
  const schema = {
    subject: 'The test store',
    migrations: ['one', 'two'].map((step) => ({ steps: [step], breaking: true })),
    migrate: true,
    format: async () => ({ format: state.format, oldestUsable: state.oldestUsable }),
    nodes: async () => ({ now: NOW, values: state.nodes.map((node) => JSON.stringify(node)) }),
    missing: async () => state.missing,
    apply: vi.fn(async (_steps, target) => void Object.assign(state, target)),
    ...changes,
  };
  const memory = memoryStorage();
  const storage = {
    ...memory,
    transactions: true,
    async connect(context) {
      await prepareSchema(schema, context);
      const store = await memory.connect({ ...context, prepare: undefined });
      const [pulse, insert] = [store.pulse.bind(store), store.insert.bind(store)];
      store.pulse = async (nodes) => ({ ...(await pulse(nodes)), format: await schema.format() });
      store.insert = (jobs) => (state.format > 2 ? Promise.reject(new Error('no such column')) : insert(jobs));
      return store;
    },
  };
  function open(options = {}) {
    const nexjob = createNexJob({ storage, jobs: [job], handleSignals: false, logger, ...options });
    onTestFinished(() => nexjob.stop());
    return nexjob;
  }
  return { state, schema, open, stepsRun: () => schema.apply.mock.calls.flatMap(([steps]) => steps) };
}

/** A node's record as format 1 wrote it, with no format. */
const node = (id, silentFor = 3000) => ({
  id,
  host: 'web-1',
  pid: 7,
  beatAt: NOW - silentFor,
  heartbeatTimeout: 60_000,
});

test('only the live nodes of older formats hold a breaking migration up', async () => {
  const { state, open, stepsRun } = scripted(1);
  state.nodes = [node('live'), node('dead', 60_000), { ...node('newer'), format: 2 }];
  const nexjob = open();
  await expect(nexjob.start()).rejects.toThrow(
    'older release: live (web-1, process 7, last heard from 3 s ago). Stop them first',
  );
  expect(stepsRun()).toEqual([]);
  state.nodes.shift();
  await nexjob.start();
  expect(stepsRun()).toEqual(['two']);
});

test('a refusal names ten nodes and counts the rest', async () => {
  const { state, open } = scripted(1);
  state.nodes = Array.from({ length: 13 }, (_, index) => node(`n${index}`));
  await expect(open().counts()).rejects.toThrow(/n9 [^;]*; and 3 more\./);
});

test('a migration that was killed halfway goes on, whatever it has yet to make and whoever is live', async () => {
  const { state, open, stepsRun } = scripted(1, { missing: async (format) => (format === 1 ? ['an old index'] : []) });
  Object.assign(state, { oldestUsable: 2, nodes: [node('live')] });
  await open().counts();
  expect(stepsRun()).toEqual(['two']);
});

test('with migrate: false, a store that is behind is refused and left as it is', async () => {
  for (const [format, state] of [
    [0, 'has not been set up'],
    [1, 'is at format 1 of 2'],
  ]) {
    const { open, stepsRun } = scripted(format, { migrate: false, remedy: 'run the SQL' });
    await expect(open().counts()).rejects.toThrow(
      `The test store ${state}, and migrate is false: run \`nexjob migrate\`, or run the SQL`,
    );
    expect(stepsRun()).toEqual([]);
  }
  expect(await scripted(2, { migrate: false }).open().counts()).toEqual({});
});

test('a store that is only partly there is refused with what it lacks, and is not migrated', async () => {
  const { state, open, stepsRun } = scripted(1);
  state.missing = ['table jobs', 'table notes'];
  await expect(open().counts()).rejects.toThrow('only partly there: it lacks table jobs, table notes.');
  expect(stepsRun()).toEqual([]);
});

test("another node's migration between two reads is not taken for damage", async () => {
  const { state, open } = scripted(0, {
    async missing(format) {
      Object.assign(state, { format: 2, oldestUsable: 2 });
      return format === 0 ? ['the record of its format'] : [];
    },
  });
  expect(await open().counts()).toEqual({});
});

test("a read that another node's migration makes fail is not reported, though any other is", async () => {
  const { state, schema, open } = scripted(1, { nodes: () => Promise.reject(new Error('wrong type')) });
  await expect(open().counts()).rejects.toThrow('wrong type');
  schema.nodes = async () => {
    state.oldestUsable = 2;
    throw new Error('wrong type');
  };
  expect(await open().counts()).toEqual({});
});

test('a write that a later migration has made to fail gets the cause, before any pulse is due', async () => {
  const { state, open } = scripted(2);
  const producer = open();
  await producer.enqueue(job);
  Object.assign(state, { format: 3, oldestUsable: 3 });
  await expect(producer.enqueue(job)).rejects.toThrow(/was migrated to format 3.*Nothing was changed/);
});

test('a store that goes back to an older format under a running node is migrated again, or else refused', async () => {
  const { state, open, stepsRun } = scripted(2);
  const nexjob = open();
  await nexjob.start();
  Object.assign(state, { format: 1, oldestUsable: 1, nodes: [node('live')] });
  expect((await nexjob.health()).problems[0]).toContain('would lock out these nodes');
  await expect(nexjob.enqueue(job)).rejects.toThrow('would lock out these nodes');

  state.nodes = [];
  expect(await nexjob.health()).toMatchObject({ ok: true });
  expect(stepsRun()).toEqual(['two']);
  await nexjob.waitFor((await nexjob.enqueue(job)).id);
});

test("a first call in a caller's transaction does not wait for a migration that may be waiting for it", async () => {
  let finish;
  const ended = new Promise((resolve) => (finish = resolve));
  const { state, open } = scripted(1, { apply: (_steps, target) => ended.then(() => Object.assign(state, target)) });
  const nexjob = open({ storageTimeout: 200 });
  await expect(nexjob.enqueue(job, undefined, { tx: {} })).rejects.toThrow('being migrated');
  finish();
  await nexjob.enqueue(job, undefined, { tx: {} });
});

test('setting up a new store has the usual deadline', async () => {
  const { open } = scripted(0, { apply: () => new Promise(() => {}) });
  await expect(open({ storageTimeout: 200 }).counts()).rejects.toThrow('no answer in time');
});
