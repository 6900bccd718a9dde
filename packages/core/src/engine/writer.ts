import { ConfigurationError, NexJobError } from '../errors.js';
import type { Effects, FollowUp } from '../jobs/effects.js';
import type { Transition } from '../jobs/transitions.js';
import { INLINE_SIZE, type JobMove, type StoredJob } from '../storage/rows.js';
import { allEnded } from '../support/async.js';
import { bisect } from '../support/bisect.js';
import { backoff, type Clock, sleep } from '../support/clock.js';
import { batches, chunks, unique } from '../support/lists.js';
import { emitEvents, type JobChanges, notifyOf } from './announcements.js';
import type { Events } from './events.js';
import { type Notifications, Outbox } from './notifications.js';
import { type Entry, Records } from './records.js';
import type { StoreClient } from './store-client.js';

/** Moves and other changes that are stored together or not at all. */
export interface Change extends Omit<Effects, 'notify'> {
  readonly moves?: readonly Transition[];
}

export interface CommitOptions {
  readonly tx?: unknown;
  /** Given by a caller that may repeat the write, or needs to know what its records' revision will be. */
  readonly revision?: string;
  /** Whether a node is moving jobs that it holds. */
  readonly byHolder?: boolean;
}

/** Hears of the moves that this instance has stored, and of the follow-up that was stored with them. */
type WriteListener = (moves: readonly Transition[], followUp: Entry<FollowUp> | undefined) => void;

/** How long a follow-up is left to the instance that wrote it, before any node takes it over. */
export const FOLLOW_UP_GRACE = 2500;

/** Other notifications wait while an insert carries one, so only an insert of at most this many jobs does. */
const SHORT_INSERT = 100;

const PARTS_AT_ONCE = 8;

/** How much text a new job or a move carries. */
export function weightOf({ input, result, meta, notes }: StoredJob | JobMove): number {
  let weight = (input?.length ?? 0) + (result?.length ?? 0) + (meta?.length ?? 0);
  if (notes) for (const name in notes) weight += notes[name]!.length;
  return weight;
}

const total = <T>(items: readonly T[] | undefined, weigh: (item: T) => number) =>
  items?.reduce((sum, item) => sum + weigh(item), 0) ?? 0;

export const weighChange = ({ inserts, moves, records }: Change) =>
  total(inserts, weightOf) + total(moves, weightOf) + total(records, (record) => record.value?.length ?? 0);

/** All the follow-ups of one write share a record. */
export function mergeFollowUps(effects: readonly Effects[]): FollowUp | undefined {
  const parents = unique(effects.flatMap((each) => each.followUp?.parents ?? []));
  const lines = unique(effects.flatMap((each) => each.followUp?.lines ?? []));
  const waits = unique(effects.flatMap((each) => each.followUp?.waits ?? []));
  if (waits.length > 0) return { parents, lines, waits };
  return parents.length + lines.length > 0 ? { parents, lines } : undefined;
}

/** Makes every write, with the effects of its transitions, and announces what it has stored. */
export class Writer {
  readonly followUps: Records<FollowUp>;
  private readonly listeners: WriteListener[] = [];

  constructor(
    private readonly store: StoreClient,
    private readonly notifications: Notifications,
    private readonly events: Events,
    private readonly clock: Clock,
    private readonly timeout: number,
  ) {
    this.followUps = new Records(store, 'followup');
  }

  onStored(listener: WriteListener): void {
    this.listeners.push(listener);
  }

  /** Refuses a transaction that the store cannot join. */
  checkTransaction(tx: unknown): void {
    const { name, transactions } = this.store.storage;
    if (tx !== undefined && !transactions) {
      throw new ConfigurationError(`"tx" cannot be used: the ${name} store cannot join a transaction`);
    }
  }

  async insert(inserts: readonly StoredJob[], tx?: unknown): Promise<void> {
    const { store, notifications } = this;
    const changes = { inserts, moves: [], byHolder: false };
    const write = (message?: string) =>
      store.call((open) => open.insert(inserts, tx, message), { writes: true, once: tx !== undefined });
    const carries =
      store.storage.notifiesOnInsert && inserts.length <= SHORT_INSERT && total(inserts, weightOf) <= 4 * INLINE_SIZE;
    if (tx !== undefined) {
      if (!carries) await write();
      await notifications.sendAtCommit(tx, this.outboxFor(changes), carries ? write : undefined);
    } else if (carries && notifications.idle) {
      await notifications.sendAlong(this.outboxFor(changes), write);
      emitEvents(this.events, changes);
    } else {
      await write();
      this.announce(changes);
    }
  }

  /** Stores a node's moves of jobs that it holds, none of which has effects, and says which applied. */
  async settle(given: readonly Transition[], revision: string): Promise<boolean[]> {
    const applied = await this.store.call((store) => store.settle(given, revision), { writes: true });
    const moves = applied.includes(false) ? given.filter((_, index) => applied[index]) : given;
    this.announce({ inserts: [], moves, byHolder: true });
    return applied;
  }

  /** Stores the changes if every guard holds, and otherwise none of them. */
  async commit(change: Change | readonly Change[], options: CommitOptions = {}): Promise<boolean> {
    const { tx, revision = this.store.newId(), byHolder = false } = options;
    const given = [change].flat();
    const moves = given.flatMap((each) => each.moves ?? []);
    const effects = [...given, ...moves.flatMap((move) => move.effects ?? [])];
    const inserts = effects.flatMap((each) => each.inserts ?? []);
    const records = effects.flatMap((each) => each.records ?? []);
    const followUp = mergeFollowUps(effects);
    const dueAt = this.store.now() + (tx === undefined ? FOLLOW_UP_GRACE : 0);
    if (followUp) records.push(this.followUps.put(revision, undefined, followUp, dueAt));
    const rows = inserts.length + moves.length + records.length;
    if (rows === 0) return true;

    const write = { revision, inserts, moves, records };
    const how = { writes: true, once: tx !== undefined, rows };
    if (!(await this.store.call((store) => store.commit(write, tx), how))) return false;
    if (tx === undefined) {
      this.announce({ inserts, moves, byHolder }, followUp && { key: revision, revision, dueAt, value: followUp });
      return true;
    }
    // This instance never learns whether the caller commits, so it emits no events and leaves the follow-up to the nodes.
    const outbox = this.outboxFor({ inserts, moves, byHolder: true });
    if (followUp) outbox.send('followUp');
    await this.notifications.sendAtCommit(tx, outbox);
    return true;
  }

  /** Stores independent changes in as few writes as their guards allow, and says which applied. */
  async commitEach(changes: readonly Change[], options: Pick<CommitOptions, 'byHolder'> = {}): Promise<boolean[]> {
    const failed = new Set<Change>();
    // Two batches go at a time, so that one is being prepared while the store works on the other.
    for (const pair of chunks(batches(changes, 1000, weighChange), 2)) {
      const left = await Promise.all(pair.map((batch) => bisect(batch, (some) => this.commit(some, options))));
      for (const change of left.flat()) failed.add(change);
    }
    return changes.map((change) => !failed.has(change));
  }

  /**
   * Stores independent changes in parts of up to `size`, each of which applies whole or not at all, and says which
   * changes applied. `onStored` hears the size of each part that did, even if a later one throws.
   */
  async commitInParts(changes: readonly Change[], size: number, onStored: (count: number) => void): Promise<boolean[]> {
    const applied: boolean[] = [];
    for (const parts of chunks(batches(changes, size, weighChange), PARTS_AT_ONCE)) {
      const writes = parts.map(async (part) => {
        const stored = await this.commit(part);
        if (stored) onStored(part.length);
        return part.map(() => stored);
      });
      applied.push(...(await allEnded(writes)).flat());
    }
    return applied;
  }

  /** Repeats a read, a decision and a guarded write until they get through, which `attempt` shows by an answer. */
  async untilApplied<T>(what: string, attempt: () => Promise<T | undefined>): Promise<T> {
    await this.store.ready();
    const deadline = this.clock.elapsed() + this.timeout;
    for (let conflicts = 0; ; conflicts++) {
      const answer = await attempt();
      if (answer !== undefined) return answer;
      // One conflict may be all that a process saw while it was frozen, so it tries again however late that is.
      if (conflicts > 0 && this.clock.elapsed() > deadline) {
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
  async deleteDue<T>(records: Records<T>, dueBy: number): Promise<boolean> {
    const due = await records.due(dueBy, 1000);
    return (await this.commit({ records: due.map((entry) => records.delete(entry)) })) && due.length === 1000;
  }

  /** Tells other nodes, the application and this instance's own parts of changes that have been stored. */
  announce(changes: JobChanges, followUp?: Entry<FollowUp>): void {
    notifyOf(this.notifications, changes, this.notifications.someoneIsWaiting);
    emitEvents(this.events, changes);
    for (const listener of this.listeners) listener(changes.moves, followUp);
  }

  private outboxFor(changes: JobChanges): Outbox {
    const outbox = new Outbox();
    notifyOf(outbox, changes, this.notifications.someoneIsWaiting);
    return outbox;
  }
}
