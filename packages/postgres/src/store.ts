import { faultOf, type JobMove, type JobState, type Lane, type Store, type StoreContext } from '@nexjob/core/storage';
import { type Argument, callOf } from './calls.js';
import type { Database } from './database.js';
import { vacuumLanes, warnOfOldSnapshots } from './dead-rows.js';
import { sqlState } from './faults.js';
import { FUNCTIONS } from './functions/index.js';
import { NotificationListener } from './listener.js';
import { channelOf, identifier, lockKey } from './names.js';
import type { Settings } from './options.js';
import { lastMigration, NOW, readFormat } from './schema.js';
import { runIn } from './transactions.js';
import { boundaryOf, Ids, list, readClaimed, readJob, readList, readRecord } from './wire.js';
import { isPlainFinish, packFinishes, packJobs, packMoves, packNotes, packRecords } from './writes.js';

/**
 * Errors of a call that lost a race, and that sees the winner's work when run again: a repeat beside its first attempt
 * (unique violation), or any two calls where the server's default isolation is strict (serialization failure).
 */
const LOST_RACE = /^(23505|40001)$/;
const MOST_ATTEMPTS = 10;
const UNDEFINED_TABLE = '42P01';

/**
 * When one of its processes crashes, the server drops every connection and recovers, but keeps its start time. It does
 * reset its statistics, which are cheap to read from version 15. Before that, its background processes get new ids.
 */
const SERVER = `concat_ws('/', extract(epoch FROM pg_postmaster_start_time()), CASE
  WHEN current_setting('server_version_num')::int >= 150000
  THEN extract(epoch FROM pg_stat_get_bgwriter_stat_reset_time())
  ELSE (SELECT min(pid) FROM pg_stat_get_activity(NULL) WHERE datid IS NULL AND usesysid IS NULL) END)`;

/** The time, the server's last start, the format, and which of the given advisory locks are held. */
const pulseWith = (format: string) => `SELECT concat_ws(chr(31),
  ${NOW}, ${SERVER}, ${format}, (
    SELECT string_agg(key::text, chr(31)) FROM (
      SELECT classid::bigint << 32 | objid::bigint AS key FROM pg_locks
      WHERE cardinality($1::bigint[]) > 0 AND locktype = 'advisory' AND objsubid = 1 AND granted
    ) held WHERE key = ANY ($1::bigint[])
  )) AS value`;

function readLane(line: string): Lane {
  const [queue, lane, size, oldestRunAt] = readList(line);
  return { queue: queue!, lane: lane!, ...(size && { size: Number(size), oldestRunAt: Number(oldestRunAt) }) };
}

/** Each call is one round trip to a function in `functions/`, and needs nothing of the session that it runs in. */
export function storeOn(database: Database, settings: Settings, context: StoreContext): Store {
  const schema = identifier(settings.schema);
  const channel = channelOf(settings.schema);
  const lockTimeout = Math.min(Math.ceil(context.timeout), 2 ** 31 - 1);
  const afterClaim = [vacuumLanes(database, schema, context), warnOfOldSnapshots(database, context)];
  const nameOf = (plainName: string) => `${schema}.${FUNCTIONS.nameOf(plainName)}`;
  let notifications: NotificationListener | undefined;

  async function call(name: string, args: readonly Argument[], tx?: unknown): Promise<string[]> {
    const statement = callOf('SELECT', nameOf(name), args, tx !== undefined);
    if (tx !== undefined) return runIn(tx, statement);
    // The server does not notice that a waiting client has left, so behind a locked table each repeat would strand a backend.
    const text = `${statement.text} FROM set_config('lock_timeout', '${lockTimeout}', true)`;
    for (let attempt = 1; ; attempt++) {
      try {
        return await database.run({ text, values: statement.values });
      } catch (error) {
        if (!LOST_RACE.test(sqlState(error) ?? '') || attempt === MOST_ATTEMPTS) throw error;
      }
    }
  }

  return {
    async pulse(nodes) {
      const keys = nodes.map((node) => lockKey(settings.schema, node));
      const read = (format: string) => database.run({ text: pulseWith(format), values: [`{${keys.join()}}`] });
      // A schema that has been dropped has no format, and core then sets it up again.
      const [line] = await read(lastMigration(settings.schema)).catch((error) =>
        sqlState(error) === UNDEFINED_TABLE ? read("''") : Promise.reject(error),
      );
      const [now, server, format, ...held] = readList(line!);
      const connected = nodes.filter((_, index) => held.includes(keys[index]!));
      return { now: Number(now), server: server!, format: readFormat(format), connected };
    },

    async insert(jobs, tx, notification) {
      const given = [...packJobs(jobs), ...(notification === undefined ? [] : [channel, notification])];
      if (notification === undefined || tx !== undefined) {
        await call('insert_jobs', [tx !== undefined, ...given], tx);
        return;
      }
      const args = [schema, ...given];
      // It may be the notification that failed, as when the server's queue of them is full. An insert is safe to repeat.
      await database.run(callOf('CALL', nameOf('insert_and_notify'), args)).catch((error) => {
        if (faultOf(error)) throw error;
        return call('insert_jobs', [false, ...packJobs(jobs)]);
      });
    },

    async claim(claim) {
      const { node, revision, startedAt, takes } = claim;
      const rows = await call('claim_jobs', [node, revision, startedAt, takes, boundaryOf(claim)]);
      const lists = readClaimed(rows, claim);
      const claimed = lists.reduce((sum, jobs) => sum + jobs.length, 0);
      for (const count of afterClaim) count(claimed);
      return lists;
    },

    async settle(moves, revision) {
      const finishes: JobMove[] = [];
      const others: JobMove[] = [];
      for (const move of moves) (isPlainFinish(move) ? finishes : others).push(move);
      const answers = await Promise.all([
        finishes.length > 0 ? call('finish_jobs', [revision, ...packFinishes(finishes)]) : [],
        others.length > 0 ? call('settle_jobs', [revision, ...packMoves(others), packNotes([], others)]) : [],
      ]);
      const refused = new Set(answers.flat().flatMap(readList));
      return moves.map((move) => refused.size === 0 || !refused.has(move.job.id));
    },

    async commit({ revision, inserts, moves, records }, tx) {
      const running = moves.filter((move) => move.job.state === 'processing');
      const finishes = running.length > 0 && running.every(isPlainFinish) && moves.every((move) => !move.notes);
      if (finishes && inserts.length === 0 && tx === undefined) {
        const others = moves.filter((move) => move.job.state !== 'processing');
        const changes = [...packFinishes(running), ...packMoves(others), packRecords(records)];
        const [applied] = await call('commit_finishes', [revision, ...changes]);
        return applied === 'true';
      }
      const changes = [...packJobs(inserts), ...packMoves(moves), packNotes(inserts, moves), packRecords(records)];
      const [applied] = await call('commit_write', [revision, tx !== undefined, ...changes], tx);
      return applied === 'true';
    },

    async promote(queues, now, limit) {
      const lines = await call('promote_jobs', [list(queues), now, limit]);
      const nextRunAt = lines.pop();
      return { lanes: lines.map(readLane), nextRunAt: nextRunAt ? Number(nextRunAt) : undefined };
    },

    async lanes(queues, options) {
      return (await call('list_lanes', [list(queues), options?.sizes ?? false])).map(readLane);
    },

    partitions(queue, lane, after, limit) {
      return call('list_partitions', [queue, lane, after, limit]);
    },

    async get(ids, { bodies = false, notes = false, tx } = {}) {
      return (await call('get_jobs', [new Ids(ids), bodies, notes], tx)).map(readJob);
    },

    async search(query) {
      const lines = await call('search_jobs', [query]);
      const jobs = lines.slice(0, -1).map(readJob);
      if (!lines.at(-1)) return { jobs, next: undefined };
      const { id, lane, partition, runAt, finishedAt } = readJob(lines.at(-1)!);
      return { jobs, next: { id, lane, partition, runAt, finishedAt } };
    },

    async counts() {
      return (await call('count_jobs', [])).map((line) => {
        const [queue, state, count] = readList(line);
        return { queue: queue!, state: state as JobState, count: Number(count) };
      });
    },

    async purge(queue, state, before, limit) {
      return Number((await call('purge_jobs', [queue, state, before, limit]))[0]);
    },

    async records(query, tx) {
      const read = async (name: string, ...args: Argument[]) =>
        (await call(name, [query.kind, ...args], tx)).map(readRecord);
      if ('keys' in query) return read('records_by_key', query.keys);
      if ('dueBy' in query) return read('records_due', query.dueBy, query.limit);
      return read('records_by_prefix', query.prefixes, query.after ?? '', query.limit, query.reverse ?? false);
    },

    recordKinds: () => database.run({ text: `SELECT DISTINCT kind AS value FROM ${schema}.records`, values: [] }),

    async notify(message, tx) {
      const statement = callOf('SELECT', 'pg_notify', [channel, message], true);
      await (tx === undefined ? database.run(statement) : runIn(tx, statement));
    },

    listen(listener) {
      notifications = new NotificationListener(database, settings, context.timeout, listener);
      return notifications.start();
    },

    async close() {
      await Promise.all([notifications?.close(), database.close()]);
    },
  };
}
