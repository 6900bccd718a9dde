import {
  type Claim,
  FINISHED_STATES,
  type FinishedState,
  type GetOptions,
  type JobMove,
  type JobPage,
  type JobQuery,
  type Lane,
  LIVE_STATES,
  type Listener,
  type Promotion,
  type Pulse,
  type RecordQuery,
  type StateCount,
  type Store,
  type StoredJob,
  type StoredRecord,
  type Write,
} from '@nexjob/core/storage';
import { RedisFault, RedisRefusal } from './connection/faults.js';
import type { Primary } from './connection/primary.js';
import { Subscription } from './connection/subscription.js';
import { getJobs } from './get.js';
import { indexKey } from './layout/keys.js';
import { lanePrefix, pastPrefix, placePrefix, sortableTime } from './layout/places.js';
import { Plan } from './layout/plan.js';
import { claimHead, isLarge, parseJobs, rowWriter } from './layout/rows.js';
import { FIELD, Lists } from './layout/text.js';
import { readRecords } from './records.js';
import { claim } from './scripts/claim.js';
import { counts } from './scripts/counts.js';
import { insertOne } from './scripts/insert-one.js';
import { lanes } from './scripts/lanes.js';
import { partitions } from './scripts/partitions.js';
import { promote } from './scripts/promote.js';
import { purge } from './scripts/purge.js';
import { HOLDS, REPEAT, write, writeWithJobs } from './scripts/write.js';
import { searchJobs } from './search.js';

/** The most jobs that one script promotes or purges. */
const JOBS_PER_SCRIPT = 2000;

/** The storage contract on Redis. `layout/` says how things are kept, and `scripts/` holds the Lua. */
export class RedisStore implements Store {
  readonly #primary: Primary;
  /** Databases share their channels, so ours carry the database's number. */
  readonly #hints: string;
  readonly #rowOf = rowWriter();
  #subscriptions: Subscription[] = [];

  constructor(primary: Primary, db: number) {
    this.#primary = primary;
    this.#hints = `${primary.base}hints:${db}`;
  }

  async pulse(nodes: readonly string[]): Promise<Pulse> {
    const { link, serverId } = await this.#primary.session();
    const [[seconds, microseconds], subscribers] = await Promise.all([
      link.send<[string, string]>('time', []),
      link.send<unknown[]>('pubsub', ['NUMSUB', ...nodes.map((node) => this.#presence(node))]).catch((error) => {
        if (error instanceof RedisRefusal) return [];
        throw error;
      }),
    ]);
    return {
      now: Number(seconds) * 1000 + Number(microseconds) / 1000,
      server: serverId,
      connected: nodes.filter((_, index) => Number(subscribers[2 * index + 1]) > 0),
    };
  }

  async insert(jobs: readonly StoredJob[], _tx?: unknown, hint?: string): Promise<void> {
    const next = hint === undefined ? undefined : () => void this.notify(hint).catch(() => {});
    const job = jobs[0]!;
    if (jobs.length > 1 || isLarge(job.input)) {
      const plan = new Plan().insert(jobs);
      await this.#primary.run(writeWithJobs, plan.arguments, { texts: plan.texts, next });
    } else {
      const place = placePrefix(job.state, job) + job.id;
      await this.#primary.run(insertOne, [job.id, this.#rowOf(job), job.queue, indexKey(job.state, job.queue), place], {
        next,
      });
    }
  }

  async claim({ node, revision, startedAt, takes }: Claim): Promise<StoredJob[][]> {
    const lists = new Lists();
    for (const take of takes) {
      const prefix = lanePrefix(take.lane, take.partition);
      lists.addPair(take.queue, `[${prefix}`);
      lists.addPair(pastPrefix(prefix), String(take.limit));
    }
    const head = claimHead(revision, node, startedAt);
    const reply = await this.#primary.run(claim, [revision, startedAt, head, lists.text]);
    if (!reply) throw new RedisFault('A claim reached Redis twice, and its first reply was lost', 'unknown');
    const jobs = parseJobs(reply[1], head);
    return reply[0].map((count) => jobs.splice(0, count).filter((job) => job !== undefined));
  }

  /** Tries the moves as one write. In the rare case that some are stale or repeats, it writes again without those. */
  async settle(moves: readonly JobMove[], revision: string): Promise<boolean[]> {
    const verdicts = await this.#primary.run(write, new Plan(revision).move(moves).arguments);
    if (verdicts === null) return moves.map(() => true);
    const current = moves.filter((_, index) => verdicts[index] === HOLDS);
    const applied = (current.length > 0 ? await this.settle(current, revision) : []).values();
    return [...verdicts].map((verdict) => (verdict === HOLDS ? applied.next().value! : verdict === REPEAT));
  }

  async commit({ revision, inserts, moves, records }: Write): Promise<boolean> {
    const plan = new Plan(revision).insert(inserts).move(moves).change(records);
    const verdicts = await this.#primary.run(inserts.length > 0 ? writeWithJobs : write, plan.arguments, {
      texts: plan.texts,
    });
    return verdicts === null || verdicts.includes(REPEAT);
  }

  async promote(queues: readonly string[], now: number, limit: number): Promise<Promotion> {
    const notDue = sortableTime(Math.floor(now) + 1);
    const gained = new Set<string>();
    let nextRunAt: number | undefined;
    await inSteps(limit, async (step) => {
      const [count, lanes, next] = await this.#primary.run(promote, [notDue, step, ...queues]);
      for (const lane of lanes) gained.add(lane);
      nextRunAt = next === '' ? undefined : Number(next);
      return count;
    });
    const lanes = [...gained].map((text) => text.split(FIELD)).map(([queue, lane]) => ({ queue: queue!, lane: lane! }));
    return { lanes, nextRunAt };
  }

  async lanes(queues: readonly string[], options?: { sizes?: boolean }): Promise<Lane[]> {
    const found = await this.#primary.run(lanes, queues);
    return found.map(([queue, lane, size]) => (options?.sizes ? { queue, lane, size } : { queue, lane }));
  }

  partitions(queue: string, lane: string, after: string, limit: number): Promise<string[]> {
    return this.#primary.run(partitions, [queue, lane, after, limit]);
  }

  get(ids: readonly string[], options: GetOptions = {}): Promise<StoredJob[]> {
    return getJobs(this.#primary, ids, options);
  }

  search(query: JobQuery): Promise<JobPage> {
    return searchJobs(this.#primary, query);
  }

  async counts(): Promise<StateCount[]> {
    const found = await this.#primary.run(counts, [...LIVE_STATES, ...FINISHED_STATES]);
    return found.map(([queue, state, count]) => ({ queue, state, count }));
  }

  purge(queue: string, state: FinishedState, before: number, limit: number): Promise<number> {
    const time = sortableTime(Math.max(0, Math.ceil(before)));
    return inSteps(limit, (step) => this.#primary.run(purge, [state, queue, time, step]));
  }

  records(query: RecordQuery): Promise<StoredRecord[]> {
    return readRecords(this.#primary, query);
  }

  async notify(message: string): Promise<void> {
    await this.#primary.send('publish', [this.#hints, message]);
  }

  async listen(listener: Listener): Promise<void> {
    // The server drops a subscriber whose unread messages pile up, as hints do behind a blocked event loop. So the
    // connection that shows the node to be alive is another, to which nothing is ever sent.
    this.#subscriptions = [
      new Subscription(this.#primary, this.#hints, listener),
      new Subscription(this.#primary, this.#presence(listener.node), { onMessage() {}, onState() {} }),
    ];
    await Promise.all(this.#subscriptions.map(({ started }) => started));
  }

  async close(): Promise<void> {
    for (const subscription of this.#subscriptions) subscription.close();
    this.#primary.close();
  }

  /** A channel that only this node subscribes to, so that the server's count says whether it is connected. */
  #presence(node: string): string {
    return `${this.#hints}:${node}`;
  }
}

/** Works through up to `limit` jobs with scripts of a bounded size, and says how many there were. */
async function inSteps(limit: number, run: (step: number) => Promise<number>): Promise<number> {
  let total = 0;
  for (;;) {
    const step = Math.min(JOBS_PER_SCRIPT, limit - total);
    const count = await run(step);
    total += count;
    if (count < step || total === limit) return total;
  }
}
