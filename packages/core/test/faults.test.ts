import { setImmediate, setTimeout } from 'node:timers/promises';
import { defineJob, NonRetryableError, ResultUnavailableError, StorageUnavailableError } from '@nexjob/core';
import { expect, test, vi } from 'vitest';
import { create, eventually, fault, interceptable, mockLogger, range, run, start } from './harness.js';

const echo = defineJob({ name: 'echo', execute: (input) => input });
const down = () => Promise.reject(fault('notApplied'));
const silent = () => new Promise(() => {});
const refusing = (word) => (_, args, call) =>
  JSON.stringify(args, (key, value) => (key === 'outcome' ? undefined : value)).includes(word)
    ? Promise.reject(new Error('The row is too large'))
    : call();

/** Applies the first call of a method, and loses its reply. */
function losingReplyOf(lost) {
  let pending = true;
  return async (method, _, call) => {
    const answer = await call();
    if (method !== lost || !pending) return answer;
    pending = false;
    throw fault('unknown');
  };
}

test.each([
  ['refuses connections', down, 'notApplied', 'Nothing was changed'],
  ['is silent', silent, 'unknown', 'The outcome is unknown'],
])('when the store %s, calls fail in time and say what became of them', async (_, intercept, outcome, words) => {
  const storage = interceptable();
  const nexjob = create({ storage, storageTimeout: 100 });
  await nexjob.enqueue(echo, 1);
  storage.intercept = intercept;
  const message = expect.stringContaining(words);
  await expect(nexjob.enqueue(echo, 2)).rejects.toMatchObject({ name: 'StorageUnavailableError', outcome, message });
  await expect(nexjob.counts()).rejects.toThrow(StorageUnavailableError);
  expect(await nexjob.health()).toMatchObject({ ok: false, problems: [expect.stringContaining('flaky')] });
  storage.intercept = undefined;
  await nexjob.enqueue(echo, 3);
  expect((await nexjob.counts()).default.enqueued).toBe(2);
});

test('a retry whose reply is lost until the job has failed again is made once', async () => {
  const execute = vi.fn(() => Promise.reject(new NonRetryableError('no')));
  const job = defineJob({ name: 'hopeless', execute });
  const storage = interceptable();
  const nexjob = await start({ storage, jobs: [job] });
  const { id } = await nexjob.enqueue(job);
  const failed = (runs) =>
    eventually(async () =>
      expect([execute.mock.calls.length, (await nexjob.getJob(id)).status]).toEqual([runs, 'failed']),
    );
  await failed(1);

  let retries = 0;
  storage.intercept = async (method, [write], call) => {
    const answer = await call();
    if (method !== 'commit' || !answer || write.moves[0]?.state !== 'enqueued' || ++retries > 1) return answer;
    await failed(2);
    throw fault('unknown');
  };
  await nexjob.control.retryJob(id);
  expect(retries).toBe(1);
});

test('start can be called again after the store could not be reached', async () => {
  const storage = Object.assign(interceptable(), { intercept: down });
  const nexjob = create({ storage, jobs: [echo] });
  await expect(nexjob.start()).rejects.toThrow('connection lost');
  storage.intercept = undefined;
  await nexjob.start();
  expect(await run(nexjob, echo, 1)).toBe(1);
});

test('a call that fails after the event loop was blocked past its deadline is tried again', async () => {
  const storage = interceptable();
  const nexjob = create({ storage, storageTimeout: 1000 });
  await nexjob.enqueue(echo, 1);
  storage.intercept = async () => {
    storage.intercept = undefined;
    await setImmediate();
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1200);
    await setTimeout(60);
    throw fault('notApplied');
  };
  expect(await nexjob.enqueue(echo, 2)).toMatchObject({ duplicate: false });
});

test('a success during an outage is stored afterwards, and the worker resumes by itself', async () => {
  const storage = interceptable();
  const logger = mockLogger();
  const execute = vi.fn(() => {
    storage.intercept = down;
    return 'kept';
  });
  const options = { storageTimeout: 50, heartbeatInterval: 50, logger };
  const nexjob = await start({ storage, jobs: [{ name: 'job', execute }, echo], ...options });
  const { id } = await nexjob.enqueue('job');
  await eventually(async () => expect((await nexjob.health()).problems.join()).toContain('missed two heartbeats'));
  storage.intercept = undefined;
  expect(await nexjob.waitFor(id)).toBe('kept');
  expect(await run(nexjob, echo, 1)).toBe(1);
  expect(execute).toHaveBeenCalledOnce();
  expect(logger.warn.mock.calls.flat().join()).toContain('unavailable');
});

test.each(['insert', 'commit', 'claim', 'settle'])(
  'a lost reply to %s neither loses nor repeats a job',
  async (method) => {
    const storage = interceptable();
    const execute = vi.fn((_, ctx) => ctx.attempt);
    const nexjob = await start({ storage, jobs: [{ name: 'job', execute }] });
    storage.intercept = losingReplyOf(method);
    const { id, duplicate } = await nexjob.enqueue('job', 0, method === 'commit' ? { idempotencyKey: 'k' } : {});
    expect([await nexjob.waitFor(id), duplicate]).toEqual([1, false]);
    await nexjob.stop();
    expect(execute).toHaveBeenCalledOnce();
  },
);

test.each([down, silent])('stop returns while the store is out (%#)', async (intercept) => {
  const storage = interceptable();
  const execute = vi.fn(silent);
  const nexjob = await start({ storage, jobs: [{ name: 'job', execute }], storageTimeout: '1h', shutdownTimeout: 300 });
  await nexjob.enqueue('job');
  await eventually(() => expect(execute).toHaveBeenCalled());
  storage.intercept = intercept;
  const unanswered = nexjob.enqueue('job').catch((error) => error);
  await nexjob.stop();
  expect((await unanswered).message).toContain('stopped');
});

test('an enqueue whose reply was lost before a stop says that its outcome is unknown', async () => {
  const storage = interceptable();
  const nexjob = create({ storage, shutdownTimeout: 0 });
  storage.intercept = (method, _, call) => (method === 'insert' ? Promise.reject(fault('unknown')) : call());
  const unanswered = nexjob.enqueue(echo, 1).catch((error) => error);
  await nexjob.stop();
  expect(await unanswered).toMatchObject({ outcome: 'unknown' });
});

test('a row that the store refuses fails alone', async () => {
  const nexjob = create({ storage: Object.assign(interceptable(), { intercept: refusing('poison') }) });
  const answers = await Promise.allSettled(
    range(50).map((index) => nexjob.enqueue(echo, index === 17 ? 'poison' : index)),
  );
  expect(answers.flatMap(({ reason }, index) => (reason ? [index, reason.message] : []))).toEqual([
    17,
    'The row is too large',
  ]);
  expect((await nexjob.counts()).default.enqueued).toBe(49);
});

test('a result that the store refuses is dropped, and those in its batch are kept', async () => {
  const job = defineJob({ name: 'job', execute: (index) => (index === 3 ? 'poison' : index) });
  const nexjob = await start({
    storage: Object.assign(interceptable(), { intercept: refusing('poison') }),
    jobs: [job],
  });
  const results = await Promise.all(range(5).map((index) => run(nexjob, job, index).catch((error) => error)));
  expect(results).toEqual([0, 1, 2, expect.any(ResultUnavailableError), 4]);
});

test('an error that the store refuses still ends its job', async () => {
  const job = defineJob({ name: 'job', execute: () => Promise.reject(new NonRetryableError('poison')) });
  const nexjob = await start({
    storage: Object.assign(interceptable(), { intercept: refusing('poison') }),
    jobs: [job],
  });
  await expect(run(nexjob, job)).rejects.toMatchObject({ status: 'failed' });
});

test('a checkpoint that the store refuses rejects, progress is dropped, and the job goes on', async () => {
  const job = defineJob({
    name: 'job',
    async execute(_, ctx) {
      await ctx.reportProgress(1, 'poison');
      return ctx.saveCheckpoint('poison').catch((error) => error.message);
    },
  });
  const nexjob = await start({
    storage: Object.assign(interceptable(), { intercept: refusing('poison') }),
    jobs: [job],
  });
  expect(await run(nexjob, job)).toBe('The row is too large');
});

test('calls of getJob that are made together share a read, and its failure', async () => {
  const storage = interceptable();
  const nexjob = create({ storage });
  const ids = (await nexjob.enqueueMany(echo, [1, 2, 3])).map(({ id }) => id);
  await nexjob.control.deleteJob(ids[2]);
  const reads = [];
  storage.intercept = (method, [wanted], call) =>
    method === 'get' && reads.push(wanted) > 1 ? Promise.reject(new Error('refused')) : call();
  const jobs = await Promise.all([...ids, ids[0]].map((id) => nexjob.getJob(id)));
  expect(jobs.map((job) => job?.input)).toEqual([1, 2, undefined, 1]);
  expect(reads).toEqual([ids]);
  await Promise.all(ids.map((id) => expect(nexjob.getJob(id)).rejects.toThrow('refused')));
});

test('a bulk action leaves a job that has left the status it was selected by', async () => {
  const storage = interceptable();
  const [operator, other] = [create({ storage }), create({ storage })];
  const { id } = await other.enqueue(echo, 1);
  await other.control.cancelJob(id);
  storage.intercept = async (method, [write], call) => {
    if (method === 'commit' && write.moves[0]?.remove) await other.control.retryJob(id);
    return call();
  };
  expect(await operator.control.deleteJob({ status: 'cancelled' })).toBe(0);
  expect(await operator.getJob(id)).toMatchObject({ status: 'enqueued' });
});
