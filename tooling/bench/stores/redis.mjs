import { Redis } from 'ioredis';
import { namespace } from '../workload/jobs.mjs';

export const title = 'Redis';

export const start = (testServers) => testServers.redis({ args: ['--appendonly', 'no'] });

async function connected(url, use) {
  const client = new Redis(url);
  try {
    return await use(client);
  } finally {
    client.disconnect();
  }
}

/** The version, and the settings that bear on speed. */
export const describe = (url) =>
  connected(url, async (client) => {
    const [, version] = (await client.info('server')).match(/redis_version:(\S+)/);
    const [[, appendOnly], [, save]] = await Promise.all(
      ['appendonly', 'save'].map((name) => client.config('GET', name)),
    );
    return `Redis ${version} (appendonly=${appendOnly}, save="${save}")`;
  });

/** Removes the last measurement's keys. Not FLUSHDB, since the server may be one that the user named. */
export const reset = (url) =>
  connected(url, async (client) => {
    for await (const keys of client.scanStream({ match: `*${namespace}*`, count: 10_000 })) {
      // DEL frees the memory now; UNLINK would do it during the next measurement.
      if (keys.length > 0) await client.del(keys);
    }
  });

/** Redis defers no work. */
export async function settle() {}

/** Gives a function that reads how many seconds of CPU time the server has used. */
export const cpuClock = (url) => () =>
  connected(url, async (client) => {
    const info = await client.info('cpu');
    return Number(info.match(/used_cpu_user:(\S+)/)[1]) + Number(info.match(/used_cpu_sys:(\S+)/)[1]);
  });
