import {
  type Claim,
  type FinishedState,
  type GetOptions,
  type JobMove,
  type JobPage,
  type JobQuery,
  type Lane,
  type Listener,
  type Promotion,
  type Pulse,
  type RecordQuery,
  type StateCount,
  type Store,
  type StoredJob,
  type StoredRecord,
  timeKey,
  type Write,
} from '@nexjob/core/storage';
import { RedisRefusal } from './connection/faults.js';
import type { Primary } from './connection/primary.js';
import { Subscription } from './connection/subscription.js';
import { getJobs } from './get.js';
import { entryOf, laneRange } from './layout/entries.js';
import { indexKey } from './layout/keys.js';
import { claimHead, idAt, isLarge, parseJobs, rowWriter, STATES } from './layout/rows.js';
import { listsOf } from './layout/text.js';
import { WriteBuilder } from './layout/write-builder.js';
import { readRecords, scanRecords } from './records.js';
import { parseFormat } from './schema.js';
import { claim } from './scripts/claim.js';
import { counts } from './scripts/counts.js';
import { insertOne } from './scripts/insert-one.js';
import { lanes, partitions } from './scripts/lanes.js';
import { promote } from './scripts/promote.js';
import { purge } from './scripts/purge.js';
import { setAside } from './scripts/repair.js';
import { HOLDS, REPEAT, write, writeWithJobs } from './scripts/write.js';
import { searchJobs } from './search.js';
import { identifyServer } from './server-checks.js';

/** The most jobs that one script promotes or purges, and the most partitions that it looks at. */
const PER_SCRIPT = 2000;

/** The storage contract on Redis. `layout/` says how things are kept, and `scripts/` holds the Lua. */
export class RedisStore implements Store {
  readonly #primary: Primary;
  /** Databases share their channels, so ours carry the database's number. */
  readonly #notifications: string;
  readonly #rowOf = rowWriter();
  #subscriptions: Subscription[] = [];
  /** The connection over which the server was last identified. */
  #identified: unknown;

  constructor(primary: Primary) {
    this.#primary = primary;
    this.#notifications = `${primary.base}notifications:${primary.endpoint.db}`;
  }

  async pulse(nodes: readonly string[]): Promise<Pulse> {
    const primary = this.#primary;
    const session = await primary.session();
    if (this.#identified !== session) await identifyServer(primary, session.info.run_id);
    const [now, [format = null, server], subscribers] = await Promise.all([
      primary.time(),
      primary.send<(string | null)[]>('mget', [`${primary.base}format`, `${primary.base}server`]),
      primary.send<unknown[]>('pubsub', ['NUMSUB', ...nodes.map((node) => this.#presence(node))]).catch((error) => {
        if (error instanceof RedisRefusal) return [];
        throw error;
      }),
    ]);
    this.#identified = server ? session : undefined;
    const connected = nodes.filter((_, index) => Number(subscribers[2 * index + 1]) > 0);
    return { now, server: server ?? '', connected, format: parseFormat(format) };
  }

  async insert(jobs: readonly StoredJob[], _tx?: unknown, notification?: string): Promise<void> {
    const job = jobs[0]!;
    if (jobs.length > 1 || isLarge(job.input)) {
      const builder = new WriteBuilder().insert(jobs);
      await this.#primary.run(writeWithJobs, builder.arguments, builder.texts);
      if (notification !== undefined) this.notify(notification).catch(() => {});
    } else {
      const args = [job.id, this.#rowOf(job), job.queue, indexKey(job.state, job.queue), entryOf(job)];
      await this.#primary.run(
        insertOne,
        notification === undefined ? args : [...args, this.#notifications, notification],
      );
    }
  }

  async claim({ node, revision, startedAt, takes }: Claim): Promise<StoredJob[][]> {
    const items = takes.flatMap(({ queue, lane, partition, limit }) => [
      queue,
      ...laneRange(lane, partition),
      `${limit}`,
    ]);
    const head = claimHead(revision, node, startedAt);
    const [counts, found] = await this.#primary.run(claim, [head, listsOf(items)]);
    const jobs = parseJobs(found, head);
    if (jobs.includes(undefined)) {
      const queues = counts.flatMap((count, take) => Array<string>(count).fill(takes[take]!.queue));
      const damaged = queues.flatMap((queue, at) =>
        jobs[at] ? [] : [[queue, 'processing', idAt(found, at), 'failed']],
      );
      // If this fails, the next search of the queue's running jobs sets them aside.
      await Promise.allSettled(damaged.map((args) => this.#primary.run(setAside, args)));
    }
    return counts.map((count) => jobs.splice(0, count).filter((job) => job !== undefined));
  }

  /** Tries the moves as one write. In the rare case that some are stale or repeats, it writes again without those. */
  async settle(moves: readonly JobMove[], revision: string): Promise<boolean[]> {
    const verdicts = await this.#primary.run(write, new WriteBuilder(revision).move(moves).arguments);
    if (verdicts === null) return moves.map(() => true);
    const current = moves.filter((_, index) => verdicts[index] === HOLDS);
    const applied = (current.length > 0 ? await this.settle(current, revision) : []).values();
    return [...verdicts].map((verdict) => (verdict === HOLDS ? applied.next().value! : verdict === REPEAT));
  }

  async commit({ revision, inserts, moves, records }: Write): Promise<boolean> {
    const builder = new WriteBuilder(revision).insert(inserts).move(moves).change(records);
    const script = inserts.length > 0 ? writeWithJobs : write;
    const verdicts = await this.#primary.run(script, builder.arguments, builder.texts);
    return verdicts === null || verdicts.includes(REPEAT);
  }

  async promote(queues: readonly string[], now: number, limit: number): Promise<Promotion> {
    const args = [timeKey(now + 1), Math.min(limit, PER_SCRIPT), ...queues];
    const [gained, next] = await this.#primary.run(promote, args);
    return {
      lanes: gained.map(([queue, lane]) => ({ queue, lane })),
      nextRunAt: next === '' ? undefined : Number(next),
    };
  }

  async lanes(queues: readonly string[], options?: { sizes?: boolean }): Promise<Lane[]> {
    const found = await this.#primary.run(lanes, queues);
    if (!options?.sizes) return found.map(([queue, lane]) => ({ queue, lane }));
    const sized = found.map(async ([queue, lane, size]) => {
      const oldestRunAt = await this.#oldestRunAt(queue, lane);
      return oldestRunAt === Infinity ? [] : { queue, lane, size, oldestRunAt };
    });
    return (await Promise.all(sized)).flat();
  }

  async partitions(queue: string, lane: string, after: string, limit: number): Promise<string[]> {
    return (await this.#primary.run(partitions, [queue, lane, `${after} `, limit]))[0];
  }

  get(ids: readonly string[], options: GetOptions = {}): Promise<StoredJob[]> {
    return getJobs(this.#primary, ids, options);
  }

  search(query: JobQuery): Promise<JobPage> {
    return searchJobs(this.#primary, query);
  }

  async counts(): Promise<StateCount[]> {
    const found = await this.#primary.run(counts, STATES);
    return found.map(([queue, state, count]) => ({ queue, state, count }));
  }

  purge(queue: string, state: FinishedState, before: number, limit: number): Promise<number> {
    const time = timeKey(Math.max(0, Math.ceil(before)));
    return this.#primary.run(purge, [state, queue, time, Math.min(limit, PER_SCRIPT)]);
  }

  records(query: RecordQuery): Promise<StoredRecord[]> {
    return readRecords(this.#primary, query);
  }

  recordKinds(): Promise<string[]> {
    return this.#primary.send('hkeys', [`${this.#primary.base}kinds`]);
  }

  scanRecords(kind: string, cursor?: string) {
    return scanRecords(this.#primary, kind, cursor);
  }

  async notify(message: string): Promise<void> {
    await this.#primary.send('publish', [this.#notifications, message]);
  }

  async listen(listener: Listener): Promise<void> {
    // The server drops a subscriber whose unread messages pile up, as notifications do behind a blocked event loop. So the
    // connection that shows the node to be alive is another, to which nothing is ever sent. It is patient, since
    // closing it over a short silence would make the node look dead.
    this.#subscriptions = [
      new Subscription(this.#primary, this.#notifications, listener, { patient: false }),
      new Subscription(
        this.#primary,
        this.#presence(listener.node),
        { onMessage() {}, onState() {} },
        { patient: true },
      ),
    ];
    await Promise.all(this.#subscriptions.map(({ started }) => started));
  }

  async close(): Promise<void> {
    for (const subscription of this.#subscriptions) subscription.close();
    this.#primary.close();
  }

  /** Looks at the first job of each partition, with a script for each stretch so that other clients get their turns. */
  async #oldestRunAt(queue: string, lane: string, from = ''): Promise<number> {
    const [found, oldest = Infinity] = await this.#primary.run(partitions, [queue, lane, from, PER_SCRIPT]);
    if (found.length < PER_SCRIPT) return oldest;
    return Math.min(oldest, await this.#oldestRunAt(queue, lane, `${found.at(-1)} `));
  }

  /** A channel that only this node subscribes to, so that the server's count says whether it is connected. */
  #presence(node: string): string {
    return `${this.#notifications}:${node}`;
  }
}
