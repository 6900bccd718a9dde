import type * as Ledger from './ledger.js';

/** One call of a handler. */
export interface Run extends Ledger.Start {
  /** Its first ending: an abort comes before the return that it causes. */
  end?: Ledger.End;
  inherited?: readonly (string | null)[];
  /** Until when it surely held its job. Limits and order bind it no longer. */
  heldUntil: number;
  /** The time of its last ending, which is when its handler returned or threw. */
  returnedAt: number;
}

/** All that the ledger says about one job. */
export class Story {
  enqueue: Ledger.Enqueue | undefined;
  final: Ledger.FinalJob | undefined;
  /** In the order in which they began. */
  readonly runs: Run[] = [];
  readonly outcomes: Ledger.Outcome[] = [];
  /** Those that changed it, or may have. */
  readonly actions: Ledger.Action[] = [];
  deadLetters = 0;

  constructor(readonly id: string) {}

  /** How often an operator may have done this to it. */
  times(action: Ledger.Action['action']): number {
    return this.actions.filter((each) => each.action === action).length;
  }

  /** The runs that began while they held the job. */
  get heldRuns(): Run[] {
    return this.runs.filter((run) => run.heldUntil >= run.at);
  }

  /** The last time at which a run surely held it. */
  get busyUntil(): number {
    return Math.max(...this.heldRuns.map((run) => run.heldUntil));
  }
}

/** How exact the ledger is. */
export interface Tolerances {
  /** How far the ledger's clock and a node's reading of the store's may differ, in milliseconds. 0 by default. */
  readonly clockError?: number;
}

/** Sorts items into lists, passing over those that have no key. */
export function group<T>(items: Iterable<T>, keyOf: (item: T) => string | undefined): Map<string, T[]> {
  const groups = new Map<string, T[]>();
  for (const item of items) {
    const key = keyOf(item);
    if (key !== undefined && !groups.get(key)?.push(item)) groups.set(key, [item]);
  }
  return groups;
}

/** A ledger, arranged by job and by run. */
export class History {
  /** The jobs of which the store has lost no write. Every invariant holds for them. */
  readonly jobs = new Map<string, Story>();
  /** The others, which must still come to an end. */
  readonly damaged = new Map<string, Story>();
  readonly runs = new Map<string, Run>();
  readonly clockError: number;
  private readonly entries: Map<string, Ledger.Entry[]>;
  private readonly leaseFaults: Map<string, Ledger.Fault[]>;

  constructor(entries: Iterable<Ledger.Entry>, { clockError = 0 }: Tolerances = {}) {
    this.clockError = clockError;
    this.entries = group(entries, (entry) => entry.type);
    this.leaseFaults = group(this.all('fault'), (fault) => (fault.keepsLease ? undefined : (fault.node ?? '')));

    for (const { id } of this.all('loss')) this.damaged.set(id, new Story(id));
    for (const job of this.all('job')) this.story(job.id).final = job;
    for (const entry of this.all('enqueue')) if (entry.answer === 'stored') this.story(entry.id!).enqueue = entry;
    for (const outcome of this.all('outcome')) this.story(outcome.id).outcomes.push(outcome);
    for (const { id } of this.all('deadLetter')) this.story(id).deadLetters++;
    for (const entries of group(this.all('action'), (action) => action.call).values()) {
      const action = entries.find(({ answer }) => answer !== 'uncertain') ?? entries[0]!;
      if (action.answer !== 'unchanged') this.story(action.id).actions.push(action);
    }
    this.spreadRetries();
    this.gatherRuns();
  }

  /** The entries of one type. */
  all<TType extends Ledger.Entry['type']>(type: TType) {
    return (this.entries.get(type) ?? []) as Extract<Ledger.Entry, { type: TType }>[];
  }

  /** The faults that could have cost a node its lease between two times. */
  faultsOf(node: string, from: number, to: number): Ledger.Fault[] {
    const overlaps = (fault: Ledger.Fault) => fault.from <= to && fault.to >= from;
    return [node, ''].flatMap((key) => this.leaseFaults.get(key)?.filter(overlaps) ?? []);
  }

  /** Whether the store's clock was in doubt at any point between two times. */
  clockStepped(from = -Infinity, to = Infinity): boolean {
    return this.all('fault').some((fault) => fault.stepsClock && fault.from <= to && fault.to >= from);
  }

  private story(id: string): Story {
    if (this.damaged.has(id)) return this.damaged.get(id)!;
    if (!this.jobs.has(id)) this.jobs.set(id, new Story(id));
    return this.jobs.get(id)!;
  }

  /** The retry of a job may revive the jobs that it invoked and those that come after it. */
  private spreadRetries(): void {
    const anyRetry = this.all('action').find(({ action }) => action === 'retryJob');
    if (!anyRetry) return;
    const done = new Set<Story>();
    const spreadTo = (story: Story): Story => {
      if (done.has(story)) return story;
      done.add(story);
      const { id, final, outcomes } = story;
      const ids = final?.caller ? [final.caller] : (final?.parents ?? []);
      const above = ids.flatMap((each) => this.jobs.get(each) ?? this.damaged.get(each) ?? []).map(spreadTo);
      const retries = new Set(above.flatMap(({ actions }) => actions).filter(({ action }) => action === 'retryJob'));
      // A job that was deleted no longer shows what it came after, so any retry may have undone its cancellation.
      const cancellations = final ? [] : outcomes.filter(({ event }) => event === 'cancelled');
      const guessed = cancellations.map(({ at }) => ({ ...anyRetry, began: at }));
      for (const retry of [...retries, ...guessed]) story.actions.push({ ...retry, id, answer: 'uncertain' });
      return story;
    };
    for (const story of [...this.jobs.values(), ...this.damaged.values()]) spreadTo(story);
  }

  private gatherRuns(): void {
    for (const start of this.all('start').toSorted((a, b) => a.at - b.at)) {
      const run = { ...start, heldUntil: Infinity, returnedAt: -Infinity };
      this.runs.set(run.run, run);
      this.story(run.id).runs.push(run);
    }
    for (const end of this.all('end')) {
      const run = this.runs.get(end.run)!;
      if (!run.end || end.at < run.end.at) run.end = end;
      run.returnedAt = Math.max(run.returnedAt, end.at);
    }
    for (const { run, results } of this.all('inheritance')) this.runs.get(run)!.inherited = results;
    for (const run of this.runs.values()) {
      const ended = run.end?.at ?? Infinity;
      const taken = this.story(run.id).actions.filter(({ action }) => action === 'cancelJob' || action === 'deleteJob');
      const faults = this.faultsOf(run.node, run.at, ended);
      // Just before, so that a run which began in the same instant as a fault is not bound either.
      const lost = Math.min(...taken.map(({ began }) => began), ...faults.map(({ from }) => from)) - 0.001;
      run.heldUntil = Math.min(ended, lost);
    }
  }
}

/** Yields a sentence for each way in which a history breaks one invariant. */
export type Check = (history: History) => Iterable<string>;
