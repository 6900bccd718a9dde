import type {
  Claim,
  FinishedState,
  GetOptions,
  JobMove,
  JobPage,
  JobQuery,
  JobState,
  Lane,
  Listener,
  Promotion,
  Pulse,
  RecordQuery,
  StateCount,
  Store,
  StoreContext,
  StoredJob,
  StoredRecord,
  Write,
} from '@nexjob/core/storage';
import { type Argument, functionCall, procedureCall } from './calls.js';
import type { Database } from './database.js';
import { faultOf, sqlState } from './faults.js';
import { FUNCTIONS } from './functions/index.js';
import { NotificationListener } from './listener.js';
import { channelOf, identifier, lockKey } from './names.js';
import type { Settings } from './options.js';
import { lastMigration, readFormat } from './schema.js';
import { SnapshotWatch } from './snapshots.js';
import { runIn } from './transactions.js';
import { LaneVacuum } from './vacuum.js';
import { boundaryOf, Ids, list, readClaimed, readJob, readList, readRecord } from './wire.js';
import { isPlainFinish, packFinishes, packJobs, packMoves, packNotes, packRecords } from './writes.js';

/**
 * Errors of a call that lost a race, and that sees the winner's work when run again: a repeat beside its first attempt
 * (unique violation), or any two calls where the server's default isolation is strict (serialization failure).
 */
const LOST_RACE = /^(23505|40001)$/;
const MOST_ATTEMPTS = 10;

/**
 * When one of its processes crashes, the server drops every connection and recovers, but keeps its start time. It does
 * reset its statistics, which are cheap to read from version 15. Before that, its background processes get new ids.
 */
const SERVER = `concat_ws('/', extract(epoch FROM pg_postmaster_start_time()), CASE
  WHEN current_setting('server_version_num')::int >= 150000
  THEN extract(epoch FROM pg_stat_get_bgwriter_stat_reset_time())
  ELSE (SELECT min(pid) FROM pg_stat_get_activity(NULL) WHERE datid IS NULL AND usesysid IS NULL) END)`;

/** The time, the server's last start, the format, and which of the given advisory locks are held. */
const pulseOf = (schema: string) => `SELECT concat_ws(chr(31),
  extract(epoch FROM clock_timestamp()) * 1000, ${SERVER}, concat(${lastMigration(schema)}), (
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
export class PostgresStore implements Store {
  readonly #schema: string;
  readonly #channel: string;
  readonly #lockTimeout: number;
  readonly #vacuum: LaneVacuum;
  readonly #snapshots: SnapshotWatch;
  #listener: NotificationListener | undefined;

  constructor(
    private readonly database: Database,
    private readonly settings: Settings,
    private readonly context: StoreContext,
  ) {
    this.#schema = identifier(settings.schema);
    this.#lockTimeout = Math.min(Math.ceil(context.timeout), 2 ** 31 - 1);
    this.#vacuum = new LaneVacuum(database, this.#schema, context.logger);
    this.#snapshots = new SnapshotWatch(database, context);
    this.#channel = channelOf(settings.schema);
  }

  async pulse(nodes: readonly string[]): Promise<Pulse> {
    const keys = nodes.map((node) => lockKey(this.settings.schema, node));
    const [line] = await this.database.run({ text: pulseOf(this.settings.schema), values: [`{${keys.join()}}`] });
    const [now, server, format, ...held] = readList(line!);
    const connected = nodes.filter((_, index) => held.includes(keys[index]!));
    return { now: Number(now), server: server!, format: readFormat(format), connected };
  }

  async insert(jobs: readonly StoredJob[], tx?: unknown, notification?: string): Promise<void> {
    const given = [...packJobs(jobs), ...(notification === undefined ? [] : [this.#channel, notification])];
    if (notification === undefined || tx !== undefined) {
      await this.#call('insert_jobs', [tx !== undefined, ...given], tx);
      return;
    }
    const args = [this.#schema, ...given];
    // It may be the notification that failed, as when the server's queue of them is full. An insert is safe to repeat.
    await this.database.run(procedureCall(this.#nameOf('insert_and_notify'), args)).catch((error) => {
      if (faultOf(error)) throw error;
      return this.insert(jobs);
    });
  }

  async claim(claim: Claim): Promise<StoredJob[][]> {
    const { node, revision, startedAt, takes } = claim;
    const rows = await this.#call('claim_jobs', [node, revision, startedAt, takes, boundaryOf(claim)]);
    const lists = readClaimed(rows, claim);
    const claimed = lists.reduce((sum, jobs) => sum + jobs.length, 0);
    this.#vacuum.countClaimed(claimed);
    this.#snapshots.countClaimed(claimed);
    return lists;
  }

  async settle(moves: readonly JobMove[], revision: string): Promise<boolean[]> {
    const finishes: JobMove[] = [];
    const others: JobMove[] = [];
    for (const move of moves) (isPlainFinish(move) ? finishes : others).push(move);
    const answers = await Promise.all([
      finishes.length > 0 ? this.#call('finish_jobs', [revision, ...packFinishes(finishes)]) : [],
      others.length > 0 ? this.#call('settle_jobs', [revision, ...packMoves(others), packNotes([], others)]) : [],
    ]);
    const refused = new Set(answers.flat().flatMap(readList));
    return moves.map((move) => refused.size === 0 || !refused.has(move.job.id));
  }

  async commit({ revision, inserts, moves, records }: Write, tx?: unknown): Promise<boolean> {
    const finishes = moves.length > 0 && moves.every((move) => move.job.state === 'processing' && isPlainFinish(move));
    if (finishes && inserts.length === 0 && tx === undefined) {
      const [applied] = await this.#call('commit_finishes', [revision, ...packFinishes(moves), packRecords(records)]);
      return applied === 'true';
    }
    const changes = [...packJobs(inserts), ...packMoves(moves), packNotes(inserts, moves), packRecords(records)];
    const [applied] = await this.#call('commit_write', [revision, tx !== undefined, ...changes], tx);
    return applied === 'true';
  }

  async promote(queues: readonly string[], now: number, limit: number): Promise<Promotion> {
    const lines = await this.#call('promote_jobs', [list(queues), now, limit]);
    const nextRunAt = lines.pop();
    return { lanes: lines.map(readLane), nextRunAt: nextRunAt ? Number(nextRunAt) : undefined };
  }

  async lanes(queues: readonly string[], options?: { sizes?: boolean }): Promise<Lane[]> {
    return (await this.#call('list_lanes', [list(queues), options?.sizes ?? false])).map(readLane);
  }

  partitions(queue: string, lane: string, after: string, limit: number): Promise<string[]> {
    return this.#call('list_partitions', [queue, lane, after, limit]);
  }

  async get(ids: readonly string[], { bodies = false, notes = false, tx }: GetOptions = {}): Promise<StoredJob[]> {
    return (await this.#call('get_jobs', [new Ids(ids), bodies, notes], tx)).map(readJob);
  }

  async search(query: JobQuery): Promise<JobPage> {
    const lines = await this.#call('search_jobs', [query]);
    const jobs = lines.slice(0, -1).map(readJob);
    if (!lines.at(-1)) return { jobs, next: undefined };
    const { id, lane, partition, runAt, finishedAt } = readJob(lines.at(-1)!);
    return { jobs, next: { id, lane, partition, runAt, finishedAt } };
  }

  async counts(): Promise<StateCount[]> {
    return (await this.#call('count_jobs', [])).map((line) => {
      const [queue, state, count] = readList(line);
      return { queue: queue!, state: state as JobState, count: Number(count) };
    });
  }

  async purge(queue: string, state: FinishedState, before: number, limit: number): Promise<number> {
    return Number((await this.#call('purge_jobs', [queue, state, before, limit]))[0]);
  }

  async records(query: RecordQuery, tx?: unknown): Promise<StoredRecord[]> {
    const read = async (name: string, ...args: Argument[]) =>
      (await this.#call(name, [query.kind, ...args], tx)).map(readRecord);
    if ('keys' in query) return read('records_by_key', query.keys);
    if ('dueBy' in query) return read('records_due', query.dueBy, query.limit);
    return read('records_by_prefix', query.prefixes, query.after ?? '', query.limit, query.reverse ?? false);
  }

  async notify(message: string, tx?: unknown): Promise<void> {
    const statement = functionCall('pg_notify', [this.#channel, message], true);
    await (tx === undefined ? this.database.run(statement) : runIn(tx, statement));
  }

  listen(listener: Listener): Promise<void> {
    this.#listener = new NotificationListener(this.database, this.settings, this.context.timeout, listener);
    return this.#listener.start();
  }

  async close(): Promise<void> {
    await Promise.all([this.#listener?.close(), this.database.close()]);
  }

  #nameOf(plainName: string): string {
    return `${this.#schema}.${FUNCTIONS.nameOf(plainName)}`;
  }

  async #call(name: string, args: readonly Argument[], tx?: unknown): Promise<string[]> {
    const statement = functionCall(this.#nameOf(name), args, tx !== undefined);
    if (tx !== undefined) return runIn(tx, statement);
    // The server does not notice that a waiting client has left, so behind a locked table each repeat would strand a backend.
    const text = `${statement.text} FROM set_config('lock_timeout', '${this.#lockTimeout}', true)`;
    for (let attempt = 1; ; attempt++) {
      try {
        return await this.database.run({ text, values: statement.values });
      } catch (error) {
        if (!LOST_RACE.test(sqlState(error) ?? '') || attempt === MOST_ATTEMPTS) throw error;
      }
    }
  }
}
