import { AsyncLocalStorage } from 'node:async_hooks';
import type { Engine } from '../engine/engine.js';
import { NOTE, type StoredStep } from '../jobs/notes.js';
import { currentJob } from '../jobs/scope.js';
import { NonRetryableError, SnoozeError } from '../jobs/steering.js';
import type { ValueRules } from '../jobs/value-types.js';
import { decodeValue, encodeValue, OversizedValue, UnstorableValue } from '../jobs/values.js';
import { nextTurn } from '../support/clock.js';
import { digest } from '../support/ids.js';
import { callback, checkOptions, duration, label } from '../support/options.js';
import { isNews, whyLost } from './dropped.js';
import type { HandlerCall } from './handler-call.js';
import type { HeldJob } from './held-job.js';
import type { Journal } from './journal.js';

const stepName = label(200);
const insideStep = new AsyncLocalStorage<string>();

/** The id of the step whose work led to this call, if any. */
export const enclosingStep = (): string | undefined => insideStep.getStore();

/** The stored text of a checkpoint. Trying again would only make the same value. */
export function encodeState(what: string, value: unknown, rules: ValueRules): string {
  try {
    return encodeValue(value, rules);
  } catch (error) {
    throw error instanceof UnstorableValue ? new NonRetryableError(`${what} ${error.message}`) : error;
  }
}

/** Checks the arguments of `ctx.step`, and gives the name. */
export function checkStepName(name: unknown, work: unknown): string {
  const checked = checkOptions('ctx.step: name', stepName, name);
  checkOptions('ctx.step: work', callback(), work);
  return checked;
}

/** Checks a call of `ctx.sleep`. */
export function checkSleep(name: unknown, length: unknown): [name: string, ms: number] {
  if (enclosingStep()) throw new NonRetryableError('ctx.sleep cannot be called inside ctx.step');
  return [checkOptions('ctx.sleep: name', stepName, name), checkOptions('ctx.sleep: duration', duration, length)];
}

/** Does a step's work, and gives the text to store. A result that is not data is dropped, since the work is done. */
export async function performStep(name: string, id: string, work: () => unknown, rules: ValueRules): Promise<string> {
  const value = await insideStep.run(id, work);
  try {
    return encodeValue(value, rules);
  } catch (error) {
    if (error instanceof OversizedValue) throw new NonRetryableError(`The result of step "${name}" ${error.message}`);
    const job = currentJob();
    const reason = whyLost(error);
    if (job && isNews(rules, 'step', job.name, reason)) {
      job.logger.warn(`Step "${name}" is done, but its result is not kept: ${reason}`);
    }
    return '';
  }
}

/** A run's durable steps. A name that comes up again, as in a loop, is a new step each time. */
export class Steps {
  private readonly uses = new Map<string, number>();
  private readonly running = new Set<Promise<unknown>>();
  private count = 0;
  /** The sleeps that this run has begun side by side. The job is suspended until the last of them ends. */
  private readonly sleeps = { until: 0, notes: {} as Record<string, string> };

  constructor(
    private readonly engine: Pick<Engine, 'store' | 'clock' | 'config'>,
    private readonly held: HeldJob,
    private readonly call: HandlerCall,
    private readonly journal: Journal,
  ) {}

  async step(given: unknown, work: () => unknown): Promise<unknown> {
    const name = checkStepName(given, work);
    const { note, stored, describe } = this.next(name);
    if (stored) return decodeValue(stored.result ?? '', this.engine.config);
    const running = (async () => {
      const result = await performStep(name, note, work, this.engine.config);
      await this.journal.save(note, { ...describe(), result });
      // A replay will give the stored form, so this run gives it too.
      return decodeValue(result, this.engine.config);
    })();
    this.running.add(running);
    return running.finally(() => this.running.delete(running));
  }

  async sleep(given: unknown, length: unknown): Promise<void> {
    const [name, ms] = checkSleep(given, length);
    const { note, stored, describe } = this.next(name);
    // A sleep is stored with the move that schedules the job, so running again means that it is over or was cut short.
    if (stored) return;
    const { store, clock } = this.engine;
    const wakesAt = Math.ceil(store.now() + ms);
    this.sleeps.until = Math.max(this.sleeps.until, wakesAt);
    this.sleeps.notes[note] = JSON.stringify({ ...describe(), wakesAt });
    // Steps that are running finish first, or their work would be done again. One that fails may end the run.
    do {
      await Promise.allSettled(this.running);
      await nextTurn(clock);
    } while (this.running.size > 0);
    if (!this.call.ended) this.held.suspension = this.sleeps;
    // This unwinds the handler. Catching it changes nothing: the run ends in a sleep all the same.
    throw new SnoozeError(ms);
  }

  private next(name: string) {
    if (this.call.abortReason) throw this.call.abortReason;
    if (this.held.suspension) throw new SnoozeError(0);
    // A stored step's work is skipped, so the steps inside it must not count among those outside.
    const path = digest(enclosingStep() ?? '', name);
    const use = (this.uses.get(path) ?? 0) + 1;
    this.uses.set(path, use);
    const note = NOTE.step + digest(path, use);
    const number = ++this.count;
    const describe = (): StoredStep => ({ name, number, at: Math.floor(this.engine.store.now()) });
    return { note, stored: this.journal.read<StoredStep>(note), describe };
  }
}
