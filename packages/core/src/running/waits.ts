import * as v from 'valibot';
import type { Engine } from '../engine/engine.js';
import { END_OF_TIME } from '../engine/records.js';
import type { StoredStep } from '../jobs/notes.js';
import { validate } from '../jobs/schema.js';
import { checkSignal, signalKey } from '../jobs/signals.js';
import { NonRetryableError } from '../jobs/steering.js';
import { checkDecoded } from '../jobs/stored-text.js';
import { decodeValue, encodeAgain } from '../jobs/values.js';
import type { Logger } from '../support/logger.js';
import { checkOptions, duration } from '../support/options.js';
import { mailboxOf } from '../workflows/mailboxes.js';
import { Contender } from './contender.js';
import type { DurableRun } from './durable-run.js';
import { enclosingStep } from './history.js';
import type { Arrival } from './open-waits.js';
import { stepName } from './steps.js';
import type { WaitStore } from './wait-store.js';

const signalOptions = v.strictObject({ key: v.optional(signalKey), timeout: v.optional(duration) });

/** Checks the name of a wait, and that it is not inside a step, whose work would be done again after it. */
export function checkWait(call: string, name: unknown): string {
  if (enclosingStep()) throw new NonRetryableError(`ctx.${call} cannot be called inside ctx.step`);
  return checkOptions(`ctx.${call}: name`, stepName, name);
}

/** Checks a call of `ctx.sleep`. */
export const checkSleep = (name: unknown, length: unknown): [name: string, ms: number] => [
  checkWait('sleep', name),
  checkOptions('ctx.sleep: duration', duration, length),
];

/** Checks a call of `ctx.waitForSignal`. */
export const checkSignalWait = (name: unknown, signal: unknown, options: unknown = {}) => ({
  name: checkWait('waitForSignal', name),
  signal: checkSignal('ctx.waitForSignal', signal),
  options: checkOptions('ctx.waitForSignal', signalOptions, options),
});

type SignalWaitArguments = [name: unknown, signal: unknown, options: unknown];

/** A run's waits for a time and for signals. One that an earlier run began goes on as it was begun. */
export class Waits {
  constructor(
    private readonly engine: Pick<Engine, 'store' | 'writer' | 'config'>,
    private readonly store: WaitStore,
    private readonly run: DurableRun,
    private readonly job: { readonly id: string; readonly logger: Logger },
  ) {}

  async sleep(given: unknown, length: unknown): Promise<void> {
    const [name, ms] = checkSleep(given, length);
    await this.run.perform(name, 'sleep', (operation) => {
      const { head, begun } = operation;
      return this.run.wait({ operation, entry: begun ?? { ...head, ...this.opening(ms) }, resumed: Boolean(begun) });
    });
  }

  waitForSignal(...given: SignalWaitArguments): Promise<{ data: unknown } | undefined> {
    const received = this.receive(given, () => wait.lost);
    const wait: Contender<Awaited<typeof received>> = new Contender(received, this.run.changed);
    return wait;
  }

  private async receive(given: SignalWaitArguments, hasLost: () => boolean): Promise<{ data: unknown } | undefined> {
    const { name, signal, options } = checkSignalWait(...given);
    const { result } = await this.run.perform(name, 'signal', (operation) => {
      const { head, begun } = operation;
      const { key = this.job.id, timeout } = options;
      const entry = begun ?? { ...head, ...this.opening(timeout), signal: { name: signal.name, key } };
      const mailbox = mailboxOf(entry.signal!.name, entry.signal!.key);
      const look = () => this.nextSignal(mailbox, entry, signal.data);
      return this.run.wait({ operation, entry, resumed: Boolean(begun), mailbox, look, hasLost });
    });
    return result === undefined ? undefined : { data: decodeValue(result, this.engine.config) };
  }

  private opening(ms: number | undefined) {
    const now = this.engine.store.now();
    return { at: Math.floor(now), open: true, wakesAt: ms === undefined ? undefined : Math.ceil(now + ms) } as const;
  }

  /** Finds the signal that ends a wait. Any before it that had expired or that fail the schema are deleted. */
  private async nextSignal(
    mailbox: string,
    { at: since, wakesAt = END_OF_TIME, signal: about }: StoredStep,
    schema: ReturnType<typeof checkSignal>['data'],
  ): Promise<Arrival | undefined> {
    const { config, writer } = this.engine;
    for (;;) {
      const [signal] = await this.store.firstSignal(mailbox);
      if (!signal || signal.value.at > wakesAt) return undefined;
      const { at, data } = signal.value;
      const records = [this.store.mailboxes.signals.delete(signal)];
      if (signal.dueAt > since) {
        checkDecoded(data);
        const value = decodeValue(data, config);
        const invalid = new Error();
        try {
          const parsed =
            schema && (await validate(schema, value, (why) => Object.assign(invalid, { message: why }), true));
          return {
            at: Math.max(at, since),
            fields: { result: parsed ? encodeAgain(parsed.value, config) : data },
            records,
          };
        } catch (error) {
          if (error !== invalid) throw error;
          this.job.logger.error(`A signal "${about!.name}" was dropped, since its data is invalid: ${invalid.message}`);
        }
      }
      await writer.commit({ records });
    }
  }
}
