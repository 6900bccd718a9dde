// The worker. It shares nothing with the web process but the SQLite file.

import { createNexJob } from '@nexjob/core';
import { sqliteStorage } from '@nexjob/sqlite';
import { readPage, review } from './jobs.js';

const nexjob = createNexJob({
  storage: sqliteStorage({ path: process.argv[2]! }),
  jobs: [review, readPage],
  // Far shorter than the default, so that the rescue is quick to watch.
  heartbeatInterval: '500ms',
});

process.on('disconnect', () => void nexjob.stop());
await nexjob.start();
