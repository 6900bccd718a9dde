import { randomUUID } from 'node:crypto';
import { ConfigurationError } from '@nexjob/core/storage';
import { RedisFault } from './connection/faults.js';
import type { Primary } from './connection/primary.js';
import { bareScript } from './scripts/script.js';

const OLDEST_VERSION = 7;

/** Connects, and refuses a server that this code cannot work with. */
export async function checkServer(primary: Primary): Promise<void> {
  const { endpoint } = primary;
  const refusal = (reason: string) => new ConfigurationError(`redisStorage: ${reason}`);
  try {
    const { redis_version: version = '' } = (await primary.session()).info;
    if (Number.parseInt(version, 10) < OLDEST_VERSION) {
      throw refusal(`${endpoint.name} is version ${version}, and ${OLDEST_VERSION} or later is needed`);
    }
    // A node of a Cluster shows what it is only when it is asked for a key.
    await primary.send('exists', [primary.base]);
  } catch (error) {
    if (!(error instanceof RedisFault)) throw error;
    if (error.code === 'MOVED' && !endpoint.isCluster) {
      throw refusal(`${endpoint.name} is a node of a Cluster. Pass an ioredis Cluster as "client"`);
    }
    if (/certificate/.test(error.message)) {
      const advice =
        'Name your provider\'s CA file in NODE_EXTRA_CA_CERTS, or pass a "client" with its own tls settings';
      throw refusal(`${error.message}. ${advice}`);
    }
    // Later on these count as passing faults, so that workers outlast a change of password.
    const isSetUpWrong = /WRONGPASS|NOAUTH|DB index|SELECT is not allowed/.test(error.message);
    throw isSetUpWrong ? refusal(error.message) : error;
  }
}

/** The ways in which the server's settings can lose jobs, as far as it lets them be read. */
export async function risksOf(primary: Primary): Promise<string[]> {
  const { maxmemory_policy: policy, aof_enabled: appendOnly } = (await primary.session()).info;
  const risks: string[] = [];
  // The volatile policies evict only keys that expire, and none of ours does.
  if (policy?.startsWith('allkeys')) {
    risks.push(`it evicts keys when it is full (maxmemory-policy is ${policy}; set it to noeviction)`);
  }
  if (appendOnly === '0') {
    const [, snapshots] = await primary.send<string[]>('config', ['GET', 'save']).catch(() => []);
    if (snapshots === '') risks.push('it does not persist, so a restart empties it (set appendonly to yes)');
  }
  return risks;
}

/**
 * Gives the `server` key a new id if the server has restarted or been replaced. Where `INFO` is denied there is no run
 * id, but Redis neither saves nor replicates its cache of scripts: only the server that got an id knows its script.
 */
export async function identifyServer(primary: Primary, runId: string | undefined): Promise<void> {
  const scriptOf = (id: string) =>
    bareScript(`\nif ARGV[1] then redis.call('SET', KEYS[2] .. 'server', ARGV[1]) end -- ${id}`);
  const stored = await primary.send<string | null>('get', [`${primary.base}server`]);
  if (stored && (runId ? stored === runId : await primary.isCached(scriptOf(stored)))) return;
  const id = runId ?? randomUUID();
  await primary.run(scriptOf(id), [id]);
}
