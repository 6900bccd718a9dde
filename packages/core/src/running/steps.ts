import * as v from 'valibot';
import type { Engine } from '../engine/engine.js';
import { JobTimeoutError } from '../errors.js';
import { detailsOf, rebuildError, toError } from '../jobs/failure.js';
import type { StoredStep } from '../jobs/notes.js';
import { currentJob } from '../jobs/scope.js';
import { retry } from '../jobs/spec.js';
import { NonRetryableError, RetryAfterError, SnoozeError } from '../jobs/steering.js';
import type { ValueRules } from '../jobs/value-types.js';
import { decodeValue, encodeValue, OversizedValue, UnstorableValue } from '../jobs/values.js';
import type { StepContext } from '../jobs/wait-types.js';
import { onAbort } from '../support/async.js';
import type { Timer } from '../support/clock.js';
import { callback, checkOptions, label, positiveDuration } from '../support/options.js';
import { isNews, whyLost } from './dropped.js';
import type { DurableRun } from './durable-run.js';
import type { HeldJob } from './held-job.js';
import { insideStep } from './history.js';
import type { Journal } from './journal.js';
import { retryDelay } from './retry-delay.js';
import type { Operation } from './sequencer.js';

export const stepName = label(200);

const stepOptions = v.optional(v.strictObject({ retry: v.optional(retry), timeout: v.optional(positiveDuration) }));
type CheckedOptions = NonNullable<v.InferOutput<typeof stepOptions>>;

/** The `code` of the error for a result that is too large. It is stored, and crosses from an isolated job. */
const TOO_LARGE = 'STEP_RESULT_TOO_LARGE';

const tooLarge = (message: string) => Object.assign(new NonRetryableError(message), { code: TOO_LARGE });

/** A step's work. It is given an argument only if the step has options. */
export type Work = (...step: [StepContext] | []) => unknown;

/** The stored text of a checkpoint. Trying again would only make the same value. */
export function encodeState(what: string, value: unknown, rules: ValueRules): string {
  try {
    return encodeValue(value, rules);
  } catch (error) {
    throw error instanceof UnstorableValue ? new NonRetryableError(`${what} ${error.message}`) : error;
  }
}

/** Checks the arguments of `ctx.step`. */
export function checkStep(name: unknown, work: unknown, options: unknown) {
  return {
    name: checkOptions('ctx.step: name', stepName, name),
    work: checkOptions('ctx.step: work', callback<Work>(), work),
    options: options === undefined ? undefined : checkOptions('ctx.step', stepOptions, options),
  };
}

/** Does a step's work, and gives the text to store. A result that is not data is dropped, since the work is done. */
export async function performStep(name: string, id: string, work: () => unknown, rules: ValueRules): Promise<string> {
  const value = await insideStep.run(id, work);
  try {
    return encodeValue(value, rules);
  } catch (error) {
    if (error instanceof OversizedValue) throw tooLarge(`The result of step "${name}" ${error.message}`);
    const job = currentJob();
    const reason = whyLost(error);
    if (job && isNews(rules, 'step', job.name, reason)) {
      job.logger.warn(`Step "${name}" is done, but its result is not kept: ${reason}`);
    }
    return '';
  }
}

/** A run's durable steps. */
export class Steps {
  constructor(
    private readonly engine: Pick<Engine, 'store' | 'clock' | 'config' | 'logger'>,
    private readonly run: DurableRun,
    private readonly held: HeldJob,
    private readonly journal: Journal,
  ) {}

  async step(...given: [name: unknown, work: unknown, options: unknown]): Promise<unknown> {
    const { name, work, options } = checkStep(...given);
    const { result = '', error } = await this.run.perform(name, 'step', (step) => this.perform(step, work, options));
    // A replay will give the stored form, so this run gives it too.
    if (error?.code === TOO_LARGE) throw tooLarge(error.message);
    if (error) throw this.held.replays(rebuildError(error));
    return decodeValue(result, this.engine.config);
  }

  /** Tries a step until it has an outcome. Between tries it waits, which suspends the job if nothing else is at work. */
  private async perform(step: Operation, work: Work, options: CheckedOptions | undefined): Promise<StoredStep> {
    const { begun } = step;
    if (begun?.open && begun.failedAfter !== undefined) this.warnIfUndone(begun.name, begun.failedAfter);
    let entry = options?.retry && begun?.wakesAt && begun.retries === this.held.meta.retries ? begun : undefined;
    do {
      if (entry) await this.run.wait({ entry, resumed: entry === begun });
      const tries = (entry?.tries ?? 0) + 1;
      entry = await this.run.sequencer.whileBusy(() => this.attempt(step, work, options, tries));
    } while (entry.open);
    return entry;
  }

  /** A `catch` that undoes earlier steps cannot be told from one that only reports the failure and wants another attempt. */
  private warnIfUndone(name: string, failedAfter: number): void {
    const { job, meta } = this.held;
    // In a job that has never failed, the handler caught the error and went on.
    if (job.attempts === 1 && !meta.retries) return;
    const later = this.run.sequencer.history.firstDoneAfter(failedAfter);
    if (!later) return;
    currentJob()?.logger.warn(
      `Step "${name}" threw and now runs again, although "${later.name}" was done after its failure and stays done. ` +
        `If that undid earlier steps, give "${name}" its own "retry", so that only its final failure is caught.`,
    );
  }

  private async attempt(step: Operation, work: Work, options: CheckedOptions | undefined, tries: number) {
    const { store, config } = this.engine;
    const { sequencer } = this.run;
    const { note, head } = step;
    const startedAt = Math.floor(store.now());
    let outcome: Partial<StoredStep>;
    try {
      const task = options ? () => this.withSignal(head.name, work, tries, options.timeout) : work;
      outcome = { result: await performStep(head.name, note, task, config), tries: tries > 1 ? tries : undefined };
    } catch (thrown) {
      if (this.held.call!.abortReason || thrown instanceof SnoozeError) throw thrown;
      const error = toError(thrown);
      const details = detailsOf(error);
      outcome = { error: details, tries, retries: this.held.meta.retries, failedAfter: sequencer.history.last };
      if (options?.retry) outcome = { ...outcome, ...this.nextTry(error, options.retry, tries) };
      // A result that is too large is a final failure, since the work is done. After any other, the step runs again.
      else if (details.code !== TOO_LARGE) {
        this.journal.put(note, JSON.stringify({ ...head, ...outcome, at: Math.floor(store.now()), open: true }));
        throw thrown;
      }
    }
    const order = outcome.open ? undefined : sequencer.orderOf(step);
    const entry = { ...head, ...outcome, startedAt, at: Math.floor(store.now()), order };
    const saved = this.journal.save(note, entry);
    await (outcome.open ? saved : sequencer.whileStoring(order, saved));
    return entry;
  }

  /** What keeps a failed step open for another try, if it has one left. */
  private nextTry(error: Error, retry: NonNullable<CheckedOptions['retry']>, tries: number): Partial<StoredStep> {
    const { engine, held } = this;
    if (error instanceof NonRetryableError || tries >= (retry.maxAttempts ?? engine.config.maxAttempts)) return {};
    const delay = error instanceof RetryAfterError ? error.delay : retryDelay(engine, held, error, retry, tries);
    return { open: true, failedAfter: undefined, wakesAt: Math.ceil(engine.store.now() + delay) };
  }

  /** Work that outlasts its timeout is left running, with its signal aborted. */
  private async withSignal(name: string, work: Work, attempt: number, timeout: number | undefined): Promise<unknown> {
    const controller = new AbortController();
    const { signal } = this.held.call!;
    const stopListening = onAbort(signal, () => controller.abort(signal.reason));
    let timer: Timer | undefined;
    try {
      return await new Promise((resolve, reject) => {
        const expire = () => {
          const error = new JobTimeoutError(`Step "${name}" timed out after ${timeout} ms`);
          reject(error);
          controller.abort(error);
        };
        timer = timeout === undefined ? undefined : this.engine.clock.after(timeout, expire);
        Promise.resolve(work({ attempt, signal: controller.signal })).then(resolve, reject);
      });
    } finally {
      timer?.cancel();
      stopListening();
    }
  }
}
