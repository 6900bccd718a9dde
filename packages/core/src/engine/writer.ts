import { ConfigurationError, NexJobError } from '../errors.js';
import { metaOf } from '../jobs/meta.js';
import type { Transition } from '../jobs/transitions.js';
import { INLINE_SIZE, isFinished, type JobMove, type RecordChange, type StoredJob } from '../storage/rows.js';
import { backoff, type Clock, sleep } from '../support/clock.js';
import { digest } from '../support/ids.js';
import { batches, chunks, halves, unique } from '../support/lists.js';
import type { Announcer } from './announcer.js';
import { type Notifications, Outbox } from './notifications.js';
import { type Entry, Records } from './records.js';
import type { StoreClient } from './store-client.js';

/** Work that a write leaves to be done: parents whose children may be free, and lines whose next job may be. */
export interface FollowUp {
  readonly parents: readonly string[];
  readonly lines: readonly string[];
}

/** A call of `onDeadLetter` that has not been made yet, and the node, if any, that is making it. */
export interface DeadLetterCall {
  readonly id: string;
  readonly queue: string;
  readonly node: string;
}

/** Changes that stand or fall together. */
export interface Change {
  readonly inserts?: readonly StoredJob[];
  readonly moves?: readonly Transition[];
  readonly records?: readonly RecordChange[];
  readonly followUp?: Partial<FollowUp>;
}

export interface CommitOptions {
  readonly tx?: unknown;
  /** Given by a caller that may repeat the write, or needs to know what its records' revision will be. */
  readonly revision?: string;
  /** The moves are a node's, of its own jobs. */
  readonly byHolder?: boolean;
}

/** How long a follow-up is left to the instance that wrote it, before any node takes it over. */
export const FOLLOW_UP_GRACE = 2500;

const MOST_WITH_HINT = 100;

/** Names the line that the ordered jobs of a queue and partition form. */
export const lineOf = (job: Pick<StoredJob, 'queue' | 'partition'>): string => digest(job.queue, job.partition);

/** The key of a dead-letter call. Those of one job name share a prefix. */
export const deadLetterKey = (name: string, id = ''): string => `${digest(name)}:${id}`;

/** How much text a new job or a move carries. */
export function weightOf({ input, result, meta, notes }: StoredJob | JobMove): number {
  let weight = (input?.length ?? 0) + (result?.length ?? 0) + (meta?.length ?? 0);
  if (notes) for (const name in notes) weight += notes[name]!.length;
  return weight;
}

const total = <T>(items: readonly T[] | undefined, weigh: (item: T) => number) =>
  items?.reduce((sum, item) => sum + weigh(item), 0) ?? 0;

const weighChange = ({ inserts, moves, records }: Change) =>
  total(inserts, weightOf) + total(moves, weightOf) + total(records, (record) => record.value?.length ?? 0);

/** Jobs that end together mostly have the same meta. */
let lastRead = { text: '', meta: metaOf({ meta: '' }) };

/** The meta of a job that this move ends, if there is any to read. */
function endingMeta({ job, state, remove, meta = job.meta }: Transition) {
  if (meta === '' || isFinished(job.state) || !(remove || (state && isFinished(state)))) return undefined;
  if (meta !== lastRead.text) lastRead = { text: meta, meta: metaOf({ meta }) };
  return lastRead.meta;
}

/** Whether something must be stored along with this move, so that `settle` cannot carry it. */
export function hasConsequences(move: Transition): boolean {
  const meta = endingMeta(move);
  return move.deadLetterFor !== undefined || (meta !== undefined && (meta.followed ?? meta.ordered ?? false));
}

/**
 * Makes every write. Whoever ends a job, what must follow (its children, its line, its dead-letter call) is recorded
 * in the same write, so that no crash can come between them.
 */
export class Writer {
  readonly followUps: Records<FollowUp>;
  readonly deadLetters: Records<DeadLetterCall>;
  /** Is handed each follow-up that this instance stores, and the moves that were stored with it. */
  onFollowUp: (entry: Entry<FollowUp>, moves: readonly JobMove[]) => void = () => {};

  constructor(
    private readonly store: StoreClient,
    private readonly notifications: Notifications,
    private readonly announcer: Announcer,
    private readonly clock: Clock,
    private readonly timeout: number,
  ) {
    this.followUps = new Records(store, 'followup');
    this.deadLetters = new Records(store, 'deadletter');
  }

  /** Refuses a transaction that the store cannot join. */
  checkTransaction(tx: unknown): void {
    const { name, transactions } = this.store.storage;
    if (tx !== undefined && !transactions) {
      throw new ConfigurationError(`"tx" cannot be used: the ${name} store cannot join a transaction`);
    }
  }

  async insert(jobs: readonly StoredJob[], tx?: unknown): Promise<void> {
    // Other notifications wait for such a write, so it must be a short one.
    const small = jobs.length <= MOST_WITH_HINT && total(jobs, weightOf) <= 4 * INLINE_SIZE;
    if (small && this.store.storage.notifiesOnInsert && (tx !== undefined || this.notifications.idle))
      return this.insertWithHint(jobs, tx);
    await this.store.call((store) => store.insert(jobs, tx), { writes: true, once: tx !== undefined });
    if (tx === undefined) this.announcer.announce(jobs, []);
    else await this.hintAtCommit(tx, jobs, [], false);
  }

  /** Stores a node's moves of its own jobs, none of which has consequences, and says which applied. */
  async settle(moves: readonly Transition[], revision: string): Promise<boolean[]> {
    const applied = await this.store.call((store) => store.settle(moves, revision), { writes: true });
    this.announcer.announce([], applied.includes(false) ? moves.filter((_, index) => applied[index]) : moves, true);
    return applied;
  }

  /** Stores the changes if every guard holds, and otherwise none of them. */
  async commit(change: Change | readonly Change[], options: CommitOptions = {}): Promise<boolean> {
    const { tx, revision = this.store.newId(), byHolder = false } = options;
    const changes: readonly Change[] = Array.isArray(change) ? change : [change];
    const inserts = changes.flatMap((each) => each.inserts ?? []);
    const moves = changes.flatMap((each) => each.moves ?? []);
    const records = changes.flatMap((each) => each.records ?? []);
    for (const { job, deadLetterFor: node } of moves) {
      if (node === undefined) continue;
      // Keyed by the run as well, since an operator's retry can fail again before the first call is made.
      const key = `${deadLetterKey(job.name, job.id)}:${job.revision}`;
      records.push(this.deadLetters.put(key, undefined, { id: job.id, queue: job.queue, node }));
    }
    const followUp = followUpOf(changes, moves);
    const dueAt = this.store.now() + (tx === undefined ? FOLLOW_UP_GRACE : 0);
    if (followUp) records.push(this.followUps.put(revision, undefined, followUp, dueAt));
    const rows = inserts.length + moves.length + records.length;
    if (rows === 0) return true;

    const write = { revision, inserts, moves, records };
    const how = { writes: true, once: tx !== undefined, rows };
    if (!(await this.store.call((store) => store.commit(write, tx), how))) return false;
    if (tx !== undefined) await this.hintAtCommit(tx, inserts, moves, followUp !== undefined);
    else {
      this.announcer.announce(inserts, moves, byHolder);
      if (followUp) this.onFollowUp({ key: revision, revision, dueAt, value: followUp }, moves);
    }
    return true;
  }

  /** Stores independent changes in as few writes as their guards allow, and says which applied. */
  async commitEach(changes: readonly Change[], options: Pick<CommitOptions, 'byHolder'> = {}): Promise<boolean[]> {
    const attempt = async (some: readonly Change[]): Promise<boolean[]> => {
      const stored = await this.commit(some, options);
      if (stored || some.length === 1) return some.map(() => stored);
      const [first, second] = halves(some);
      return [...(await attempt(first!)), ...(await attempt(second!))];
    };
    const applied: boolean[] = [];
    // Two at a time, so that one is being prepared while the store works on the other.
    for (const pair of chunks(batches(changes, 1000, weighChange), 2))
      applied.push(...(await Promise.all(pair.map(attempt))).flat());
    return applied;
  }

  /** Repeats a read, a decision and a guarded write until they get through, which `attempt` shows by an answer. */
  async untilApplied<T>(what: string, attempt: () => Promise<T | undefined>): Promise<T> {
    await this.store.ready();
    const deadline = this.clock.elapsed() + this.timeout;
    for (let conflicts = 0; ; conflicts++) {
      const answer = await attempt();
      if (answer !== undefined) return answer;
      if (this.clock.elapsed() > deadline) {
        throw new NexJobError(`Could not ${what}: another transaction or node kept hold of it. Nothing was changed.`);
      }
      if (conflicts > 1) await sleep(this.clock, backoff(this.clock, conflicts, 1, 200));
    }
  }

  /** Changes one record, whatever else is writing to it. `decide` gives the new value, or `undefined` to delete it. */
  async update<T>(records: Records<T>, key: string, decide: (value: T | undefined) => T | undefined): Promise<void> {
    await this.untilApplied(`change a ${records.kind} record`, async () => {
      const seen = await records.one(key);
      const value = decide(seen?.value);
      if (JSON.stringify(value) === JSON.stringify(seen?.value)) return true;
      const change = value === undefined ? records.delete(seen!) : records.put(key, seen, value, seen?.dueAt);
      return (await this.commit({ records: [change] })) || undefined;
    });
  }

  /** Deletes some records whose due time is the end of their life, and says whether there may be more. */
  async deleteDue<T>(records: Records<T>): Promise<boolean> {
    const due = await records.due(this.store.now(), 1000);
    return (await this.commit({ records: due.map((entry) => records.delete(entry)) })) && due.length === 1000;
  }

  private async insertWithHint(jobs: readonly StoredJob[], tx: unknown): Promise<void> {
    const outbox = new Outbox();
    this.announcer.notify(outbox, jobs, [], true);
    const write = (message: string) =>
      this.store.call((store) => store.insert(jobs, tx, message), { writes: true, once: tx !== undefined });
    if (tx !== undefined) return this.notifications.sendWith(tx, outbox, write);
    await this.notifications.sendAlong(outbox, write);
    this.announcer.tell(jobs, []);
  }

  /** Nobody here learns whether the caller commits, so there are no events, and the follow-up is left to the nodes. */
  private hintAtCommit(tx: unknown, inserts: readonly StoredJob[], moves: readonly Transition[], followUp: boolean) {
    const outbox = new Outbox();
    this.announcer.notify(outbox, inserts, moves, true);
    if (followUp) outbox.send('followUp');
    return this.notifications.sendWith(tx, outbox);
  }
}

function followUpOf(changes: readonly Change[], moves: readonly Transition[]): FollowUp | undefined {
  const parents = changes.flatMap((change) => change.followUp?.parents ?? []);
  const lines = changes.flatMap((change) => change.followUp?.lines ?? []);
  for (const move of moves) {
    const meta = endingMeta(move);
    if (meta?.followed) parents.push(move.job.id);
    if (meta?.ordered) lines.push(lineOf(move.job));
  }
  return parents.length + lines.length > 0 ? { parents: unique(parents), lines: unique(lines) } : undefined;
}
