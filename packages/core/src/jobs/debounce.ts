import * as v from 'valibot';
import { type Duration, duration } from '../support/options.js';

/** How a burst of enqueues with one key becomes one job, which has the last input. */
export interface Debounce<TKey = string> {
  /** Jobs of one queue and name that have the same key replace each other, and never run at the same time. */
  readonly key: TKey;
  /** The job is due this long after the last enqueue. With 0, an enqueue replaces the input and leaves the time. */
  readonly wait: Duration;
  /** The job is due no later than this long after the first enqueue. No limit by default. */
  readonly maxWait?: Duration | undefined;
}

/** Checks a `debounce` whose key has this schema. */
export const debounceWith = <TKey extends v.GenericSchema>(key: TKey) =>
  v.strictObject({ key, wait: duration, maxWait: v.optional(duration) });

/** A new job's `debounce`, with times in milliseconds. */
export interface CheckedDebounce {
  readonly key: string;
  readonly wait: number;
  readonly maxWait?: number | undefined;
}

/** What a debounced job keeps in its meta. */
export interface Burst {
  readonly key: string;
  /** The partition in which it took its key, once an update has moved it to another. */
  readonly partition?: string | undefined;
  /** When the burst began. */
  readonly since: number;
  /** How many enqueues the job stands for. */
  readonly count: number;
  /** The jobs of its key that it was enqueued behind, because they had started. */
  readonly after?: readonly string[] | undefined;
}
