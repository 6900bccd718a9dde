import { existsSync, rmSync } from 'node:fs';
import { connectTo, isBusy } from './file.js';

const lockFileOf = (file: string, node: string) => `${file}-node-${node}`;

/**
 * Shows that a node's process lives, by a lock on an empty file beside the database. The operating system holds the
 * lock however busy the process is, and drops it when the process ends. Returns the function that gives it up.
 */
export function markPresent(file: string, node: string): () => void {
  const lock = connectTo(lockFileOf(file, node));
  lock.exec('PRAGMA journal_mode = MEMORY; BEGIN EXCLUSIVE');
  return () => {
    lock.close();
    rmSync(lock.name, { force: true });
  };
}

/** Whether a node holds its lock. The file that a dead one left is removed. */
export function isPresent(file: string, node: string): boolean {
  const path = lockFileOf(file, node);
  try {
    const lock = connectTo(path, { fileMustExist: true });
    try {
      lock.pragma('schema_version');
    } finally {
      lock.close();
    }
  } catch (error) {
    // A file that cannot be read proves nothing, and only proof may cost a node its jobs.
    return isBusy(error) || existsSync(path);
  }
  rmSync(path, { force: true });
  return false;
}
