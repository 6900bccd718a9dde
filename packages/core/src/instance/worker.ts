import { Claimer } from '../claiming/claimer.js';
import { Costs } from '../claiming/costs.js';
import { LaneWatcher } from '../claiming/lane-watcher.js';
import { PrefetchEstimator } from '../claiming/prefetch.js';
import { ReadyLanes } from '../claiming/ready-lanes.js';
import { ClaimReconciler } from '../claiming/reconciler.js';
import { Responder } from '../claiming/responder.js';
import { StallWatcher } from '../claiming/stalls.js';
import { TakeBuilder } from '../claiming/takes.js';
import { WorkerLoans } from '../claiming/worker-loans.js';
import { WorkerPool } from '../claiming/worker-pool.js';
import type { Heartbeat } from '../cluster/heartbeat.js';
import type { Nodes } from '../cluster/nodes.js';
import type { Peers } from '../cluster/peers.js';
import type { Poller } from '../cluster/poller.js';
import type { Settings } from '../cluster/settings.js';
import type { Tenants } from '../cluster/tenants.js';
import type { Engine } from '../engine/engine.js';
import type { Enqueuer } from '../enqueue/enqueuer.js';
import { JobAbortedError } from '../errors.js';
import { ChildPool } from '../isolation/pool.js';
import type { Middleware } from '../jobs/definition.js';
import { QueueAdmission } from '../limits/queue-admission.js';
import { TenantGates } from '../limits/tenant-gates.js';
import type { Throttles } from '../limits/throttles.js';
import type { ContextServices } from '../running/context.js';
import { DeadLetters } from '../running/dead-letters.js';
import { Loader } from '../running/loader.js';
import { Runner } from '../running/runner.js';
import { Settler } from '../running/settler.js';
import { WaitStore } from '../running/wait-store.js';
import type { StoredJob } from '../storage/rows.js';
import { type Condition, ignore } from '../support/async.js';
import { endsBy } from '../support/clock.js';
import { Loop } from '../support/loop.js';
import { LineHandover } from '../workflows/line-handover.js';
import type { OrderedPartitions } from '../workflows/ordered-partitions.js';
import type { WaitReviews } from '../workflows/wait-reviews.js';
import { monitorUncaughtErrors } from './uncaught.js';

/** How many stuck jobs are reported. Every heartbeat carries the list. */
const MOST_STUCK = 10;

export interface WorkerParts {
  readonly heartbeat: Heartbeat;
  readonly nodes: Nodes;
  readonly settings: Settings;
  readonly peers: Peers;
  readonly poller: Poller;
  readonly throttles: Throttles;
  readonly tenants: Tenants;
  readonly enqueuer: Enqueuer;
  readonly waits: WaitReviews;
  readonly retryJobs: ContextServices['retryJobs'];
  readonly lines: OrderedPartitions;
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

/** Wires, starts and stops the parts that claim and run the jobs of some queues. */
export class Worker {
  readonly stalls: StallWatcher;
  private readonly admissions: QueueAdmission[];
  private readonly admissionLoop: Loop;
  private readonly lanes: ReadyLanes;
  private readonly gates: TenantGates;
  private readonly watcher: LaneWatcher;
  private readonly responder: Responder;
  private readonly claimer: Claimer;
  private readonly pool: WorkerPool;
  private readonly runner: Runner;
  private readonly children: ChildPool;
  private readonly settler: Settler;
  private readonly reconciler: ClaimReconciler;
  private readonly deadLetters: DeadLetters;

  constructor(
    private readonly engine: Engine,
    queues: readonly string[],
    {
      heartbeat: lease,
      nodes,
      settings,
      peers,
      poller,
      throttles,
      tenants,
      enqueuer,
      lines,
      middleware,
      ...parts
    }: WorkerParts,
  ) {
    const onRoom = () => this.claimer.wake();
    const nodeId = () => lease.id;
    this.admissionLoop = new Loop(engine, 'following the queues', async () => this.updateAdmissions());
    const onChange = () => this.admissionLoop.wake();
    this.admissions = queues.map((queue) => new QueueAdmission(engine, settings, throttles, queue, onChange));

    const settler = new Settler(engine, new LineHandover(engine, lines), lines.holds, onRoom);
    const deadLetters = new DeadLetters(engine, nodes, nodeId, new Set(queues));
    const loader = new Loader(engine);
    const waits = new WaitStore(engine, parts.waits, loader);
    const isolation = new ChildPool(engine, waits);
    const { retryJobs } = parts;
    const onLoan = () => {
      this.pool.resumeSoon();
      onRoom();
    };
    const loans = new WorkerLoans(engine, { throttles, settings, onChange: onLoan });
    const runner = new Runner(
      { loans, engine, settler, enqueuer, loader, middleware, lease, isolation, waits, retryJobs },
      deadLetters,
    );

    const lanes = new ReadyLanes(engine, this.admissions, () => {
      this.stalls.onReady();
      onRoom();
    });
    const gates = new TenantGates(engine, settings, tenants, throttles, (partition) => lanes.unblock(partition));
    const costs = new Costs(engine, lanes, settler);
    const takes = new TakeBuilder(engine, lanes, throttles, tenants, gates, costs, onRoom);
    const prefetch = new PrefetchEstimator();
    const { suspects } = takes;
    const workersFor = (name: string) => this.admissions.find(({ queue }) => queue === name)!.workers;
    const pool = new WorkerPool(engine, {
      loans,
      workersFor,
      settings,
      lease,
      runner,
      settler,
      throttles,
      gates,
      prefetch,
      suspects,
      onRoom,
    });
    const unsettled = () => [...[...runner.finishing].map(({ job }) => job), ...settler.jobs];
    const reconciler = new ClaimReconciler(engine, { nodeId, active: () => pool.held, unsettled });
    const responder = new Responder(engine, {
      peers,
      lanes,
      hasFreeWorker: () => pool.spare > 0,
      throttles,
    });
    this.responder = responder;
    this.watcher = new LaneWatcher(engine, poller, queues, peers, responder);
    this.claimer = new Claimer(engine, {
      lease,
      settings,
      lanes,
      responder,
      takes,
      costs,
      prefetch,
      pool,
      settler,
      reconciler,
    });
    this.stalls = new StallWatcher(engine, { admissions: this.admissions, settings, pool, lanes });
    this.lanes = lanes;
    this.gates = gates;
    this.pool = pool;
    this.runner = runner;
    this.children = isolation;
    this.settler = settler;
    this.reconciler = reconciler;
    this.deadLetters = deadLetters;

    engine.notifications.on('revoked', (details) => (!details || details[0] === lease.id) && reconciler.wake());
    engine.notifications.on('followed', (details) => {
      if (details) pool.held.find(({ job }) => job.id === details[0])?.changeMeta({ followed: true });
    });
  }

  /** The jobs that have a worker now. */
  get running(): StoredJob[] {
    return this.pool.working.map(({ job }) => job);
  }

  /** The ids of the latest jobs whose handlers were abandoned after their grace period, and are still running. */
  get stuck(): string[] {
    return this.runner.stuck.slice(-MOST_STUCK);
  }

  /** The id of the job that other suspects are waiting for. */
  get runningSuspect(): string | undefined {
    return this.pool.runningSuspect;
  }

  /** What keeps it from working as well as it should. */
  get problems(): string[] {
    const stuck = this.stuck.map((id) => `A run of job ${id} is stuck: it has ignored its signal`);
    return [
      ...stuck,
      ...this.stalls.problems,
      this.deadLetters.problem ?? [],
      (!this.failure && this.settler.problem) || [],
    ].flat();
  }

  /** Why it cannot find or claim jobs, if it cannot. */
  get failure(): unknown {
    return this.claimer.failure ?? this.watcher.failure;
  }

  /** Whether a claim that got no answer may yet take jobs in this node's name. */
  get mayGainJobs(): boolean {
    return this.reconciler.mayGainJobs;
  }

  /** Whether it holds a job, or has yet to store an outcome or to call a dead-letter handler. */
  get busy(): boolean {
    return this.pool.waiting.length > 0 || !this.stages.every((stage) => stage.holds());
  }

  get claiming(): boolean {
    return this.claimer.claiming;
  }

  /** Resolves once each stage of running jobs has been seen to be empty. */
  async settled(): Promise<void> {
    for (const stage of this.stages) await stage.reached();
  }

  /** Whether the store has jobs that this node could start by a time, leaving throttles aside. */
  async hasJobsBy(time: number): Promise<boolean> {
    const { store } = this.engine;
    const now = Math.floor(store.now());
    const queues = this.admissions.filter((each) => each.isOpen(now) || each.until <= time).map(({ queue }) => queue);
    if (queues.length === 0) return false;
    const { nextRunAt = Infinity } = await store.call((open) => open.promote(queues, now, 1));
    const ready = await store.call((open) => open.lanes(queues));
    const own = ready.flatMap(({ queue, lane }) => this.lanes.add(queue, lane) ?? []);
    // A drain must not end with a batch that is waiting to fill.
    for (const { gathering } of own) gathering?.flush(time);
    return own.length > 0 || nextRunAt <= time;
  }

  private get stages(): Condition[] {
    return [this.pool.idle, this.runner.noneFinishing, this.settler.idle, this.deadLetters.idle];
  }

  async start(): Promise<void> {
    monitorUncaughtErrors();
    this.admissionLoop.wake();
    await this.watcher.start();
  }

  /** While paused it claims nothing. */
  setPaused(paused: boolean): void {
    this.claimer.setPaused(paused);
  }

  /** Called when the lease has been renewed. */
  onBeat(): void {
    this.reconciler.wake();
    this.deadLetters.look();
    this.claimer.wake();
  }

  /** Called when the lease is gone, and with it every job. */
  onEvicted(): void {
    for (const held of this.pool.held) held.lose();
    this.pool.giveBackAll();
  }

  /** Stops claiming and lets go of every job. Says whether the store has heard of it all. */
  async stop({ abortAt, abandonAt, giveUpAt }: StopTimes): Promise<boolean> {
    const { clock } = this.engine;
    const { pool, settler, runner, deadLetters, reconciler } = this;
    const claimsEnded = this.claimer.stop();
    // The watcher goes on until the end, since other nodes count on this one to promote jobs and to pass them on.
    this.responder.stop();
    pool.giveBackAll();

    const allSettled = async () => {
      await Promise.all([claimsEnded, pool.idle.reached()]);
      await runner.noneFinishing.reached();
      await Promise.all([settler.idle.reached(), this.gates.idle.reached()]);
    };
    const allDone = allSettled().then(() => deadLetters.idle.reached());
    if (!(await endsBy(clock, abortAt, allDone))) {
      const reason = () => new JobAbortedError('The node is shutting down');
      for (const { call } of [...pool.running]) call!.abort('shutdown', reason());
      await endsBy(clock, abandonAt, pool.idle.reached());
      for (const { call } of [...pool.running]) call!.abandon();
    }

    let clean = false;
    const release = async () => {
      await allSettled();
      await reconciler.stop();
      clean = true;
    };
    await Promise.all([endsBy(clock, giveUpAt, release()), endsBy(clock, giveUpAt, this.children.stop())]);
    const circuits = this.admissions.map(({ circuit }) => circuit);
    for (const part of [this.watcher, this.stalls, reconciler, this.admissionLoop, deadLetters, ...circuits])
      part.stop().catch(ignore);
    return clean;
  }

  /** A queue opens and closes with the time of day and the age of its circuit, whether or not jobs are waiting. */
  private updateAdmissions(): number {
    const now = this.engine.store.now();
    for (const admission of this.admissions) admission.isOpen(now);
    this.lanes.unblock();
    this.pool.resumeSoon();
    this.claimer.wake();
    return this.admissions.reduce((earliest, { until }) => Math.min(earliest, until), Infinity) - now;
  }
}
