import { bareScript } from './script.js';

/**
 * Takes a job's id, row, queue, index and entry, and any channel and message to publish. It does what `write` would,
 * for the caller who waits for each enqueue in turn: with a single job, the shared helpers and the lists cost more than the work.
 */
export const insertOne = bareScript<null>(
  `
local base, id, row, queue, index, entry, channel, message = KEYS[2], unpack(ARGV)
if redis.call('HSETNX', base .. 'job-rows', id, row) == 1 then
  redis.call('ZADD', base .. index, '0', entry)
  redis.call('SADD', base .. 'queues', queue)
end
if message then redis.pcall('PUBLISH', channel, message) end
`,
  { addsJobs: true },
);
