import { ConfigurationError, faultOf, type Logger, prepareSchema, type Storage } from '@nexjob/core/storage';
import { Database } from './database.js';
import { type PostgresStorageOptions, readOptions } from './options.js';
import { schemaOf } from './schema.js';
import { storeOn } from './store.js';

const OLDEST_VERSION = 14;

/** Refuses a server that cannot hold jobs, and resolves to the settings by which it could lose some. */
async function checkServer(database: Database): Promise<string[]> {
  const [version, encoding, fsync, synchronousCommit, neonTimeline] = await database.run({
    text: 'SELECT concat(current_setting(name, true)) AS value FROM unnest($1::text[]) name',
    values: ['{server_version,server_encoding,fsync,synchronous_commit,neon.timeline_id}'],
  });
  const refuse = (reason: string) => new ConfigurationError(`PostgreSQL at ${database.address} ${reason}`);
  if (Number.parseInt(version!, 10) < OLDEST_VERSION) {
    throw refuse(`is version ${version}, and NexJob needs ${OLDEST_VERSION} or later`);
  }
  // SQL_ASCII keeps whatever bytes it is given.
  if (encoding !== 'UTF8' && encoding !== 'SQL_ASCII') {
    throw refuse(`has the encoding ${encoding}, which cannot hold all text. Use a UTF8 database`);
  }
  // Neon acknowledges a commit once its own storage servers have it, so it needs no fsync of the local disk.
  return Object.entries({ fsync: neonTimeline ? 'on' : fsync, synchronous_commit: synchronousCommit })
    .filter(([, value]) => value === 'off')
    .map(([name]) => name);
}

/** Keeps jobs in PostgreSQL 14 or later, in a schema of their own. */
export function postgresStorage(options: PostgresStorageOptions): Storage {
  const settings = readOptions(options);
  let warned = false;

  function warnOnce(logger: Logger, switchedOff: string[]) {
    if (warned || switchedOff.length === 0) return;
    warned = true;
    logger.warn(`PostgreSQL has ${switchedOff.join(' and ')} off, so a crash of the server can lose stored jobs`);
  }

  return {
    name: 'postgres',
    transactions: true,
    notifiesOnInsert: true,
    hasInbox: true,
    faultOf,
    async connect(context) {
      const database = new Database(settings, context.timeout);
      try {
        warnOnce(context.logger, await checkServer(database));
        await prepareSchema(schemaOf(database, settings), context);
      } catch (error) {
        await database.close();
        throw error;
      }
      return storeOn(database, settings, context);
    },
  };
}
