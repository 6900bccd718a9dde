import type { StandardSchemaV1 } from '@standard-schema/spec';
import * as v from 'valibot';
import { checkOptions, type Duration, label, positiveDuration } from '../support/options.js';
import { schema } from './spec.js';

/** A kind of message that jobs can wait for. */
export interface Signal<TData = unknown, TParsed = TData> {
  /** Signals are matched by it, so it must not change. */
  readonly name: string;
  /** Any Standard Schema. It is checked when the signal is sent, and again when it is received. */
  readonly data?: StandardSchemaV1<TData, TParsed> | undefined;
  /** How long one that no job has received is kept. 7 days by default. */
  readonly keepFor?: Duration | undefined;
}

/** How to send a signal. */
export interface SendSignalOptions {
  /** Names the mailbox: the `key` of the wait, which is the waiting job's id by default. */
  key: string | number;
  /** For as long as `keepFor`, a second signal with this key to the same mailbox is dropped. */
  idempotencyKey?: string | undefined;
  /** Takes the place of the signal's own `keepFor`. */
  keepFor?: Duration | undefined;
  /** Your open transaction: the signal is sent if and when that commits. */
  tx?: object | undefined;
}

/** Stores a signal for the one wait that will receive it. `duplicate` says that its `idempotencyKey` was used before. */
export type SendSignal = <TData = unknown>(
  signal: Signal<TData, unknown> | string,
  data: NoInfer<TData>,
  options: SendSignalOptions,
) => Promise<{ readonly duplicate: boolean }>;

const KEY_LENGTH = 2000;

/** A mailbox's key, or an idempotency key. A number names the same mailbox as its text. */
export const signalKey = v.pipe(
  v.custom<string | number>(
    (key) => Number.isFinite(key) || (typeof key === 'string' && key.length > 0 && key.length <= KEY_LENGTH),
    `must be a number, or text of 1 to ${KEY_LENGTH} characters`,
  ),
  v.transform(String),
);

const definition = v.strictObject({
  name: label(200),
  data: v.optional(schema),
  keepFor: v.optional(positiveDuration, '7d'),
});

/** Checks a signal, or a signal's name. */
export const checkSignal = (where: string, signal: unknown) =>
  checkOptions(`${where}: signal`, definition, typeof signal === 'string' ? { name: signal } : signal);

/** Defines a signal, and refuses a bad definition at once. The type of its data is inferred from its schema. */
export function defineSignal<TData = unknown, TParsed = TData>(signal: Signal<TData, TParsed>): Signal<TData, TParsed> {
  checkOptions('defineSignal', definition, signal);
  return signal;
}
