import { Claimer } from '../claiming/claimer.js';
import { LaneWatcher } from '../claiming/lane-watcher.js';
import { Planner } from '../claiming/planner.js';
import { Board } from '../claiming/ready-lanes.js';
import { ClaimReconciler } from '../claiming/reconciler.js';
import { Slots } from '../claiming/worker-pool.js';
import type { Heartbeat } from '../cluster/heartbeat.js';
import type { Nodes } from '../cluster/nodes.js';
import type { Poller } from '../cluster/poller.js';
import type { Settings } from '../cluster/settings.js';
import type { Engine } from '../engine/engine.js';
import type { Enqueuer } from '../enqueue/enqueuer.js';
import { JobAbortedError } from '../errors.js';
import type { Middleware } from '../jobs/definition.js';
import { QueueAdmission } from '../limits/queue-admission.js';
import type { Throttles } from '../limits/throttles.js';
import { DeadLetters } from '../running/dead-letters.js';
import { Loader } from '../running/loader.js';
import { Runner } from '../running/runner.js';
import { Settler } from '../running/settler.js';
import type { StoredJob } from '../storage/rows.js';
import { ignore } from '../support/async.js';
import { within } from '../support/clock.js';
import { unique } from '../support/lists.js';
import { Loop } from '../support/loop.js';

/** Every heartbeat carries the list. */
const MOST_STUCK = 10;

export interface WorkerParts {
  readonly heartbeat: Heartbeat;
  readonly nodes: Nodes;
  readonly settings: Settings;
  readonly poller: Poller;
  readonly throttles: Throttles;
  readonly enqueuer: Enqueuer;
  readonly middleware: readonly Middleware[];
}

/** The `elapsed` times at which a graceful stop moves on. */
export interface StopTimes {
  /** Running handlers are aborted. */
  readonly abortAt: number;
  /** Those that have not returned are left behind, and their jobs requeued. */
  readonly abandonAt: number;
  /** Whatever is not stored by now is left to the rescuers. */
  readonly giveUpAt: number;
}

/**
 * Runs the jobs of some queues. The scout finds lanes that have jobs, the planner picks among them, the claimer claims,
 * the slots hand each job to the runner, and the settler stores its outcome.
 */
export class Worker {
  private readonly gates: QueueAdmission[];
  private readonly watching: Loop;
  private readonly board: Board;
  private readonly scout: LaneWatcher;
  private readonly claimer: Claimer;
  private readonly slots: Slots;
  private readonly runner: Runner;
  private readonly settler: Settler;
  private readonly audit: ClaimReconciler;
  private readonly deadLetters: DeadLetters;

  constructor(
    private readonly engine: Engine,
    queues: readonly string[],
    { heartbeat, nodes, settings, poller, throttles, enqueuer, middleware }: WorkerParts,
  ) {
    const wake = () => this.claimer.wake();
    this.watching = new Loop(engine, 'following the queues', async () => this.watchGates());
    this.gates = queues.map(
      (queue) => new QueueAdmission(engine, settings, throttles, queue, () => this.watching.wake()),
    );
    const board = new Board(engine, this.gates, wake);
    const settler = new Settler(engine, wake);
    const slots = new Slots(engine, {
      capacity: () => settings.workers,
      trusted: (elapsed) => heartbeat.trusted(elapsed),
      start: (run, elapsed) => this.runner.start(run, elapsed),
      putAway: (move) => this.claimer.putAway(move),
      onRoom: wake,
    });
    const planner = new Planner(engine, board, throttles);
    const services = { engine, settler, enqueuer, loader: new Loader(engine) };
    this.board = board;
    this.settler = settler;
    this.slots = slots;
    this.scout = new LaneWatcher(engine, poller, board);
    this.audit = new ClaimReconciler(engine, slots);
    this.deadLetters = new DeadLetters(engine, nodes, () => heartbeat.id, new Set(queues));
    this.runner = new Runner(services, throttles, this.deadLetters, middleware, slots.release);
    const onUncertainClaim = this.audit.doubt.bind(this.audit);
    this.claimer = new Claimer(engine, { heartbeat, settings, board, planner, slots, settler, onUncertainClaim });

    engine.notifications.on('revoked', (details) => (!details || details[0] === heartbeat.id) && this.audit.wake());
    engine.notifications.on('followed', (details) => {
      if (details) slots.held.find((run) => run.job.id === details[0])?.changeMeta({ followed: true });
    });
  }

  /** The jobs that have a worker now. */
  get running(): StoredJob[] {
    return this.slots.running.all.map((run) => run.job);
  }

  /** The ids of the latest jobs whose handlers were left running after their grace period, and still are. */
  get stuck(): string[] {
    return unique(this.runner.stuck.values()).slice(-MOST_STUCK);
  }

  /** Why it cannot find or claim jobs, if it cannot. */
  get failure(): unknown {
    return this.claimer.failure ?? this.scout.failure;
  }

  /** Whether a claim that was given up on may yet take jobs in this node's name. */
  get mayGainJobs(): boolean {
    return this.audit.doubtful;
  }

  async start(): Promise<void> {
    this.watching.wake();
    await this.scout.start();
  }

  /** While held it claims nothing, so that a test decides when jobs run. */
  hold(held: boolean): void {
    this.claimer.hold(held);
  }

  /** The lease has been renewed. */
  onBeat(): void {
    this.audit.wake();
    this.deadLetters.look();
    this.claimer.wake();
  }

  /** The lease is gone, and with it every job. */
  onEvicted(): void {
    for (const run of this.slots.held) run.lose();
    this.slots.giveBackAll();
  }

  /** Stops claiming and lets go of every job. Says whether the store has heard of it all. */
  async stop({ abortAt, abandonAt, giveUpAt }: StopTimes): Promise<boolean> {
    const { clock } = this.engine;
    const { slots, settler, runner, deadLetters } = this;
    const until = (time: number, work: Promise<unknown>) => within(clock, time - clock.elapsed(), work);
    const claimsEnded = this.claimer.stop();
    void this.scout.stop();
    slots.giveBackAll();

    const stored = async () => {
      await Promise.all([claimsEnded, slots.idle.reached()]);
      await runner.concluded.reached();
      await settler.idle.reached();
    };
    if (
      !(await until(
        abortAt,
        stored().then(() => deadLetters.idle.reached()),
      ))
    ) {
      for (const run of slots.running.all) run.abort('shutdown', new JobAbortedError('The node is shutting down'));
      await until(abandonAt, slots.idle.reached());
      for (const run of slots.running.all) runner.abandon(run);
    }

    let clean = false;
    const tidy = async () => {
      await stored();
      await this.audit.stop();
      clean = true;
    };
    await Promise.all([until(giveUpAt, tidy()), until(giveUpAt, runner.children.stop())]);
    for (const part of [this.audit, this.watching, deadLetters, ...this.gates.map((gate) => gate.circuit)])
      part.stop().catch(ignore);
    return clean;
  }

  /** Gates change by themselves with the time of day and the age of a circuit, whether or not jobs are waiting. */
  private watchGates(): number {
    const now = this.engine.store.now();
    for (const gate of this.gates) gate.isOpen(now);
    this.board.unblock();
    this.slots.resumeSoon();
    this.claimer.wake();
    return this.gates.reduce((earliest, gate) => Math.min(earliest, gate.until), Infinity) - now;
  }
}
