import { defineJob } from '@nexjob/core';
import { expect, test } from 'vitest';
import { cluster } from './cluster.js';
import { range } from './harness.js';

const echo = defineJob({ name: 'echo', execute: (input) => input });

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
