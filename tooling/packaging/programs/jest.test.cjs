const { randomUUID } = require('node:crypto');
const {
  createNexJob,
  currentJob,
  defineJob,
  JobFailedError,
  memoryStorage,
  NonRetryableError,
} = require('@nexjob/core');
const { createTestNexJob } = require('@nexjob/core/testing');
const { sqliteStorage } = require('@nexjob/sqlite');
const runJob = require('./jobs.cjs');

// SQLite's driver is compiled for one version of Node.
const storage = () =>
  process.version === process.env.SQLITE_NODE ? sqliteStorage({ path: `jest-${randomUUID()}.db` }) : memoryStorage();

const echo = defineJob({ name: 'echo', execute: (input) => ({ input, job: currentJob().name }) });
const refuse = defineJob({ name: 'refuse', execute: () => Promise.reject(new NonRetryableError('No')) });

afterEach(() => jest.useRealTimers());

test.each(process.env.ENTRIES.split(' '))('%s loads', (entry) => {
  expect(Object.keys(require(entry))).not.toEqual([]);
});

test('a job runs', () => runJob(require('@nexjob/core'), storage()));

test('the test kit shares state and errors with core, under fake timers', async () => {
  jest.useFakeTimers();
  const nexjob = createTestNexJob({ jobs: [echo, refuse], logger: { debug() {}, info() {}, warn() {}, error() {} } });
  const input = { at: new Date(0), bytes: Buffer.from('a') };
  const { id } = await nexjob.enqueue(echo, input, { delay: '1d', idempotencyKey: 'k', tx: {} });
  expect(await nexjob.waitFor(id)).toEqual({ input, job: 'echo' });
  await expect(nexjob.waitFor((await nexjob.enqueue(refuse)).id)).rejects.toThrow(JobFailedError);
  expect((await nexjob.findJobs()).jobs).toHaveLength(2);
  await nexjob.stop();
});

test('an ordinary instance works under fake timers', async () => {
  jest.useFakeTimers();
  const nexjob = createNexJob({ storage: storage(), jobs: [echo] });
  await nexjob.start();
  expect(await nexjob.waitFor((await nexjob.enqueue(echo, 1)).id)).toEqual({ input: 1, job: 'echo' });
  await nexjob.stop();
});
