import { defineJob, JobFailedError, JobNotFoundError, memoryStorage, ResultUnavailableError } from '@nexjob/core';
import { expect, test } from 'vitest';
import { Outbox } from '../src/cluster/hints.js';
import { cluster } from './cluster.js';
import { interceptable, range, run } from './harness.js';

const echo = defineJob({
  name: 'echo',
  retry: { maxAttempts: 1 },
  execute(input) {
    if (input === 'fail') throw new Error('no');
    return input === 'unstorable' ? () => {} : input;
  },
});

/** Notes the first argument of each call of a method. */
function watch(storage, method) {
  const seen = [];
  storage.intercept = (name, args, call) => {
    if (name === method) seen.push(args[0]);
    return call();
  };
  return seen;
}

test('a few wake-ups in a row leave at once, and a long run of them is gathered', async () => {
  const { client, pass } = cluster();
  const messages = watch(client.storage, 'notify');
  const enqueue = async (count) => {
    for (const n of range(count)) {
      await client.enqueue(echo, n);
      await pass(0);
    }
  };
  await enqueue(3);
  expect(messages).toHaveLength(3);
  await enqueue(50);
  await pass(10);
  expect(messages.length).toBeLessThan(8);
  messages.length = 0;
  await enqueue(3);
  expect(messages).toHaveLength(3);
});

/** A worker, and a client that has waited for a job already. */
async function pair(sharesResults) {
  const { create, start, pass, time } = cluster({}, Date.UTC(2030, 0));
  const memory = memoryStorage();
  const server = { connect: (context) => memory.connect({ ...context, clock: time }) };
  const [own, other] = range(2).map(() => Object.assign(interceptable(server), { sharesResults }));
  const client = create({ storage: own });
  await start({ storage: other, jobs: [echo] });
  const call = async (input, ms = 0) => {
    const [[outcome]] = await Promise.all([Promise.allSettled([run(client, echo, input)]), pass(ms)]);
    await pass(20);
    return outcome.reason ?? outcome.value;
  };
  await call('first', 20);
  return { client, call, pass, reads: watch(own, 'get'), messages: watch(other, 'notify') };
}

test('a short result reaches its waiter without a read, where the store shares results', async () => {
  const { call, reads } = await pair(true);
  for (const value of [undefined, 0, '', 'a\n"b"', { at: new Date(5), total: 7n }])
    expect(await call(value)).toEqual(value);
  expect(reads).toEqual([]);
});

test('any other outcome is read', async () => {
  const { call, reads } = await pair(true);
  expect(await call('x'.repeat(300))).toBe('x'.repeat(300));
  expect(reads).toHaveLength(1);
  expect(await call('fail')).toBeInstanceOf(JobFailedError);
  expect(await call('unstorable')).toBeInstanceOf(ResultUnavailableError);
});

test('a result that came before its waiter is read at once', async () => {
  const { client, pass } = await pair(true);
  const { id } = await client.enqueue(echo, 'early');
  await pass(0);
  expect((await Promise.all([client.waitFor(id), pass(0)]))[0]).toBe('early');
});

test('a new job of which no hint comes is read after a moment', async () => {
  const { client, pass } = await pair(true);
  const { id } = await client.enqueue(echo, 1, { delay: '1h' });
  const unknown = `${id.slice(0, -3)}fff`;
  await Promise.all([expect(client.waitFor(unknown)).rejects.toThrow(JobNotFoundError), pass(10)]);
});

test('results stay out of the hints of other stores', async () => {
  const { call, messages } = await pair(undefined);
  expect(await call('private')).toBe('private');
  expect(messages.join()).toContain('finished');
  expect(messages.join()).not.toContain('private');
});

test('many results share a few long messages, and too many become one hint to look', () => {
  const messagesFor = (count) => {
    const outbox = new Outbox();
    for (const n of range(count)) outbox.send('succeeded', [String(n), 'x'.repeat(256)]);
    return outbox.pack('me');
  };
  expect(messagesFor(200).map((message) => message.length <= 32_000)).toEqual([true, true]);
  expect(messagesFor(201)).toEqual(['["me",["succeeded"]]']);
});
