import { createNexJob } from '@nexjob/core';
import { sqliteStorage } from '@nexjob/sqlite';
import Database from 'better-sqlite3';
import { expect, onTestFinished, test, vi } from 'vitest';
import { freshFile } from './files.js';

const eventually = (read) => expect.poll(read, { timeout: 20_000 });
const logger = { debug() {}, info() {}, warn() {}, error() {} };

/** A file, with an application's own connection to it, and a way to start workers on it. */
function shared(execute) {
  const { path, cleanUp } = freshFile();
  const db = new Database(path);
  onTestFinished(cleanUp);
  onTestFinished(() => void db.close());
  async function start(options) {
    const storage = sqliteStorage({ path });
    const nexjob = createNexJob({
      storage,
      jobs: [{ name: 'job', execute }],
      handleSignals: false,
      logger,
      ...options,
    });
    onTestFinished(() => nexjob.stop());
    await nexjob.start();
    return nexjob;
  }
  return { db, start };
}

test('heartbeats that fail on a busy file go on afterwards, and cost no node its job', async () => {
  let finish;
  const execute = vi.fn(() => new Promise((resolve) => (finish = resolve)));
  const { db, start } = shared(execute);
  const options = { heartbeatInterval: 100, storageTimeout: 1000 };
  const nodes = [await start(options), await start(options)];
  const failing = new Set();
  for (const node of nodes) node.on('error', () => failing.add(node));
  const { id } = await nodes[0].enqueue('job');
  await eventually(() => execute).toHaveBeenCalled();

  await vi.waitFor(() => db.exec('BEGIN IMMEDIATE'));
  await eventually(() => failing.size).toBe(2);
  db.exec('COMMIT');
  for (const node of nodes) await eventually(node.health).toMatchObject({ status: 'healthy' });
  finish('done');
  await eventually(() => nodes[0].getJob(id)).toMatchObject({ result: 'done', attempts: 1 });
});

test('the count of finished jobs and the numbers of notifications go past 2^31', async () => {
  const { db, start } = shared(() => {});
  const producer = await start({ workers: 0 });
  db.exec(`INSERT INTO nexjob_counts VALUES ('default', 'succeeded', ${2 ** 31 - 1});
    INSERT INTO nexjob_notifications VALUES (${2 ** 31 - 1}, '[""]')`);
  await start({ pollingInterval: '1h' });
  for (const _ of [1, 2]) await producer.waitFor((await producer.enqueue('job')).id);
  expect((await producer.counts()).default.succeeded).toBe(2 ** 31 + 1);
});
