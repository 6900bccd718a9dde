import type { Engine } from '../engine/engine.js';
import { NexJobError } from '../errors.js';
import type { JobContext } from '../jobs/definition.js';
import { messageOf } from '../jobs/failure.js';
import type { JobSpec } from '../jobs/spec.js';
import { SnoozeError } from '../jobs/steering.js';
import { decodeValue } from '../jobs/values.js';
import type { HandlerCall } from '../running/handler-call.js';
import type { HeldJob } from '../running/held-job.js';
import { dropResult } from '../running/outcome.js';
import type { WaitStore } from '../running/wait-store.js';
import { backoff, type Timer, within } from '../support/clock.js';
import { ChildConnection } from './child-connection.js';
import { type ErrorClass, unpack } from './serialised.js';

/** How long a child may take to import its entry. */
const LOAD_TIME = 60_000;
/** How long a child is kept without work. */
const IDLE_TIME = 30_000;
/** How long an aborted handler has to tidy up before its process is killed. */
const CLEAN_UP_TIME = 500;
/** The first and the longest pause after a child has failed to load. */
const PAUSES = [500, 30_000] as const;

/** Runs isolated jobs, each child serving one job's runs in turn. */
export class ChildPool {
  private readonly connections = new Set<ChildConnection>();
  /** Longest idle first. */
  private readonly idle = new Map<ChildConnection, Timer>();
  /** The jobs whose last child did not load, and the `elapsed` time at which one more may try. */
  private readonly broken = new Map<JobSpec, { failures: number; retryAt: number }>();
  private readonly known: ErrorClass[];

  constructor(
    private readonly engine: Pick<Engine, 'clock' | 'config' | 'store' | 'events' | 'logger'>,
    private readonly waits: Pick<WaitStore, 'runAgain'>,
  ) {
    const matchers = [...engine.config.queueOptions.values()].flatMap((own) => own.circuitBreaker?.breakOn ?? []);
    this.known = matchers.filter((matcher) => matcher.prototype instanceof Error);
  }

  /** Stands in for the job's `execute`. `input` is the stored text. */
  async call(held: HeldJob, call: HandlerCall, input: string, ctx: JobContext): Promise<unknown> {
    const { store } = this.engine;
    const reused = this.takeIdle(held.own.spec);
    const connection = reused ?? this.launch(held.own.spec);
    let reusable = false;
    let inUse = true;
    const kill = () => void (inUse && connection.child.kill());
    // However the call ends, as when a stopping node abandons it, the handler must not outlive it.
    call.cancelAtEnd('child', { cancel: kill });
    call.onAbort(() => {
      if (call.dropped) return;
      connection.abort(call.abortReason);
      call.after('tidying', CLEAN_UP_TIME, kill);
    });
    call.onDrop(() => (held.suspension ? connection.abort(call.abortReason, true) : kill()));
    call.remoteIdle = () => connection.idle();
    try {
      if (!reused) await this.load(connection, call, ctx);
      const reported = connection.run(
        ctx,
        input,
        held.meta.version ?? 1,
        held.notes !== undefined || held.journal !== undefined,
      );
      held.permit?.start(store.time.steady());
      const report = await reported;
      reusable = !report.usesTooMuchMemory && (!call.abortReason || held.suspension !== undefined);
      if ('thrown' in report) throw unpack(report.thrown, this.known);
      return 'lost' in report
        ? dropResult(this.engine, held, report.lost)
        : decodeValue(report.result, this.engine.config);
    } finally {
      inUse = false;
      call.onAbort(undefined);
      if (reusable && !connection.child.isEnding) this.markIdle(connection);
      else await connection.child.kill();
    }
  }

  /** Kills every child. */
  async stop(): Promise<void> {
    await Promise.all([...this.connections].map((connection) => this.retire(connection)));
  }

  private takeIdle(spec: JobSpec): ChildConnection | undefined {
    const connection = [...this.idle.keys()].findLast((each) => each.spec === spec && !each.child.isEnding);
    if (connection) this.unmarkIdle(connection);
    return connection;
  }

  /** While a job's children do not load, one tries after each pause, and its other runs are put off. */
  private launch(spec: JobSpec): ChildConnection {
    const { clock, config } = this.engine;
    const broken = this.broken.get(spec);
    if (broken && broken.retryAt > clock.elapsed()) throw new SnoozeError(broken.retryAt - clock.elapsed());
    if (broken) this.pause(spec, broken.failures + 1);
    const [longestIdle] = this.idle.keys();
    if (longestIdle && this.connections.size >= config.workers) void this.retire(longestIdle);
    const connection = new ChildConnection(
      this.engine,
      spec,
      this.known,
      (id, after) => void this.waits.runAgain(id, after),
    );
    this.connections.add(connection);
    void connection.child.ended.then(() => {
      this.unmarkIdle(connection);
      this.connections.delete(connection);
    });
    return connection;
  }

  /** Loading is not the job's work, so it uses neither the job's `timeout` nor, if it fails, an attempt. */
  private async load(connection: ChildConnection, call: HandlerCall, ctx: JobContext): Promise<void> {
    const { clock, events } = this.engine;
    const { spec } = connection;
    call.setTimeout(undefined);
    try {
      if (!(await within(clock, LOAD_TIME, connection.ready))) throw new Error(`It took more than ${LOAD_TIME} ms`);
      await connection.ready;
    } catch (cause) {
      if (call.abortReason) throw call.abortReason;
      const what = `Job ${JSON.stringify(spec.name)} could not be loaded from ${spec.isolation!.entry}`;
      const error = new NexJobError(`${what}, and will be tried again: ${messageOf(cause)}`);
      ctx.logger.error('%s', error.message);
      events.emit('error', error);
      throw new SnoozeError(this.pause(spec, this.broken.get(spec)?.failures ?? 0));
    }
    this.broken.delete(spec);
    if (call.abortReason) throw call.abortReason;
    call.setTimeout(spec.timeout);
  }

  private pause(spec: JobSpec, failures: number): number {
    const { clock } = this.engine;
    const ms = backoff(clock, failures, ...PAUSES);
    this.broken.set(spec, { failures, retryAt: clock.elapsed() + ms });
    return ms;
  }

  private markIdle(connection: ChildConnection): void {
    this.idle.set(
      connection,
      this.engine.clock.after(IDLE_TIME, () => this.retire(connection)),
    );
  }

  private unmarkIdle(connection: ChildConnection): void {
    this.idle.get(connection)?.cancel();
    this.idle.delete(connection);
  }

  private retire(connection: ChildConnection): Promise<unknown> {
    this.unmarkIdle(connection);
    return connection.child.kill();
  }
}
