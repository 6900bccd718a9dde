import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { startProxy } from '../proxy.js';
import { type Server, startGroup } from '../server.js';
import { waitUntil } from '../wait.js';
import { installPostgres, type PostgresOptions, startPostgres } from './postgres.js';

/** A primary and its synchronous standby. `url` is one stable address, like the endpoint of a managed service. */
export interface PostgresPair extends Server {
  /** Ends the primary as a crash would. */
  kill(): Promise<void>;
  /** Kills the primary, promotes the standby, and brings the old primary back as the new standby. */
  promote(): Promise<void>;
  /** Leads new connections to the primary. Until then `url` leads to the old one, and open connections stay there. */
  moveEndpoint(): void;
}

async function isTrue({ url }: Server, version: PostgresOptions['version'], sql: string): Promise<boolean> {
  const psql = join(await installPostgres(version), 'psql');
  return (await promisify(execFile)(psql, ['-XAtc', sql, url])).stdout.trim() === 't';
}

async function promote(standby: Server, version: PostgresOptions['version']): Promise<void> {
  // A query that waits for the promotion holds a snapshot, which the last of the recovery may conflict with.
  await isTrue(standby, version, 'SELECT pg_promote(wait => false)');
  await waitUntil('the standby to be promoted', () => isTrue(standby, version, 'SELECT NOT pg_is_in_recovery()'));
}

/** Starts a pair that acknowledges only what both servers have, and that can fail over any number of times. */
export function startPostgresPair({ version, settings }: PostgresOptions = {}): Promise<PostgresPair> {
  const options = { version, settings: { ...settings, synchronous_standby_names: '*', wal_keep_size: '256MB' } };
  return startGroup(async (own) => {
    let primary = own(await startPostgres(options));

    async function startStandby(port?: number) {
      const server = own(await startPostgres({ ...options, port, standbyOf: primary.url }));
      await waitUntil('the standby to catch up', () =>
        isTrue(
          primary,
          version,
          "SELECT count(*) = 1 FROM pg_stat_replication WHERE state = 'streaming' AND sync_state = 'sync'",
        ),
      );
      return server;
    }

    let standby = await startStandby();
    const endpoint = own(await startProxy(primary.url));
    return {
      url: endpoint.url,
      kill: () => primary.kill(),
      async promote() {
        const old = primary;
        // It may have written more than the standby received, so it can only come back as a new copy.
        await old.stop();
        primary = standby;
        await promote(primary, version);
        standby = await startStandby(old.port);
      },
      moveEndpoint: () => endpoint.retarget(primary.url),
    };
  });
}

/** Starts a standby with the primary's options and promotes it, so that it lacks what the primary is given later. */
export async function startStalePostgres(primary: Server, options: PostgresOptions = {}): Promise<Server> {
  const standby = await startPostgres({ ...options, standbyOf: primary.url });
  await promote(standby, options.version);
  return standby;
}
