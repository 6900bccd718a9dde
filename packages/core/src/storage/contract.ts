import type { Clock } from '../support/clock.js';
import type { Logger } from '../support/logger.js';
import type { FinishedState, JobMove, JobState, RecordChange, StoredJob, StoredRecord } from './rows.js';

/** What a provider's factory returns. Each NexJob instance opens a connection of its own from it. */
export interface Storage {
  /** Names the provider in messages, such as `postgres`. */
  readonly name: string;
  /** Whether `insert`, `commit`, `get`, `records` and `notify` can join a caller's transaction. */
  readonly transactions: boolean;
  /** Whether the store does its work on this thread, so that two calls are never quicker than one. */
  readonly embedded?: boolean;
  /** Whether `insert` takes a notification to send in the same round trip, which starts an idle worker sooner. */
  readonly notifiesOnInsert?: boolean;
  /** Whether other programs enqueue by writing records of kind `inbox`, which nodes must then look for. */
  readonly hasInbox?: boolean;
  /**
   * Connects, and awaits `prepareSchema(schema, context)` before it answers. If either fails, it rejects promptly and
   * leaves nothing open; core may then call it again.
   */
  connect(context: StoreContext): Promise<Store>;
  /**
   * Says whether an error from a call is a passing fault, so that core repeats the call: `notApplied` if it surely
   * changed nothing (no connection, a deadlock), `unknown` if it may have (a lost reply). Anything else is a refusal.
   */
  faultOf(error: unknown): 'notApplied' | 'unknown' | undefined;
}

/** What core lends a store. */
export interface StoreContext {
  readonly logger: Logger;
  /** The time source for a store that has no server to ask. */
  readonly clock: Clock;
  /** How long core waits for a call, in milliseconds, up to a day. Drop a connection that is silent for much longer. */
  readonly timeout: number;
  /** How the instance follows the migration of its store. `prepareSchema` calls this; a provider does not. */
  readonly prepare?: (schema: Schema, options?: UpgradeOptions) => Promise<void>;
}

/** What `nexjob migrate` can ask of a migration. */
export interface UpgradeOptions {
  /** Applies a breaking migration even while older nodes are live. */
  readonly force?: boolean | undefined;
}

/**
 * How core sets a store up and upgrades it. The provider reads and writes; `prepareSchema` decides what to apply, what
 * to refuse and what to say. Core may call these methods again for as long as the store is open.
 */
export interface Schema<Step = unknown> {
  /** Names the store at the start of a sentence, such as `PostgreSQL schema "nexjob"`. */
  readonly subject: string;
  /**
   * The first makes format 1 out of nothing, the second format 2 out of format 1. Their number is this package's
   * format.
   */
  readonly migrations: readonly Migration<Step>[];
  /** The user's `migrate` option. With `false`, core never calls `apply`. */
  readonly migrate: boolean;
  /** A way to migrate other than `nexjob migrate`, for messages, such as `run the SQL from migrationSql()`. */
  readonly remedy?: string;

  /** Reads what the store has recorded, whichever release wrote it, and changes nothing. */
  format(): Promise<StoredFormat>;

  /**
   * Reads the store's clock and the values of all records of kind `node`. It is called before a breaking migration, so
   * it must work on every earlier format from 1 on. It may leave out a node whose process has certainly ended.
   */
  nodes(): Promise<{ readonly now: number; readonly values: readonly string[] }>;

  /**
   * Names the parts that a store of this format should have and lacks, such as `table nexjob_jobs`, and core then
   * refuses it. If `migrate` is true, it first rebuilds any part that holds no data of its own, such as an index. For
   * format 0 it names the record of the format if there are jobs without one, unless migrating over them is harmless.
   */
  missing(format: number): Promise<string[]>;

  /**
   * Runs the steps of one migration and records `target`, unless the store's format is already `target.format` or more.
   * There may be no steps, and the target may be past this package's own migrations: the contract tests do that.
   *
   * Twenty nodes may call it at once, so it works under a lock that does not outlive a dead holder for long, and the
   * others wait. It takes as long as it needs, whatever `timeout` is, in memory that does not grow with the jobs.
   *
   * It may be killed at any point and called again. So either it is one transaction, or it records
   * `target.oldestUsable` first, then takes steps that are safe to repeat, and records `target.format` last.
   */
  apply(steps: readonly Step[], target: StoredFormat): Promise<void>;
}

/** One change of the stored format. Once released it never changes, and a checksum test holds it to that. */
export interface Migration<Step = unknown> {
  /** What to run, as plain data such as SQL or Lua text, built from nothing that a later change could alter. */
  readonly steps: readonly Step[];
  /**
   * `false` if packages of the format before it can go on using the store. `true` if they cannot, as for formats 1 and
   * 2. Core then waits for their nodes to stop, but cannot see their producers, so the steps must leave each of their
   * writes either correct or failing with an error.
   */
  readonly breaking: boolean;
}

/** What a store records about its format. Both are 0 where it has never been set up, and both are 1 in format 1. */
export interface StoredFormat {
  /** The last migration that was applied whole. */
  readonly format: number;
  /**
   * The oldest format whose packages may use the store. It is above `format` while a breaking migration is unfinished.
   */
  readonly oldestUsable: number;
}

/**
 * An open store. Core puts a deadline on every call and repeats it after a passing fault, so each write must be safe
 * to repeat with the same arguments. A write resolves once it is durable. No list is empty, and no job or record is
 * named twice in one call. `tx` is whatever the user passed: the store checks it, and never ends it.
 */
export interface Store {
  /**
   * Reads the store's clock and format, and which of these nodes (there may be none) are connected through `listen`.
   */
  pulse(nodes: readonly string[]): Promise<Pulse>;

  /**
   * Stores up to 1,000 fresh jobs, all or none: `enqueued` or `scheduled`, with no attempts, run, result, error or
   * notes. A repeat of the call changes nothing, wherever the jobs have got to since, so long as none was deleted.
   *
   * Where the storage `notifiesOnInsert`, it then does as `notify` with any `notification`. Outside a transaction, a
   * notification that fails does not fail the call.
   */
  insert(jobs: readonly StoredJob[], tx?: unknown, notification?: string): Promise<void>;

  /**
   * Takes the first jobs of each lane, by `runAt` and then id, up to its limit, and answers with one list per take in
   * that order. Each job becomes `processing` with the claim's node, revision and `startedAt`, and one more attempt.
   * Never waits for, or hands out, a job that another claim has. A repeat takes nothing more than the first call did,
   * or is not made: core does not repeat a claim, but finds a lost one with `search`.
   */
  claim(claim: Claim): Promise<StoredJob[][]>;

  /**
   * Moves up to 2,000 `processing` jobs, each by itself, and says which moves applied. A job that already has this
   * revision counts as applied. Nothing in it is locked by a caller's transaction.
   */
  settle(moves: readonly JobMove[], revision: string): Promise<boolean[]>;

  /**
   * Applies the whole write if every guard holds, and otherwise nothing, answering `false`. A repeat changes nothing,
   * and answers `true` if a job it inserts exists or anything it guards has its revision.
   *
   * Without `tx`, it waits no more than a moment for someone's open transaction, then answers `false`. With `tx`, a
   * failed guard leaves that transaction usable.
   */
  commit(write: Write, tx?: unknown): Promise<boolean>;

  /**
   * Makes up to `limit` `scheduled` jobs of these queues `enqueued` if their `runAt` is at most `now`, earliest first
   * within a queue. They keep their lane and revision. The limit is for all the queues together, and a store may stop
   * short of it, with a `nextRunAt` that is already due.
   */
  promote(queues: readonly string[], now: number, limit: number): Promise<Promotion>;

  /**
   * Lists the lanes of these queues that have `enqueued` jobs, at a cost that follows the lanes, not the jobs. `sizes`
   * is for insights, and may cost more.
   */
  lanes(queues: readonly string[], options?: { sizes?: boolean }): Promise<Lane[]>;

  /**
   * Lists up to `limit` partitions that have `enqueued` jobs in a lane, in a fixed order of the store's choice,
   * starting past `after` (empty for the start). The lane has no job without a partition.
   */
  partitions(queue: string, lane: string, after: string, limit: number): Promise<string[]>;

  /** Reads those of up to 2,000 jobs that exist, in any order. A job that is being moved is never missed. */
  get(ids: readonly string[], options?: GetOptions): Promise<StoredJob[]>;

  /** Finds jobs of one queue and state, doing a bounded amount of work. */
  search(query: JobQuery): Promise<JobPage>;

  /**
   * Counts the jobs of every queue and state that has any, exactly. With `sizes: false` only the list is wanted, so a
   * store that counts by scanning may give 1 for each.
   */
  counts(options?: { sizes?: boolean }): Promise<StateCount[]>;

  /**
   * Deletes up to `limit` jobs, with their notes, that finished before `before`, and says how many. A store may stop
   * short of a limit over 1,000.
   */
  purge(queue: string, state: FinishedState, before: number, limit: number): Promise<number>;

  /** Reads records of one kind. */
  records(query: RecordQuery, tx?: unknown): Promise<StoredRecord[]>;

  /** Lists the kinds that have records, and perhaps some that once had. Only a copy of the store needs it. */
  recordKinds?(): Promise<string[]>;

  /**
   * Reads a page of all the records of a kind, in any order, starting at an earlier page's `next`. Only a store that
   * keeps `unlisted` records out of its key order has this, so that a copy can find them.
   */
  scanRecords?(kind: string, cursor?: string): Promise<{ records: StoredRecord[]; next: string | undefined }>;

  /**
   * Sends a notification of up to 2,000 characters to every listener, at the commit of `tx` if there is one.
   * Notifications need not be durable, and may be lost: polling is the guarantee.
   */
  notify(message: string, tx?: unknown): Promise<void>;

  /**
   * Listens for notifications until `close`, reconnecting by itself. Called once. Resolves when the first attempt to
   * listen has ended, either way.
   */
  listen(listener: Listener): Promise<void>;

  /** Closes what the store opened, promptly even if the server is silent, so that the process can exit. */
  close(): Promise<void>;
}

/** The answer to `pulse`. */
export interface Pulse {
  /** The store's time. It may have a fraction. */
  readonly now: number;
  /** Changes when the server restarts or another takes over, which drops connections through no fault of the nodes. */
  readonly server: string;
  /**
   * The nodes whose listening connection is open. The server must track that by itself, so that it holds while a
   * node's event loop is blocked and ends with its process. A store that cannot tell, as through a pooler, lists none.
   */
  readonly connected: readonly string[];
  /** Whether a node that is not `connected` has surely ended, since no network lies between it and the store. */
  readonly certain?: boolean;
  /**
   * What `Schema.format` would answer now, read in the same round trip. This is how a running node learns that a newer
   * release has migrated the store, so no migration may break the query that reads it.
   */
  readonly format: StoredFormat;
}

/** Receives notifications. */
export interface Listener {
  /** The id under which `pulse` reports this connection. */
  readonly node: string;
  onMessage(message: string): void;
  /** Notifications now flow (some may have been missed), or they have stopped, for the given reason. */
  onState(listening: boolean, reason?: unknown): void;
}

/** A request for jobs: up to 1,000 takes, no two from one place, and 2,000 jobs. */
export interface Claim {
  readonly node: string;
  readonly revision: string;
  readonly startedAt: number;
  readonly takes: readonly Take[];
}

/** One lane and partition of a claim. */
export interface Take {
  readonly queue: string;
  readonly lane: string;
  readonly partition: string;
  readonly limit: number;
}

/** An all-or-nothing write. It is usually a few rows, but a workflow can bring 100,000 jobs and their records. */
export interface Write {
  readonly revision: string;
  /** New jobs, in any state but `processing`, with any notes. */
  readonly inserts: readonly StoredJob[];
  readonly moves: readonly JobMove[];
  readonly records: readonly RecordChange[];
}

/** The answer to `promote`. */
export interface Promotion {
  /** The lanes that gained jobs, each once. */
  readonly lanes: readonly Lane[];
  /** The earliest `runAt` of the jobs that these queues still have `scheduled`. */
  readonly nextRunAt: number | undefined;
}

/** A lane that has jobs. */
export interface Lane {
  readonly queue: string;
  readonly lane: string;
  /** How many, if `sizes` was asked for. */
  readonly size?: number;
  /** The earliest `runAt` among them, over all the lane's partitions, if `sizes` was asked for. */
  readonly oldestRunAt?: number;
}

/** What `get` reads beyond the row. */
export interface GetOptions {
  /** Also inputs and results over `INLINE_SIZE`. */
  readonly bodies?: boolean;
  readonly notes?: boolean;
  readonly tx?: unknown;
}

/**
 * Every filter that is given must match. Finished jobs come newest first, by `finishedAt` and then id; `scheduled`
 * jobs, and the `enqueued` jobs of one lane and partition, by `runAt` and then id; the rest in any fixed order.
 */
export interface JobQuery {
  readonly queue: string;
  readonly state: JobState;
  readonly name?: string | undefined;
  readonly tag?: string | undefined;
  readonly partition?: string | undefined;
  readonly lane?: string | undefined;
  readonly node?: string | undefined;
  /** The lowest id to find. With `idBelow`, it selects by time of creation. */
  readonly idFrom?: string | undefined;
  readonly idBelow?: string | undefined;
  /** Found in the input, however long, or in the error, ignoring the case of ASCII letters. */
  readonly text?: string | undefined;
  /** Starts past this place in the order, whether or not that job is still there. */
  readonly after?: JobPosition | undefined;
  /** Up to 1,000. */
  readonly limit: number;
}

/** A place in the order of a search. A store needs only the fields that it orders the state by. */
export type JobPosition = Pick<StoredJob, 'id' | 'lane' | 'partition' | 'runAt' | 'finishedAt'>;

/** The answer to `search`. */
export interface JobPage {
  readonly jobs: StoredJob[];
  /**
   * Where to go on: the last job found if the limit was reached, or the last one looked at if the store stopped to
   * bound its work (some tens of milliseconds). `undefined` at the end.
   */
  readonly next: JobPosition | undefined;
}

/** One row of `counts`. */
export interface StateCount {
  readonly queue: string;
  readonly state: JobState;
  readonly count: number;
}

/** The three ways to read records. */
export type RecordQuery =
  /** Those of up to 2,000 keys that exist, in any order. */
  | { readonly kind: string; readonly keys: readonly string[] }
  /**
   * For each of up to 2,000 prefixes in turn, up to `limit` records in key order (or its reverse) whose keys start
   * with it and are greater than `after`. A prefix may be empty.
   */
  | {
      readonly kind: string;
      readonly prefixes: readonly string[];
      readonly limit: number;
      readonly after?: string | undefined;
      readonly reverse?: boolean | undefined;
    }
  /** Up to `limit` records whose `dueAt` is from 1 to `dueBy`, earliest first. */
  | { readonly kind: string; readonly dueBy: number; readonly limit: number };
