import type { Engine } from '../engine/engine.js';
import { END_OF_TIME } from '../engine/records.js';
import { waitTopic } from '../jobs/effects.js';
import type { StoredStep } from '../jobs/notes.js';
import type { Suspension } from '../jobs/transitions.js';
import type { Notes, RecordChange } from '../storage/rows.js';
import { CLOCK_TOLERANCE } from '../support/clock.js';
import { groupBy, unique } from '../support/lists.js';
import type { HeldJob } from './held-job.js';
import type { Operation, Sequencer } from './sequencer.js';
import type { WaitStore } from './wait-store.js';

/** How often a run that is at work on a step looks for what its waits need, in milliseconds. */
const LOOK_EVERY = 250;

/** What ends a wait, with the changes that must be stored along with it. */
export interface Arrival {
  /** When it happened, which decides a race. */
  readonly at: number;
  readonly fields?: Partial<StoredStep>;
  readonly notes?: Notes | undefined;
  readonly records?: readonly RecordChange[];
}

/** Something that a handler is waiting for. The pause before a step's next try has no operation, and is not stored. */
export interface Wait {
  readonly operation?: Operation;
  /** Its entry while it is open. It ends by itself at the entry's `wakesAt`, if there is one. */
  readonly entry: StoredStep;
  /** Whether an earlier run began it. */
  readonly resumed: boolean;
  readonly mailbox?: string;
  readonly invocation?: string;
  /** Reads what would end it. */
  readonly look?: () => Promise<Arrival | undefined>;
  /** Whether it has lost a race. It then neither ends nor keeps its job waiting, until the handler uses it again. */
  readonly hasLost?: () => boolean;
}

interface OpenWait extends Wait {
  readonly generation: number;
  /** Whether the store has been read for it. What comes after that is found by the follow-up of the suspension. */
  looked: boolean;
  arrival?: Arrival | undefined;
  /** The orders of the outcomes that were pending when its signal was found. */
  behind?: readonly number[] | undefined;
  resolve(entry: StoredStep): void;
}

const isHeeded = ({ hasLost }: Wait) => !hasLost?.();

const untilOf = ({ entry }: Wait) => entry.wakesAt ?? END_OF_TIME;

/** Whether a wait with a timeout began in the future, which shows that the store's clock has stepped back since. */
const isMisdated = ({ entry }: Wait, now: number) => entry.wakesAt !== undefined && entry.at > now + CLOCK_TOLERANCE;

/** A misdated wait begins again, or it would wait out the whole step. */
function redated(wait: Wait, now: number): Wait {
  if (!isMisdated(wait, now)) return wait;
  const { entry } = wait;
  return { ...wait, resumed: false, entry: { ...entry, at: now, wakesAt: now + entry.wakesAt! - entry.at } };
}

/** The waits that one run has open. It ends those whose time or news has come, and describes the rest as a suspension. */
export class OpenWaits {
  private readonly waits = new Set<OpenWait>();
  private lookedAt: number;

  constructor(
    private readonly engine: Pick<Engine, 'store' | 'clock'>,
    private readonly store: WaitStore,
    private readonly held: HeldJob,
    private readonly sequencer: Sequencer,
  ) {
    this.lookedAt = engine.clock.elapsed();
  }

  get size(): number {
    return this.waits.size;
  }

  /** Whether the handler may be waiting for any of them. */
  get areHeeded(): boolean {
    return this.heeded.length > 0;
  }

  private get heeded(): OpenWait[] {
    return [...this.waits].filter(isHeeded);
  }

  /** How long a run that is at work can leave its waits alone. */
  get nextLookIn(): number {
    const now = this.engine.store.now();
    let soonest = Infinity;
    for (const wait of this.heeded) soonest = Math.min(soonest, wait.look ? LOOK_EVERY : untilOf(wait) - now);
    return Math.max(1, soonest);
  }

  /** Resolves with the wait's entry once it has ended and that is stored. */
  add(wait: Wait): Promise<StoredStep> {
    const looked = wait.invocation !== undefined && !wait.resumed;
    return new Promise((resolve) =>
      this.waits.add({ ...wait, generation: this.sequencer.generation, looked, resolve }),
    );
  }

  /** Ends the waits that can end, in the order in which things happened, and says whether there were any. */
  async settle(): Promise<boolean> {
    const arrived = (await this.arrivals()).sort(([, a], [, b]) => a.at - b.at);
    // A signal is taken only once all before it are handed over. If it has lost a race, it may then stay in its mailbox.
    const cut = arrived.findIndex(
      ([wait, { records }], index) => wait.mailbox && records && (index > 0 || this.isBehind(wait)),
    );
    const chosen = cut < 0 ? arrived : arrived.slice(0, cut);
    if (chosen.length === 0 || this.held.call!.ended || this.held.call!.abortReason) return false;

    const now = Math.floor(this.engine.store.now());
    const notes: Record<string, string> = {};
    const entries = chosen.map(([{ operation, entry: begun }, { at, fields, notes: own }]) => {
      if (!operation) return begun;
      const entry = {
        ...begun,
        open: undefined,
        endedAt: Math.min(at, now),
        order: this.sequencer.orderOf(operation),
        ...fields,
      };
      Object.assign(notes, own, { [operation.note]: JSON.stringify(entry) });
      return entry;
    });
    const records = chosen.flatMap(([, arrival]) => arrival.records ?? []);
    const stored = Object.keys(notes).length === 0 || (await this.store.save(this.held, notes, { records }));
    for (const [index, [wait]] of chosen.entries()) {
      Object.assign(wait, { looked: false, arrival: undefined, behind: undefined });
      if (stored && this.waits.delete(wait)) wait.resolve(entries[index]!);
    }
    return true;
  }

  suspension(): Suspension {
    const { store } = this.engine;
    const all = [...this.waits].map((wait) => redated(wait, Math.floor(store.now())));
    const waits = all.filter(isHeeded);
    const id = store.newId();
    const until = waits.reduce((earliest, wait) => Math.min(earliest, untilOf(wait)), END_OF_TIME);
    const fresh = all.filter(({ operation, resumed, invocation }) => operation && !resumed && !invocation);
    const mailboxes = unique(waits.flatMap(({ mailbox }) => mailbox ?? []));
    const topics = [
      ...mailboxes.map((mailbox) => waitTopic('mailbox', mailbox)),
      ...waits.flatMap(({ invocation }) => (invocation ? waitTopic('invocation', invocation) : [])),
    ];
    const records = mailboxes.map((mailbox) => this.store.mailboxes.waiter(mailbox, this.held.job.id, id, until));
    if (this.sequencer.mayBeAtWork && !this.held.meta.rechecked)
      records.push(this.store.rechecks.record(this.held.job.id, id));
    return {
      id,
      until,
      notes: Object.fromEntries(fresh.map(({ operation, entry }) => [operation!.note, JSON.stringify(entry)])),
      effects: topics.length + records.length > 0 ? { records, followUp: { waits: topics } } : undefined,
    };
  }

  private async arrivals(): Promise<(readonly [OpenWait, Arrival])[]> {
    const { busy, generation } = this.sequencer;
    const elapsed = this.engine.clock.elapsed();
    // A wait for a signal that another wait has overtaken may have lost a race unseen, and the handler may be about to wait anew.
    const waits = this.heeded.filter((wait) => !(wait.mailbox && busy > 0 && wait.generation < generation));
    const due = new Set(waits.filter((wait) => this.isDue(wait)));
    const again = due.size > 0 || (busy > 0 && elapsed - this.lookedAt >= LOOK_EVERY);
    if (again) this.lookedAt = elapsed;

    const found = [...groupBy(waits, (wait) => wait.mailbox ?? wait).values()].map(async (rivals) => {
      // For the same reason, the latest waits at a mailbox come first.
      const first = rivals.reduce((best, wait) => (wait.generation > best.generation ? wait : best));
      if (first.look && !first.arrival && (again || !first.looked))
        first.arrival = await this.store.patiently(this.held, first.look);
      first.looked = true;
      if (first.arrival) return [[first, first.arrival] as const];
      return rivals.filter((wait) => due.has(wait)).map((wait) => [wait, { at: untilOf(wait) }] as const);
    });
    return (await Promise.all(found)).flat();
  }

  /** Whether an outcome that came before a wait's signal is still to be handed over. Later ones do not hold it back. */
  private isBehind(wait: OpenWait): boolean {
    const { pending } = this.sequencer;
    wait.behind ??= pending;
    return wait.behind.some((order) => pending.includes(order));
  }

  private isDue(wait: OpenWait): boolean {
    const { wakesAt = 0, hurried } = this.held.meta;
    const now = this.engine.store.now();
    if (wait.entry.wakesAt === undefined) return false;
    // A new wait always frees the worker, however short it is, unless a step keeps the run going.
    if (!wait.resumed) return this.sequencer.busy > 0 && untilOf(wait) <= now;
    // The pause before a step's next try cannot be stored anew, and ending it early does no harm.
    if (!wait.operation && isMisdated(wait, now)) return true;
    // The time for which the job was scheduled has come, even if this node's clock differs or the store's has stepped.
    return (hurried && !wait.look) || untilOf(wait) <= Math.max(now, wakesAt);
  }
}
