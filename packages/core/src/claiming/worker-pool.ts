import type { Engine } from '../engine/engine.js';
import { end, giveBack, type Transition } from '../jobs/transitions.js';
import type { Run } from '../running/run.js';
import { Condition } from '../support/async.js';
import { Bag } from '../support/bag.js';
import type { Timer } from '../support/clock.js';
import { Pace, QUICK } from './prefetch.js';

/** Claimed jobs that have had no worker for this many milliseconds go back to the store. */
const LONGEST_HOLD = 100;
/** Quick jobs follow one another for this many milliseconds before the event loop gets a turn. */
const SLICE = 4;

/** What the slots need from the rest of the worker. */
export interface SlotsHost {
  capacity(): number;
  /** Whether the node is sure enough of its lease to start a job. */
  trusted(elapsed: number): boolean;
  start(run: Run, elapsed: number): void;
  /** Stores a move of a job that did not start. */
  putAway(move: Transition): void;
  /** There is room for more jobs. */
  onRoom(): void;
}

interface Delivery {
  readonly runs: readonly Run[];
  readonly at: number;
  next: number;
}

/** The node's workers, and the claimed jobs that are waiting for one. */
export class Slots {
  readonly running = new Bag<Run>();
  readonly idle = new Condition(() => this.running.size === 0);
  readonly pace = new Pace();
  /** How many claimed jobs have not started. */
  waiting = 0;
  private deliveries: Delivery[] = [];
  private sliceEnds = 0;
  private yielding = false;
  private holdTimer: Timer | undefined;

  constructor(
    private readonly engine: Engine,
    private readonly host: SlotsHost,
  ) {}

  /** Every job that is running or waiting. */
  get held(): Run[] {
    return [...this.running.all, ...this.deliveries.flatMap(({ runs, next }) => runs.slice(next))];
  }

  accept(runs: readonly Run[]): void {
    if (runs.length === 0) return;
    this.deliveries.push({ runs, at: this.engine.clock.elapsed(), next: 0 });
    this.waiting += runs.length;
    // Not at once, so that the next claim can leave first and the store works while these run.
    this.resumeSoon();
  }

  /** A run has ended. */
  readonly release = (run: Run, elapsed: number): void => {
    const { queue } = run.take.source;
    this.running.delete(run);
    queue.held--;
    if (elapsed - run.began > QUICK) queue.streak /= 2;
    else {
      queue.streak++;
      this.pace.finished();
    }
    this.dispatch(elapsed);
    this.host.onRoom();
    this.idle.check();
  };

  /** Gives back every job that has not started. */
  giveBackAll(): void {
    const runs = this.deliveries.flatMap(({ runs, next }) => runs.slice(next));
    this.deliveries = [];
    this.waiting = 0;
    this.holdTimer?.cancel();
    this.holdTimer = undefined;
    for (const run of runs) {
      run.take.source.queue.streak = 0;
      this.putAway(run, giveBack(run.job));
    }
  }

  resumeSoon(): void {
    if (this.yielding) return;
    this.yielding = true;
    this.engine.clock.defer(this.resume);
  }

  private readonly resume = (): void => {
    const elapsed = this.engine.clock.elapsed();
    this.yielding = false;
    this.sliceEnds = elapsed + SLICE;
    this.dispatch(elapsed);
    if (this.waiting > 0) this.holdTimer ??= this.engine.clock.after(LONGEST_HOLD, this.checkHold);
  };

  private dispatch(from: number): void {
    const { host, engine } = this;
    let elapsed = from;
    while (this.canStart() && elapsed <= this.sliceEnds && host.trusted(elapsed)) {
      const delivery = this.deliveries[0]!;
      const run = delivery.runs[delivery.next++]!;
      if (delivery.next === delivery.runs.length) this.deliveries.shift();
      this.waiting--;
      if (!this.admit(run, engine.store.timeAt(elapsed))) continue;
      this.running.add(run);
      host.start(run, elapsed);
      // A handler can block for any time before it first awaits.
      if (this.canStart()) elapsed = engine.clock.elapsed();
    }
    if (!this.canStart()) return;
    if (host.trusted(elapsed)) this.resumeSoon();
    else this.giveBackAll();
  }

  private canStart(): boolean {
    return this.waiting > 0 && this.running.size < this.host.capacity();
  }

  /** The last checks, made just before the handler is called. */
  private admit(run: Run, now: number): boolean {
    const { job, meta, take } = run;
    const { gate } = take.source.queue;
    if (run.aborted || !gate.isOpen(now) || gate.circuit.phase !== take.phase) this.putAway(run, giveBack(job));
    else if (meta.deadline !== undefined && now > meta.deadline && !meta.asleep) {
      this.pace.finished();
      take.source.queue.streak++;
      this.putAway(run, { ...giveBack(job), ...end(job, 'expired', now), event: 'expired' });
    } else return true;
    return false;
  }

  private putAway(run: Run, move: Transition): void {
    run.end();
    run.take.source.queue.held--;
    run.permit?.release();
    if (run.aborted !== 'lost') this.host.putAway(move);
    this.host.onRoom();
  }

  private readonly checkHold = (): void => {
    const { clock } = this.engine;
    const left = (this.deliveries[0]?.at ?? Infinity) + LONGEST_HOLD - clock.elapsed();
    this.holdTimer = left > 0 && left < Infinity ? clock.after(left, this.checkHold) : undefined;
    if (left > 0) return;
    this.pace.reset();
    this.giveBackAll();
  };
}
