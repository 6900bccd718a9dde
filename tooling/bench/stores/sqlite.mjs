import { mkdirSync, rmSync } from 'node:fs';
import { dirname } from 'node:path';
import { fileURLToPath } from 'node:url';

export const title = 'SQLite';

/** Beside the results, since the temporary folder may be in memory, where a flush costs nothing. */
export function start() {
  const url = fileURLToPath(new URL('../results/sqlite/jobs.db', import.meta.url));
  return { url, stop: () => rmSync(dirname(url), { recursive: true, force: true }) };
}

export const describe = () => 'SQLite (WAL, synchronous=FULL)';

export function reset(path) {
  rmSync(dirname(path), { recursive: true, force: true });
  mkdirSync(dirname(path), { recursive: true });
}

/** The last connection to close has checkpointed. */
export function settle() {}
