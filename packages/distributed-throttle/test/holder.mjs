/** A node that takes two slots and keeps them. */

import { createNexJob, defineJob } from '@nexjob/core';
import { redisThrottle } from '@nexjob/distributed-throttle';
import { postgresStorage } from '@nexjob/postgres';

const { storage, throttle } = JSON.parse(process.argv[2]);
process.on('disconnect', () => process.exit(1));

const job = defineJob({
  name: 'call',
  throttle: [{ resource: 'gateway', maxConcurrent: 2 }],
  execute: () => new Promise(() => process.send('started')),
});
const nexjob = createNexJob({
  storage: postgresStorage(storage),
  throttleStore: redisThrottle(throttle),
  jobs: [job],
  heartbeatInterval: 200,
  disconnectTimeout: 400,
});
await nexjob.enqueueMany(job, ['held', 'held']);
await nexjob.start();
