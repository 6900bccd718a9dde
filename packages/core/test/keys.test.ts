import { defineJob } from '@nexjob/core';
import { expect, test } from 'vitest';
import { cluster } from './cluster.js';
import { create, range } from './harness.js';

const MINUTE = 60_000;
const job = defineJob({ name: 'job', execute() {} });
const keyed = (count, options = {}) => range(count).map((n) => ({ job, idempotencyKey: `key-${n}`, ...options }));
const duplicates = (answers) => answers.filter(({ duplicate }) => duplicate).length;

/** A node that forgets jobs quickly, and the records of keys that it has in the store. `refuses` fails a write. */
async function watchedNode(refuses = (_) => false) {
  const { start, pass } = cluster();
  const node = await start({ jobs: [job], retention: { succeeded: 1, interval: '1m' } });
  const stored = new Set();
  node.storage.intercept = async (method, [write], call) => {
    if (method !== 'commit') return call();
    if (refuses(write) || !(await call())) return false;
    for (const { kind, key, value } of write.records) {
      if (kind === 'key' || kind === 'cohort') stored[value === null ? 'delete' : 'add'](key);
    }
    return true;
  };
  return { node, pass, stored };
}

test.each([3, 600])('%i keys that are taken together go when their jobs have, and no sooner', async (count) => {
  const { node, pass, stored } = await watchedNode();
  await node.enqueueMany(keyed(count, { delay: '5m' }));
  await pass(4 * MINUTE);
  expect(duplicates(await node.enqueueMany(keyed(count)))).toBe(count);
  await pass(10 * MINUTE);
  expect(stored.size).toBe(0);
});

test('keys of one write each keep their own window', async () => {
  const { node, pass, stored } = await watchedNode();
  const items = keyed(40).map((item, n) => ({ ...item, idempotencyWindow: n % 4 === 0 ? '10m' : '3m' }));
  await node.enqueueMany(items);
  await pass(8 * MINUTE);
  expect(duplicates(await node.enqueueMany(keyed(40)))).toBe(10);
  await pass(10 * MINUTE);
  expect(stored.size).toBe(0);
});

test('a key that is taken again is no longer swept with those it was first taken with', async () => {
  const { node, pass } = await watchedNode();
  await node.enqueueMany(keyed(20, { idempotencyWindow: 1 }));
  await pass(1000);
  expect(duplicates(await node.enqueueMany(keyed(10, { idempotencyWindow: '1h' })))).toBe(0);
  await pass(10 * MINUTE);
  expect(duplicates(await node.enqueueMany(keyed(20)))).toBe(10);
});

test('a key that cannot be written during a sweep is looked at again', async () => {
  let held = true;
  const { node, pass, stored } = await watchedNode(({ records }) =>
    records.some(({ key, expected }) => held && expected && key.endsWith('key-7')),
  );
  await node.enqueueMany(keyed(20));
  await pass(10 * MINUTE);
  expect(stored.size).toBe(2);
  held = false;
  await pass(3 * MINUTE);
  expect(stored.size).toBe(0);
});

test('keys that differ in any way are different keys', async () => {
  const keys = ['a', 'A', 'a ', 'a\n', 'a:', 'á', 'a'.repeat(40), 'a'.repeat(41), 'a'.repeat(42)];
  const items = ['job', 'job:a'].flatMap((name) => keys.map((idempotencyKey) => ({ job: { name }, idempotencyKey })));
  const nexjob = create();
  expect(duplicates(await nexjob.enqueueMany(items))).toBe(0);
  expect(duplicates(await nexjob.enqueueMany([...items].reverse()))).toBe(items.length);
});

test('calls in a row that have keys each keep their own options, and are each checked', async () => {
  const nexjob = create();
  const stored = async (options) => nexjob.getJob((await nexjob.enqueue(job, 1, options)).id);
  const options = { idempotencyKey: 'a', priority: 'high', maxAttempts: 2 };
  for (const idempotencyKey of ['a', '""', '\ud800']) {
    expect(await stored(Object.assign(options, { idempotencyKey }))).toMatchObject(options);
  }
  expect(await stored(Object.assign(options, { idempotencyKey: 'b', priority: 'low' }))).toMatchObject(options);
  for (const wrong of [{ idempotencyKey: '' }, { idempotencyKey: 'k'.repeat(2001) }, { unknown: undefined }]) {
    await expect(stored({ ...options, ...wrong })).rejects.toThrow(Object.keys(wrong)[0]);
  }
  expect(await stored({ idempotencyKey: 'c' })).toMatchObject({ priority: 'normal' });
  const tags = ['first'];
  await stored({ idempotencyKey: 'd', tags });
  tags[0] = 'second';
  expect(await stored({ idempotencyKey: 'e', tags })).toMatchObject({ tags: ['second'] });
});

test('a retried job takes its key again after the record was swept', async () => {
  const { node, pass, stored } = await watchedNode();
  const options = { idempotencyKey: 'k', delay: '1h', queue: 'unserved' };
  const old = await node.enqueue(job, 1, options);
  await node.control.cancelJob(old.id);
  await node.control.deleteJob((await node.enqueue(job, 1, options)).id);
  await pass(3 * MINUTE);
  expect(stored.size).toBe(0);
  expect(await node.control.retryJob(old.id)).toBe(true);
  await pass(3 * MINUTE);
  expect(await node.enqueue(job, 1, options)).toEqual({ id: old.id, duplicate: true });
});

test('a retry keeps the window of its key', async () => {
  const { node, pass } = await watchedNode();
  const options = { idempotencyKey: 'k', idempotencyWindow: '1h', delay: '1h' };
  const { id } = await node.enqueue(job, 1, options);
  await node.control.cancelJob(id);
  await node.control.retryJob(id);
  await pass(10 * MINUTE);
  expect(await node.getJob(id)).toBeUndefined();
  expect(await node.enqueue(job, 1, options)).toEqual({ id, duplicate: true });
});
