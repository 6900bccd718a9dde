import type { Engine } from '../engine/engine.js';
import { type Entry, Records } from '../engine/records.js';
import { type Change, FOLLOW_UP_GRACE } from '../engine/writer.js';
import { waitTopic } from '../jobs/effects.js';
import { metaOf } from '../jobs/meta.js';
import { isSuspended, resume } from '../jobs/transitions.js';
import type { RecordChange, StoredJob } from '../storage/rows.js';
import { digest } from '../support/ids.js';
import { groupBy, unique } from '../support/lists.js';

/** How many records one round of waking reads. */
const PAGE = 1000;
/** How often the record of a wait that has no timeout is checked for having outlived its job. */
const RARELY = 30 * 86_400_000;

/** A signal that no wait has received yet. Its record falls due when it is no longer kept. */
export interface StoredSignal {
  readonly at: number;
  readonly data: string;
}

/** Names the mailbox of a signal and key. The keys of its records start with this. */
export const mailboxOf = (name: string, key: string): string => digest(name, key);

/** The mailbox that a record belongs to. */
export const mailboxIn = ({ key }: { readonly key: string }): string => key.slice(0, key.indexOf(':'));

const suspensionIn = ({ key }: Entry<string>) => key.slice(key.indexOf(':') + 1);

/** Whether a waiter record still counts, because its job is in the suspension that stored it. */
function isWaiting(entry: Entry<string>, jobs: ReadonlyMap<string, StoredJob>): boolean {
  const job = jobs.get(entry.value);
  return job !== undefined && isSuspended(job) && metaOf(job).suspension === suspensionIn(entry);
}

/**
 * A mailbox is its signals, in order, and a record for each job that is suspended at it. Sending and suspending each
 * only add a record and leave a follow-up, which reads both kinds. So whichever comes second wakes the job, and a
 * sender's transaction contends with nobody. The woken job takes the signal itself, in the write that stores its wait.
 */
export class Mailboxes {
  readonly signals: Records<StoredSignal>;
  /** The idempotency keys of signals. */
  readonly sent: Records<true>;
  private readonly waiters: Records<string>;

  constructor(private readonly engine: Pick<Engine, 'store' | 'writer'>) {
    this.signals = new Records(engine.store, 'signal');
    this.sent = new Records(engine.store, 'signalkey', { unlisted: true });
    this.waiters = new Records(engine.store, 'waiter');
  }

  /** The record of a job that waits at a mailbox. It counts only for as long as this suspension of the job lasts. */
  waiter(mailbox: string, job: string, suspension: string, until: number): RecordChange {
    const dueAt = Math.min(until, this.engine.store.now() + RARELY);
    return this.waiters.put(`${mailbox}:${suspension}`, undefined, job, dueAt);
  }

  /** Wakes a job for each signal, and returns the mailboxes that need another look. */
  async review(mailboxes: readonly string[]): Promise<string[]> {
    const contended: string[] = [];
    for (let open = mailboxes; open.length > 0; ) open = await this.wake(open, contended);
    return contended;
  }

  /** Deletes some signals, keys and records of waits whose time has passed, and says whether more may be due. */
  async sweep(dueBy: number): Promise<boolean> {
    const { store, writer } = this.engine;
    const more = [await writer.deleteDue(this.signals, dueBy), await writer.deleteDue(this.sent, dueBy)];
    const due = await this.waiters.due(dueBy, PAGE);
    const jobs = await store.get(due.map(({ value }) => value));
    const records = due.map((entry) =>
      isWaiting(entry, jobs)
        ? this.waiters.put(entry.key, entry, entry.value, store.now() + RARELY)
        : this.waiters.delete(entry),
    );
    return ((await writer.commit({ records })) && due.length === PAGE) || more.includes(true);
  }

  /** Returns the mailboxes that may have more to do beyond the records that were read. */
  private async wake(mailboxes: readonly string[], contended: string[]): Promise<string[]> {
    const { store, writer } = this.engine;
    const limit = Math.max(2, Math.floor(PAGE / mailboxes.length));
    const read = await this.waiters.under(mailboxes, { limit });
    // Signals can be large, so no more are read than there are jobs to wake.
    const waitersBy = groupBy(read, mailboxIn);
    const most = Math.max(0, ...[...waitersBy.values()].map((own) => own.length));
    const signalsBy = groupBy(await this.signals.under([...waitersBy.keys()], { limit: most }), mailboxIn);
    const jobs = await store.get(read.flatMap((entry) => (signalsBy.has(mailboxIn(entry)) ? entry.value : [])));

    const changes = new Map<Entry<string>, Change>();
    const named = new Set<string>();
    const deeper: string[] = [];
    const shared: string[] = [];
    for (const [mailbox, signals] of signalsBy) {
      const all = waitersBy.get(mailbox)!;
      const waiting = all.filter((entry) => isWaiting(entry, jobs));
      const passedOver = new Set(waiting.slice(signals.length));
      for (const entry of all.filter((each) => !passedOver.has(each))) {
        // A job may wait at several mailboxes, and a write may name it only once.
        const job = named.has(entry.value) ? undefined : jobs.get(entry.value);
        // A job that has moved on only guards the write: if a failover suspends it again, it needs its record.
        const move = job && (isWaiting(entry, jobs) ? resume(job, store.now()) : !isSuspended(job) && { job });
        if (move) named.add(job.id);
        changes.set(entry, { moves: move ? [move] : [], records: [this.waiters.delete(entry)] });
      }
      if (passedOver.size > 0) shared.push(mailbox);
      else if (all.length === limit) deeper.push(mailbox);
    }
    // A woken job may be cancelled before it takes its signal, so the jobs that were passed over get a later look.
    const later = { parents: [], lines: [], waits: shared.map((mailbox) => waitTopic('mailbox', mailbox)) };
    const reminder = writer.followUps.put(store.newId(), undefined, later, store.now() + FOLLOW_UP_GRACE);
    const applied = await writer.commitEach([...changes.values(), { records: shared.length > 0 ? [reminder] : [] }]);
    const lost = unique([...changes.keys()].filter((_, index) => !applied[index]).map(mailboxIn));
    contended.push(...lost);
    return deeper.filter((mailbox) => !lost.includes(mailbox));
  }
}
