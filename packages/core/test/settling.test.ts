import { defineJob, NonRetryableError } from '@nexjob/core';
import { expect, test } from 'vitest';
import { cluster } from './cluster.js';
import { range } from './harness.js';
import { never } from './simulated.js';

const echo = defineJob({ name: 'echo', execute: (input) => input });
const failing = (name, onDeadLetter) =>
  defineJob({ name, onDeadLetter, execute: () => Promise.reject(new NonRetryableError('no')) });

test('hung dead-letter calls are reported, and hold up no other job name, nor their own for long', async () => {
  const { client, start, pass } = cluster();
  const heard = [];
  const hangs = failing('hangs', ({ input }) => (input === 'last' ? heard.push(input) : never()));
  const other = failing('other', ({ input }) => heard.push(input));
  const node = await start({ jobs: [hangs, other] });
  await client.enqueueMany(hangs, range(50));
  await pass(100);
  await client.enqueue(hangs, 'last');
  await client.enqueue(other, 'other');
  await pass(100);
  expect(heard).toEqual(['other']);
  await pass(10_000);
  expect(heard).toEqual(['other', 'last']);
  const problems = [expect.stringMatching(/onDeadLetter has not returned .* and 49 more/)];
  expect(await node.health()).toMatchObject({ status: 'degraded', problems });
  expect(node.logger.warn.mock.calls.filter(([line]) => String(line).includes('onDeadLetter'))).toHaveLength(1);
});

test('outcomes that the store always refuses hold up no other, however many there are', async () => {
  const { client, start, pass } = cluster();
  const node = await start({ jobs: [echo, { ...echo, name: 'refused' }], runAhead: false });
  node.storage.intercept = (method, [moves], call) =>
    method === 'settle' && moves.some(({ job }) => job.name === 'refused')
      ? Promise.reject(new Error('denied'))
      : call();
  await client.enqueueMany(range(600).map((input) => ({ job: input % 2 ? 'echo' : 'refused', input })));
  await pass(1000);
  expect((await client.counts()).default).toMatchObject({ succeeded: 300, processing: 300 });
  const problems = [expect.stringMatching(/refuses the outcome of job .*: denied/)];
  expect(await node.health()).toMatchObject({ status: 'degraded', problems });
  node.storage.intercept = undefined;
  await pass(3000);
  expect((await client.counts()).default.succeeded).toBe(600);
  expect((await node.health()).status).toBe('healthy');
});
