import { isDeepStrictEqual } from 'node:util';
import type { FinishedState, Store, StoredJob, Write } from '@nexjob/core/storage';
import type { Loss } from '@nexjob/invariants';
import type { Disk } from './disk.js';
import type { Process } from './process.js';
import type { World } from './world.js';

/** The calls that go to the store as they are. */
export type DataMethod = Exclude<keyof Store, 'pulse' | 'notify' | 'listen' | 'close'>;

/** A connection, as the server sees it. */
interface Client {
  readonly process: Process;
  readonly link: string | undefined;
  hear(message: string): void;
  dropListener(): void;
}

/** The memory store as a server: it can be down, be replaced, and see who is connected. */
export class Server {
  readonly listeners = new Set<Client>();
  /** Jobs as they were just before retention took them. */
  readonly archive = new Map<string, StoredJob>();
  /** Requests that are held up in the network. */
  stragglers = 0;
  /** Hears of each change to a node's record: who made it, and whether it was a verdict of death. */
  onNode: (by: Client, id: string, change: 'beat' | 'evicted') => void = () => {};
  /** How far its clock is from the true time. */
  skew = 0;
  private readonly deleted = new Set<string>();
  private life = 1;
  private outage = { until: 0, silent: false };

  constructor(
    private readonly world: World,
    readonly store: Store,
    private readonly disk: Disk,
  ) {}

  /** How it meets a request now. */
  get state(): 'up' | 'refusing' | 'silent' {
    return this.world.elapsed() >= this.outage.until ? 'up' : this.outage.silent ? 'silent' : 'refusing';
  }

  /** It keeps its data. A restart also drops every connection. */
  goDown(ms: number, how: 'stall' | 'restart'): void {
    this.outage = { until: Math.max(this.outage.until, this.world.elapsed() + ms), silent: how === 'stall' };
    if (how === 'stall') return;
    this.life++;
    for (const connection of [...this.listeners]) connection.dropListener();
  }

  /** Loses the writes of the last `ms`, and says which jobs that changed. */
  async forget(ms: number): Promise<Loss[]> {
    const { before, after } = await this.disk.forget(this.world.elapsed() - ms);
    const losses: Loss[] = [];
    for (const id of new Set([...before.keys(), ...after.keys()])) {
      const job = after.get(id);
      if (isDeepStrictEqual(before.get(id), job)) continue;
      losses.push({ type: 'loss', id, erased: !job });
      if (job?.state !== 'purged') this.archive.delete(id);
      this.deleted.delete(id);
    }
    return losses;
  }

  pulse(links: readonly string[]) {
    const listening = Array.from(this.listeners, (connection) => connection.link);
    const connected = links.filter((link) => listening.includes(link));
    // Simulated connections prepare no schema, so nothing compares this format with its own.
    const format = { format: 0, oldestUsable: 0 };
    return { now: this.world.now() + this.skew, server: `server ${this.life}`, connected, format };
  }

  notify(message: string): void {
    for (const connection of this.listeners) connection.hear(message);
  }

  /** Carries out a call at once, though its answer comes as a promise. */
  execute(by: Client, method: DataMethod, args: unknown[]): Promise<unknown> {
    // A store need not recognise the repeat of an insert once its jobs have been deleted, so none is delivered.
    const inserts =
      method === 'insert' ? (args[0] as StoredJob[]) : method === 'commit' ? (args[0] as Write).inserts : [];
    if (inserts.some(({ id }) => this.deleted.has(id))) return Promise.resolve(true);
    if (method === 'commit') return this.commit(by, args[0] as Write);
    if (method === 'purge') return this.purge(...(args as Parameters<Store['purge']>));
    if (method === 'insert') return this.insert(...(args as Parameters<Store['insert']>));
    return Reflect.apply(this.store[method]!, this.store, args);
  }

  private async insert(jobs: readonly StoredJob[], _tx?: unknown, hint?: string): Promise<void> {
    await this.store.insert(jobs);
    if (hint !== undefined) this.notify(hint);
  }

  private async commit(by: Client, write: Write): Promise<boolean> {
    const traces = write.moves.flatMap(({ job, state }) => (state === 'purged' && job.state !== state ? job.id : []));
    const before = traces.length > 0 && this.store.get(traces, { bodies: true, notes: true });
    if (!(await this.store.commit(write))) return false;
    if (before) for (const job of await before) if (job.state !== 'purged') this.archive.set(job.id, job);
    for (const { job, remove } of write.moves) if (remove) this.deleted.add(job.id);
    const evicts = write.records.some(({ kind }) => kind === 'departed');
    for (const { kind, key, value } of write.records) {
      const isBeat = value !== null && !value.includes('"suspectedAt"');
      if (kind === 'node' && (isBeat || evicts)) this.onNode(by, key, evicts ? 'evicted' : 'beat');
    }
    return true;
  }

  private async purge(queue: string, state: FinishedState, before: number, limit: number): Promise<number> {
    const { jobs } = await this.store.search({ queue, state, limit: 1000 });
    const count = await this.store.purge(queue, state, before, limit);
    for (const job of jobs.slice(jobs.length - count)) {
      if (state !== 'purged') this.archive.set(job.id, job);
      this.deleted.add(job.id);
    }
    return count;
  }
}
