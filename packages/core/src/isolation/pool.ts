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
import { Host } from './host.js';
import { type ErrorClass, unpack } from './serialised.js';

/** How long a child may take to import its entry. */
const LOAD_TIME = 60_000;
/** How long a child is kept without work. */
const IDLE_TIME = 30_000;
/** How long an aborted handler has to tidy up before its process is killed. */
const TIDY_TIME = 500;
/** The first and the longest pause after a child has failed to load. */
const PAUSES = [500, 30_000] as const;

/** Runs isolated jobs, each child serving one job's runs in turn. */
export class ChildPool {
  private readonly hosts = new Set<Host>();
  /** Longest idle first. */
  private readonly idle = new Map<Host, Timer>();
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
    const warm = this.takeIdle(held.own.spec);
    const host = warm ?? this.launch(held.own.spec);
    let reusable = false;
    let lent = true;
    const kill = () => void (lent && host.child.kill());
    // However the call ends, as when a stopping node abandons it, the handler must not outlive it.
    call.cancelAtEnd('child', { cancel: kill });
    call.onAbort(() => {
      if (call.dropped) return;
      host.abort(call.abortReason);
      call.after('tidying', TIDY_TIME, kill);
    });
    call.onDrop(() => (held.suspension ? host.abort(call.abortReason, true) : kill()));
    call.remoteIdle = () => host.idle();
    try {
      if (!warm) await this.load(host, call, ctx);
      const reported = host.run(
        ctx,
        input,
        held.meta.version ?? 1,
        held.notes !== undefined || held.journal !== undefined,
      );
      held.permit?.start(store.time.steady());
      const report = await reported;
      reusable = !report.bloated && (!call.abortReason || held.suspension !== undefined);
      if ('thrown' in report) throw unpack(report.thrown, this.known);
      return 'lost' in report
        ? dropResult(this.engine, held, report.lost)
        : decodeValue(report.result, this.engine.config);
    } finally {
      lent = false;
      call.onAbort(undefined);
      if (reusable && !host.child.doomed) this.rest(host);
      else await host.child.kill();
    }
  }

  /** Kills every child. */
  async stop(): Promise<void> {
    await Promise.all([...this.hosts].map((host) => this.retire(host)));
  }

  private takeIdle(spec: JobSpec): Host | undefined {
    const host = [...this.idle.keys()].findLast((each) => each.spec === spec && !each.child.doomed);
    if (host) this.wake(host);
    return host;
  }

  /** While a job's children do not load, one tries after each pause, and its other runs are put off. */
  private launch(spec: JobSpec): Host {
    const { clock, config } = this.engine;
    const broken = this.broken.get(spec);
    if (broken && broken.retryAt > clock.elapsed()) throw new SnoozeError(broken.retryAt - clock.elapsed());
    if (broken) this.pause(spec, broken.failures + 1);
    const [longestIdle] = this.idle.keys();
    if (longestIdle && this.hosts.size >= config.workers) void this.retire(longestIdle);
    const host = new Host(this.engine, spec, this.known, (id, after) => void this.waits.runAgain(id, after));
    this.hosts.add(host);
    void host.child.ended.then(() => {
      this.wake(host);
      this.hosts.delete(host);
    });
    return host;
  }

  /** Loading is not the job's work, so it uses neither the job's `timeout` nor, if it fails, an attempt. */
  private async load(host: Host, call: HandlerCall, ctx: JobContext): Promise<void> {
    const { clock, events } = this.engine;
    const { spec } = host;
    call.setTimeout(undefined);
    try {
      if (!(await within(clock, LOAD_TIME, host.ready))) throw new Error(`It took more than ${LOAD_TIME} ms`);
      await host.ready;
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

  private rest(host: Host): void {
    this.idle.set(
      host,
      this.engine.clock.after(IDLE_TIME, () => this.retire(host)),
    );
  }

  private wake(host: Host): void {
    this.idle.get(host)?.cancel();
    this.idle.delete(host);
  }

  private retire(host: Host): Promise<unknown> {
    this.wake(host);
    return host.child.kill();
  }
}
