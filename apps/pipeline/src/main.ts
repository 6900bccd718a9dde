// The web process. It runs no jobs: it starts a worker, and another whenever that is killed.

import { type ChildProcess, fork } from 'node:child_process';
import { once } from 'node:events';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { createNexJob } from '@nexjob/core';
import { sqliteStorage } from '@nexjob/sqlite';
import { createServer } from './server.js';

const { port } = parseArgs({ options: { port: { type: 'string', default: '3000' } } }).values;
const folder = await mkdtemp(join(tmpdir(), 'nexjob-pipeline-'));
const path = join(folder, 'jobs.db');
const nexjob = createNexJob({ storage: sqliteStorage({ path }) });
const server = createServer(nexjob);
const interrupted = Promise.race([once(process, 'SIGINT'), once(process, 'SIGTERM')]);

let worker: ChildProcess | undefined;

function startWorker(): void {
  worker = fork(new URL('./child.js', import.meta.url), [path]).on('exit', (_code, signal) => {
    worker = undefined;
    if (signal !== 'SIGKILL' || !server.server.listening) return;
    console.log('The worker was killed. Starting another, which will take its jobs over.');
    startWorker();
  });
}

try {
  const url = await server.listen({ host: '127.0.0.1', port: Number(port) });
  startWorker();
  console.log(`Open ${url} and review a document. Ctrl+C ends it.`);
  await interrupted;
} finally {
  await server.close();
  if (worker?.kill()) await once(worker, 'exit');
  await nexjob.stop();
  await rm(folder, { recursive: true, force: true });
}
