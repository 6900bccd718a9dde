import type { Engine } from '../engine/engine.js';
import type { JobBuilder } from '../enqueue/job-builder.js';
import { ConfigurationError } from '../errors.js';
import { ignore } from '../support/async.js';
import { checkOptions } from '../support/options.js';
import { type Registration, registrationOf, scheduleId, scheduleName } from './options.js';
import { type Definition, registered, type Schedule } from './schedule.js';
import type { ScheduleStore } from './schedule-store.js';

/** Adds, replaces and removes schedules for the application. */
export class Registrar {
  /** The names of the jobs that this instance has scheduled, which are its own even if it lacks their code. */
  private readonly scheduled = new Set<string>();

  constructor(
    private readonly engine: Pick<Engine, 'jobs'>,
    private readonly builder: JobBuilder,
    private readonly schedules: ScheduleStore,
  ) {}

  readonly recurring = async (id: unknown, options: unknown): Promise<void> =>
    this.register(registrationOf(id, options), false);

  readonly removeRecurring = async (id: unknown): Promise<boolean> => {
    let existed = false;
    await this.schedules.edit(checkOptions('removeRecurring: id', scheduleId, id), (current, now) => {
      existed = current !== undefined && current.removedAt === undefined;
      return current && { ...current, removedAt: current.removedAt ?? now };
    });
    return existed;
  };

  /** Refuses a bad job or input now, as far as that needs neither the store nor an asynchronous schema. */
  check(registration: Registration): void {
    const { job } = registration;
    if (typeof job === 'string' && !this.engine.jobs.get(job)) return;
    Promise.resolve(this.build(registration)).catch(ignore);
  }

  async register(registration: Registration, declared: boolean): Promise<void> {
    const { id, cron, timeZone, startAt, endAt, jitter, overlap, missed } = registration;
    const building = this.build(registration);
    // Waiting only if it must keeps a call in its place before a `removeRecurring` that follows it.
    const { policy, options: checked, input, partition } = building instanceof Promise ? await building : building;
    if (policy.debounced) {
      throw new ConfigurationError(
        `${scheduleName(id)}: a job with "debounce" cannot be scheduled. Schedule one that enqueues it`,
      );
    }
    const options = { ...checked, partition: partition || undefined };
    const definition = { policy, options, input, cron, timeZone, startAt, endAt, jitter, overlap, missed, declared };
    const edit = (current: Schedule | undefined, now: number) => {
      if (current && current.removedAt === undefined) this.checkOwner(current, definition);
      this.scheduled.add(policy.name);
      return registered(id, current, definition, now);
    };
    await this.schedules.edit(id, edit, input.length);
  }

  private build({ id, job, input, cron, timeZone, startAt, endAt, jitter, overlap, missed, ...options }: Registration) {
    const refuse = (error: unknown): never => {
      if (error instanceof Error) error.message = `${scheduleName(id)}: ${error.message}`;
      throw error;
    };
    try {
      // The empty meta keeps the caller's trace out of jobs that are made long afterwards.
      const built = this.builder.one(job, input, options, {});
      return built instanceof Promise ? built.catch(refuse) : built;
    } catch (error) {
      return refuse(error);
    }
  }

  private checkOwner({ id, definition, dropped }: Schedule, { policy }: Definition): void {
    const { name } = definition.policy;
    if (name === policy.name || policy.aliases.includes(name)) return;
    if (dropped || this.engine.jobs.get(name) || this.scheduled.has(name)) return;
    throw new ConfigurationError(
      `${scheduleName(id)} belongs to another service's job, ${JSON.stringify(name)}. Choose another id; ` +
        'or if that job was yours, list its name in "aliases" or call removeRecurring first.',
    );
  }
}
