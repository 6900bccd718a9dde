import type { NodeProfile, Nodes } from '../cluster/nodes.js';
import type { Engine } from '../engine/engine.js';
import { type Entry, Records } from '../engine/records.js';
import { release, rescue, rescueReadsNotes } from '../jobs/rescue.js';
import type { StoredJob } from '../storage/rows.js';

/** A departed node is searched for jobs again after these pauses, since a claim of its may have been on its way. */
const LATER_SEARCHES = [1000, 10_000];

/** A node that has been evicted, or has stopped with a claim on its way. */
interface Departed {
  readonly node: NodeProfile;
  readonly searches: number;
  /** It did not die holding its jobs, so they get their attempt back. */
  readonly stopped?: true | undefined;
}

/** Removes nodes from the cluster, and frees the jobs that no node holds any more. */
export class Rescuer {
  private readonly departed: Records<Departed>;

  constructor(
    private readonly engine: Pick<Engine, 'store' | 'writer' | 'notifications' | 'config' | 'logger'>,
    private readonly nodes: Nodes,
  ) {
    this.departed = new Records(engine.store, 'departed');
  }

  /** Removes this node. If a claim of its `mayLand` yet, the others give back whatever that takes. */
  async leave(id: string, mayLand: boolean): Promise<void> {
    await this.engine.writer.untilApplied('leave the cluster', async () => {
      const [own] = await this.nodes.read([id]);
      return !own || (await this.remove(own, mayLand ? { stopped: true } : undefined)) || undefined;
    });
    this.engine.notifications.send('nodes');
  }

  /** Removes a dead node. Its record's guard makes this fail if a heartbeat came first, and refuses any that is later. */
  async evict(entry: Entry<NodeProfile>, { refund }: { refund?: true } = {}): Promise<void> {
    const { logger, notifications } = this.engine;
    const { id, host, pid } = entry.value;
    if (!(await this.remove(entry, { stopped: refund }))) return;
    logger.warn({ node: id, host, pid }, 'A node has been given up for dead, and its jobs are being rescued');
    await this.nodes.refresh();
    for (const kind of ['nodes', 'permit', 'deadLetter'] as const) notifications.send(kind);
  }

  /** Frees the jobs of the departed nodes that are due for a search, and returns the time until the next is. */
  async searchDeparted(): Promise<number> {
    const { writer, store, config } = this.engine;
    const searchLasts = 2 * config.heartbeatInterval;
    let soonest = Infinity;
    for (const { key, value, ...seen } of await this.departed.all()) {
      const wait = seen.dueAt - store.now();
      // A longer wait than any that is ever set means that the store's clock has gone back.
      if (wait > 0 && wait < 2 * Math.max(searchLasts, ...LATER_SEARCHES)) {
        soonest = Math.min(soonest, wait);
        continue;
      }
      // Putting the record off keeps other nodes from rescuing the same jobs.
      const taken = { key, revision: store.newId() };
      const putOff = this.departed.put(key, seen, value, store.now() + searchLasts);
      if (!(await writer.commit({ records: [putOff] }, { revision: taken.revision }))) continue;
      const clean = await this.search(value);
      const pause = LATER_SEARCHES[clean ? value.searches : 0];
      const searched = { ...value, searches: value.searches + Number(clean) };
      const next = pause ? this.departed.put(key, taken, searched, store.now() + pause) : this.departed.delete(taken);
      await writer.commit({ records: [next] });
      soonest = Math.min(soonest, pause ?? Infinity);
    }
    return soonest;
  }

  /**
   * Gives back the orphans: `processing` jobs whose node has neither a record nor a departure. They are left by a store
   * that loses writes, and by claims that land very late.
   */
  async freeOrphans(queue: string): Promise<void> {
    const { writer, store, logger } = this.engine;
    for await (const jobs of store.scan({ queue, state: 'processing' })) {
      // A node joins before it claims, and its departure replaces its record, so this order of reads misses none.
      const holders = new Set(jobs.map((job) => job.node));
      for (const id of (await this.nodes.records.get(holders)).keys()) holders.delete(id);
      for (const id of (await this.departed.get(holders)).keys()) holders.delete(id);
      const orphans = jobs.filter((job) => holders.has(job.node));
      const applied = await writer.commitEach(orphans.map((job) => ({ moves: [release(job)] })));
      const count = applied.filter(Boolean).length;
      if (count > 0) logger.warn({ queue, count }, 'Jobs that no node held have been requeued');
    }
  }

  private async remove(entry: Entry<NodeProfile>, departure: Pick<Departed, 'stopped'> | undefined): Promise<boolean> {
    const { writer, store } = this.engine;
    const records = await this.nodes.delete(entry);
    if (departure) {
      records.push(
        this.departed.put(entry.key, undefined, { ...departure, node: entry.value, searches: 0 }, store.now()),
      );
    }
    return writer.commit({ records });
  }

  /** Says whether every job that it found was freed. */
  private async search({ node, stopped }: Departed): Promise<boolean> {
    const { writer, store } = this.engine;
    const free = (job: StoredJob) => (stopped ? release(job) : rescue(job, node, store.now()));
    let clean = true;
    for (const { name: queue } of node.queues) {
      for await (const jobs of store.scan({ queue, state: 'processing', node: node.id })) {
        const marked = jobs.filter((job) => rescueReadsNotes(job, node)).map(({ id }) => id);
        const withNotes = await store.get(marked, { notes: true });
        const moves = jobs.map((job) => free({ ...job, notes: withNotes.get(job.id)?.notes }));
        const applied = await writer.commitEach(moves.map((move) => ({ moves: [move] })));
        clean &&= !applied.includes(false);
      }
    }
    return clean;
  }
}
