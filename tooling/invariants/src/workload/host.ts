import type { Recorder } from '../ledger.js';

/** What the workload needs from the process, real or simulated, that runs it. */
export interface Host {
  /** Names this life of this process. No other may have had the name. */
  readonly node: string;
  readonly record: Recorder;
  /** The time on the clock that the whole ledger shares. */
  now(): number;
  sleep(ms: number): Promise<unknown>;
  /** From 0 up to, but not including, 1. */
  random(): number;
  /** Multiplies the limits, tenants and keys, for runs of many jobs. All processes must agree. 1 by default. */
  readonly scale?: number;
  /** The longest that a handler works, in milliseconds, but for one in fifty that takes ten times as long. */
  readonly longestWork: number;
  /** Has the producers make only this kind of job wherever they would choose one. */
  readonly onlyKind?: string | undefined;
}

/** Tells a handler what to do. */
export interface Script {
  readonly ref?: string | undefined;
  /** Takes the place of `ref` in a debounced job, whose input may come from any enqueue. */
  readonly edit?: string;
  readonly work: number;
  readonly tenant: string;
  /** How many of its first attempts fail. */
  readonly failures?: number;
  readonly twist?: 'fatal' | 'snooze' | 'hang' | 'spawn' | 'hold' | undefined;
  readonly runsIfParentFails?: boolean;
}

/** The tenant whose limit operators raise, and to what. */
export const RAISED = { partition: 't0', maxConcurrent: 2 };

/** How long a tenant is paused or held, in milliseconds. */
export const HOLD = 300;

/** A whole number from 0 up to, but not including, `bound`. */
export const below = (host: Pick<Host, 'random'>, bound: number): number => Math.floor(host.random() * bound);

/** One of the choices. */
export const pick = <T>(host: Pick<Host, 'random'>, choices: readonly T[]): T => choices[below(host, choices.length)]!;
