import * as v from 'valibot';
import type { Engine } from '../engine/engine.js';
import { InvalidInputError } from '../errors.js';
import { waitTopic } from '../jobs/effects.js';
import { validateStored } from '../jobs/schema.js';
import { checkSignal, signalKey } from '../jobs/signals.js';
import { encodeValue, UnstorableValue } from '../jobs/values.js';
import type { RecordChange } from '../storage/rows.js';
import { Batcher } from '../support/batcher.js';
import { digest } from '../support/ids.js';
import { unique } from '../support/lists.js';
import { checkOptions, positiveDuration } from '../support/options.js';
import { type Mailboxes, mailboxIn, mailboxOf } from '../workflows/mailboxes.js';
import type { Enqueuer } from './enqueuer.js';

const sendOptions = v.strictObject({
  key: signalKey,
  idempotencyKey: v.optional(signalKey),
  keepFor: v.optional(positiveDuration),
  tx: v.optional(v.custom<unknown>((tx) => tx !== null, 'must be a transaction')),
});

/** A signal that has passed every check. */
interface NewSignal {
  readonly mailbox: string;
  readonly data: string;
  readonly keepFor: number;
  /** The key of the record for its idempotency key. */
  readonly once: string | undefined;
}

interface Request extends NewSignal {
  resolve(duplicate: boolean): void;
  reject(error: unknown): void;
}

/** Stores signals. Calls that arrive together share a write, and keep their order. */
export class SignalSender {
  private readonly batcher: Batcher<Request>;

  constructor(
    private readonly engine: Pick<Engine, 'store' | 'writer' | 'clock' | 'config'>,
    private readonly mailboxes: Pick<Mailboxes, 'signals' | 'sent'>,
    private readonly enqueuer: Pick<Enqueuer, 'inTurn' | 'track'>,
  ) {
    const send = (batch: readonly Request[]) =>
      this.store(batch).then(
        (duplicates) => batch.forEach((request, index) => void request.resolve(duplicates[index]!)),
        (error) => batch.forEach((request) => void request.reject(error)),
      );
    this.batcher = new Batcher(engine.clock, { size: 500, inFlight: 1, weigh: ({ data }) => data.length, send });
  }

  readonly sendSignal = (signal: unknown, data: unknown, options: unknown) =>
    this.enqueuer.track(this.send(signal, data, options));

  private async send(given: unknown, data: unknown, options: unknown = {}): Promise<{ duplicate: boolean }> {
    const { config, writer } = this.engine;
    const { name, data: schema, ...defaults } = checkSignal('sendSignal', given);
    const { key, idempotencyKey, keepFor = defaults.keepFor, tx } = checkOptions('sendSignal', sendOptions, options);
    writer.checkTransaction(tx);
    const refusal = (problem: string) => new InvalidInputError(`The data of signal ${JSON.stringify(name)} ${problem}`);
    let text: string;
    try {
      text = encodeValue(data, config);
    } catch (error) {
      throw error instanceof UnstorableValue ? refusal(error.message) : error;
    }
    const checked = schema && validateStored(schema, text, config, (why) => refusal(`is invalid: ${why}`));
    if (checked) ({ text } = checked instanceof Promise ? await checked : checked);

    const mailbox = mailboxOf(name, key);
    const signal = { mailbox, data: text, keepFor, once: idempotencyKey && digest(mailbox, idempotencyKey) };
    const duplicate =
      tx === undefined
        ? await new Promise<boolean>((resolve, reject) => this.batcher.add({ ...signal, resolve, reject }))
        : (await this.enqueuer.inTurn(tx, () => this.store([signal], tx)))[0]!;
    return { duplicate };
  }

  /** Says which were duplicates. */
  private async store(batch: readonly NewSignal[], tx?: unknown): Promise<boolean[]> {
    const { store, writer } = this.engine;
    const { signals, sent } = this.mailboxes;
    await store.ready(tx);
    const mailboxes = unique(batch.map(({ mailbox }) => mailbox));
    const onceKeys = batch.flatMap(({ once }) => once ?? []);
    const followUp = { waits: mailboxes.map((mailbox) => waitTopic('mailbox', mailbox)) };
    let tries = 0;
    return writer.untilApplied('send a signal', async () => {
      const last = await signals.under(mailboxes, { limit: 1, reverse: true, tx });
      const seen = await sent.get(onceKeys, tx);
      // A transaction's snapshot can hide a key that another has committed since it began.
      if (tx !== undefined && tries++ > 0) for (const [key, entry] of await sent.get(onceKeys)) seen.set(key, entry);
      const now = Math.floor(store.now());
      const numbers = new Map(last.map((entry) => [mailboxIn(entry), Number(entry.key.split(':')[1])]));
      const taken = new Set([...seen.values()].flatMap(({ key, dueAt }) => (dueAt > now ? key : [])));
      const records: RecordChange[] = [];
      const duplicates = batch.map(({ mailbox, data, keepFor, once }) => {
        if (once !== undefined && taken.has(once)) return true;
        // It follows the last signal whatever the senders' clocks say. The time orders it after any that it cannot see.
        const number = Math.max(now, (numbers.get(mailbox) ?? 0) + 1);
        numbers.set(mailbox, number);
        const key = `${mailbox}:${String(number).padStart(15, '0')}:${store.newId()}`;
        records.push(signals.put(key, undefined, { at: now, data }, now + keepFor));
        if (once === undefined) return false;
        taken.add(once);
        records.push(sent.put(once, seen.get(once), true, now + keepFor));
        return false;
      });
      return records.length === 0 || (await writer.commit({ records, followUp }, { tx })) ? duplicates : undefined;
    });
  }
}
