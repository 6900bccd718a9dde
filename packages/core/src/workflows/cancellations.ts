import type { Engine } from '../engine/engine.js';
import { type Entry, Records } from '../engine/records.js';
import { type JobMeta, metaOf } from '../jobs/meta.js';
import { cancel, type Transition } from '../jobs/transitions.js';
import type { JobStatus } from '../jobs/types.js';
import type { RecordChange, StoredJob } from '../storage/rows.js';
import { timeOf } from '../support/ids.js';
import { chunks, groupBy, unique } from '../support/lists.js';
import { everyUnder, ownerOf, recordsBelow } from './descendants.js';

const SWEEP_SIZE = 200;
/** How long the revival of a retried job's children is left to the instance that retried it. */
const REVIVAL_GRACE = 10_000;

/** The children that a job's end has cancelled. They are `toRevive` once the job has been retried. */
type Cancelled = readonly string[] | { readonly toRevive: readonly string[] };

const isToRevive = (value: Cancelled) => 'toRevive' in value;
const childrenIn = ({ value }: Entry<Cancelled>) => ('toRevive' in value ? value.toRevive : value);

type Retry = (ids: readonly string[]) => Promise<unknown>;

const reasonPrefix = (parent: string) => `Its parent ${parent} ended as `;

/** Cancels a job because its parent has not succeeded. */
export const cancelChild = (
  child: StoredJob,
  meta: JobMeta,
  parent: string,
  status: JobStatus | 'deleted',
  now: number,
) => ({ ...cancel(child, meta, reasonPrefix(parent) + status, now), culprit: parent }) as const;

/** Remembers which children each job's end has cancelled, so that a retry of the job can revive them. */
export class Cancellations {
  private readonly records: Records<Cancelled>;
  /** Retries jobs and revives their descendants. It is set by the layer that can. */
  retryJobs: Retry | undefined;

  constructor(private readonly engine: Pick<Engine, 'store' | 'writer' | 'config'>) {
    this.records = new Records(engine.store, 'cancelled');
  }

  /** The records to store with some moves, for those that come from `cancelChild`. */
  record(moves: readonly (Transition & { readonly culprit?: string })[]): RecordChange[] {
    const { store, config } = this.engine;
    const dueAt = store.now() + config.retention.interval;
    return [...groupBy(moves, ({ culprit }) => culprit)].flatMap(([parent, own]) => {
      const children = own.map(({ job }) => job.id);
      return parent ? this.records.put(`${parent}:${store.newId()}`, undefined, children, dueAt) : [];
    });
  }

  /** The records to store with the retry of each job, so that a sweep revives its children if this instance does not. */
  async markForRevival(ids: readonly string[]): Promise<Map<string, RecordChange[]>> {
    const dueAt = this.engine.store.now() + REVIVAL_GRACE;
    const entries = await everyUnder(this.records, ids);
    const marked = entries.map((entry) => this.records.put(entry.key, entry, { toRevive: childrenIn(entry) }, dueAt));
    return groupBy(marked, ownerOf);
  }

  /** Has `retry` retry all that the end of these jobs cancelled, directly or not, parents first. It gives their ids. */
  async revive(ids: readonly string[], retry: Retry): Promise<string[]> {
    const entries = await recordsBelow(this.records, ids, childrenIn);
    const cancelled = await this.stillCancelled(entries);
    // A job that an operator has retried since is no longer part of this, and neither is what it has cancelled.
    const reached = new Set(ids);
    const used = entries.filter((entry) => {
      if (reached.has(ownerOf(entry))) for (const id of cancelled.get(entry)!) reached.add(id);
      return reached.has(ownerOf(entry));
    });
    const children = unique(used.flatMap((entry) => cancelled.get(entry)!)).sort();
    if (children.length > 0) await retry(children);
    // Those retries have marked the records of the children, which a call for the children then deletes.
    const revived = new Set(children);
    const done = used.filter((entry) => !revived.has(ownerOf(entry)));
    await this.engine.writer.commitEach(done.map((entry) => ({ records: [this.records.delete(entry)] })));
    return children;
  }

  /** Finishes revivals that were cut off, deletes records that have no cancelled child, and says whether more may be due. */
  async sweep(dueBy: number): Promise<boolean> {
    const { store, writer, config } = this.engine;
    const due = await this.records.due(dueBy, SWEEP_SIZE);
    const cancelled = await this.stillCancelled(due);
    const overdue = due.flatMap((entry) => (isToRevive(entry.value) ? cancelled.get(entry)! : []));
    if (overdue.length > 0) await this.retryJobs!(unique(overdue).sort());
    const now = store.now();
    const records = due.map((entry) => {
      const age = now - timeOf(entry.key.slice(entry.key.indexOf(':') + 1));
      const dueAt = now + config.retention.interval + age;
      return cancelled.get(entry)!.length > 0 && !isToRevive(entry.value)
        ? this.records.put(entry.key, entry, entry.value, dueAt)
        : this.records.delete(entry);
    });
    return (await writer.commit({ records })) && due.length === SWEEP_SIZE;
  }

  private async stillCancelled(entries: readonly Entry<Cancelled>[]) {
    const reasons = new Map<string, string | undefined>();
    for (const ids of chunks(unique(entries.flatMap(childrenIn)), 2000)) {
      for (const [id, job] of await this.engine.store.get(ids)) {
        if (job.state === 'cancelled') reasons.set(id, metaOf(job).reason);
      }
    }
    const stillIn = (entry: Entry<Cancelled>) =>
      childrenIn(entry).filter((id) => reasons.get(id)?.startsWith(reasonPrefix(ownerOf(entry))));
    return new Map(entries.map((entry) => [entry, stillIn(entry)]));
  }
}
