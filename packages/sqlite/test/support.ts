import { createNexJob, defineJob } from '@nexjob/core';
import { sqliteStorage } from '@nexjob/sqlite';
import Database from 'better-sqlite3';
import { onTestFinished } from 'vitest';
import { freshFile } from './files.js';

export const echo = defineJob({ name: 'echo', execute: (input) => input });
export const logger = { debug() {}, info() {}, warn() {}, error() {} };

/** A path in a folder that goes when the test ends. */
export function file() {
  const fresh = freshFile();
  onTestFinished(fresh.cleanUp);
  return fresh;
}

/** An instance on a file, not yet started. */
export function open(path, { storage = sqliteStorage({ path }), ...options } = {}) {
  const nexjob = createNexJob({ storage, jobs: [echo], handleSignals: false, logger, ...options });
  onTestFinished(() => nexjob.stop());
  return nexjob;
}

/** An application's own connection. */
export function connect(path, options = {}) {
  const db = new Database(path, options);
  onTestFinished(() => void db.close());
  return db;
}
