// Reads BullMQ's keys directly, since its own classes write to a queue as they open it.
import type { Redis } from 'ioredis';
import { messageOf, UsageError } from '../errors.js';
import { load } from '../store/packages.js';

/** The lists and sorted sets that hold a queue's jobs, in the order in which BullMQ would run them. */
const SETS = ['wait', 'paused', 'prioritized', 'delayed', 'failed', 'active', 'waiting-children'] as const;
type JobSet = (typeof SETS)[number];

const isList = (set: string) => set === 'wait' || set === 'paused' || set === 'active';

const PAGE_SIZE = 1000;
/** A delayed job's score is its due time multiplied by this, plus a counter. */
const DELAY_SCALE = 0x1000;
/** And a prioritised job's score is its priority multiplied by this. */
const PRIORITY_SCALE = 2 ** 32;

/** The fields of a job's or scheduler's hash. */
export type Fields = Partial<Record<string, string>>;

export interface BullJob {
  readonly id: string;
  readonly set: JobSet;
  readonly fields: Fields;
  readonly dueAt: number | undefined;
  /** Whether it is a flow's parent, and has results of its children. */
  readonly hadChildren: boolean;
}

export interface BullScheduler {
  readonly queue: string;
  readonly id: string;
  readonly nextAt: number;
  readonly fields: Fields;
}

/** The BullMQ queues under one prefix. It sends no command that writes. */
export class BullSource {
  private constructor(
    private readonly redis: Redis,
    private readonly prefix: string,
  ) {}

  static async open(url: string, prefix: string): Promise<BullSource> {
    if (!/^rediss?:\/\//i.test(url)) throw new UsageError('--from must begin with redis:// or rediss://');
    const { Redis } = await load<typeof import('ioredis')>('ioredis');
    const redis = new Redis(url, { lazyConnect: true, retryStrategy: () => null, commandTimeout: 60_000 });
    // A failed connection's own error says only that it is closed.
    let cause: unknown;
    redis.on('error', (error) => {
      cause ??= error;
    });
    await redis.connect().catch((error) => {
      throw new Error(`Cannot connect to BullMQ's Redis: ${messageOf(cause ?? error)}`);
    });
    return new BullSource(redis, prefix);
  }

  close(): void {
    this.redis.disconnect();
  }

  /** Every queue that has ever had a job has a counter of ids. */
  async queues(): Promise<string[]> {
    const match = `${this.prefix.replace(/[\\*?[\]]/g, '\\$&')}:*:id`;
    const names = new Set<string>();
    for await (const keys of this.redis.scanStream({ match, count: 10_000 })) {
      for (const key of keys as string[]) names.add(key.slice(this.prefix.length + 1, -':id'.length));
    }
    return [...names].filter((name) => !name.includes(':')).sort();
  }

  /** The queues to which a worker is connected. A server that hides its clients shows none. */
  async withWorkers(queues: readonly string[]): Promise<string[]> {
    const clients = String(await this.redis.client('LIST').catch(() => ''));
    const names = new Set([...clients.matchAll(/ name=(\S+?)(?::w:\S*)? /g)].map(([, name]) => name));
    return queues.filter((queue) => names.has(`${this.prefix}:${Buffer.from(queue).toString('base64')}`));
  }

  async isPaused(queue: string): Promise<boolean> {
    return (await this.redis.hexists(this.key(queue, 'meta'), 'paused')) === 1;
  }

  async size(queue: string): Promise<number> {
    const sizeOf = (set: JobSet) => this.redis[isList(set) ? 'llen' : 'zcard'](this.key(queue, set));
    return (await Promise.all(SETS.map(sizeOf))).reduce((sum, size) => sum + size);
  }

  /** The priorities that a queue's jobs have. A job without one has 0. */
  async priorities(queue: string): Promise<number[]> {
    const found = new Set<number>();
    for (let from = 0; ; ) {
      const first = await this.redis.zrangebyscore(
        this.key(queue, 'prioritized'),
        from,
        '+inf',
        'WITHSCORES',
        'LIMIT',
        0,
        1,
      );
      if (first.length === 0) break;
      const priority = Math.floor(Number(first.flat()[1]) / PRIORITY_SCALE);
      found.add(priority);
      from = (priority + 1) * PRIORITY_SCALE;
    }
    for (const set of ['delayed', 'failed'] as const) {
      for await (const page of this.members(queue, set)) {
        const priorities = await this.pipelined(page.map(({ id }) => ['hget', this.key(queue, id), 'priority']));
        for (const priority of priorities) found.add(Number(priority));
      }
    }
    return [...found];
  }

  async *jobs(queue: string): AsyncGenerator<BullJob[]> {
    for (const set of SETS) {
      for await (const page of this.members(queue, set)) {
        const keys = page.map(({ id }) => this.key(queue, id));
        const hashes = await this.pipelined<Fields>(keys.map((key) => ['hgetall', key]));
        const marks = keys.map((key) => `${key}:processed`);
        // Flows are rare, so one command usually answers for the whole page.
        const parents =
          (await this.redis.exists(marks)) > 0 ? await this.pipelined(marks.map((key) => ['exists', key])) : [];
        yield page.map(({ id, score }, index) => ({
          id,
          set,
          fields: hashes[index]!,
          dueAt: set === 'delayed' ? Math.floor(score / DELAY_SCALE) : undefined,
          hadChildren: parents[index] === 1,
        }));
      }
    }
  }

  async schedulers(queue: string): Promise<BullScheduler[]> {
    const found: BullScheduler[] = [];
    for await (const page of this.members(queue, 'repeat')) {
      const hashes = await this.pipelined<Fields>(page.map(({ id }) => ['hgetall', this.key(queue, `repeat:${id}`)]));
      found.push(...page.map(({ id, score }, index) => ({ queue, id, nextAt: score, fields: hashes[index]! })));
    }
    return found;
  }

  private key(queue: string, name: string): string {
    return `${this.prefix}:${queue}:${name}`;
  }

  private async pipelined<T>(commands: string[][]): Promise<T[]> {
    return (await this.redis.pipeline(commands).exec())!.map(([error, reply]) => {
      if (error) throw error;
      return reply as T;
    });
  }

  /** Yields the ids in a list or sorted set, the next to run first. */
  private async *members(queue: string, set: JobSet | 'repeat'): AsyncGenerator<{ id: string; score: number }[]> {
    const key = this.key(queue, set);
    for (let start = 0; ; start += PAGE_SIZE) {
      let page: { id: string; score: number }[];
      if (isList(set)) {
        // Jobs join a list at its head and leave from its tail.
        page = (await this.redis.lrange(key, -start - PAGE_SIZE, -start - 1)).reverse().map((id) => ({ id, score: 0 }));
      } else {
        const flat = (await this.redis.zrange(key, start, `${start + PAGE_SIZE - 1}`, 'WITHSCORES')).flat();
        page = flat.flatMap((id, index) => (index % 2 === 0 ? { id, score: Number(flat[index + 1]) } : []));
      }
      if (page.length === 0) return;
      yield page;
    }
  }
}
