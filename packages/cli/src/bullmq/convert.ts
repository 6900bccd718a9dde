// What BullMQ's jobs and schedulers become. Each function throws the reason why one cannot be carried.
import type { ImportedJob, Priority, RecurringOptions } from '@nexjob/core';
import { parseJson } from '../input/json.js';
import type { BullJob, BullScheduler, Fields } from './source.js';

const NORMAL = 50;
/** How many priorities are less urgent than `normal`. */
const LEVELS = 49;

/** Gives NexJob's priority for one of BullMQ's. */
export type PriorityScale = (priority: number) => Priority;

/** In BullMQ a job without a priority runs before all that have one. So those stay `normal`, and the rest follow by rank. */
export function priorityScale(inUse: readonly number[]): PriorityScale {
  const sorted = [...new Set(inUse)].filter((priority) => priority > 0).sort((a, b) => a - b);
  const step = Math.min(1, LEVELS / sorted.length);
  const levels = new Map(sorted.map((priority, rank) => [priority, NORMAL + 1 + Math.floor(rank * step)]));
  return (priority) => levels.get(priority) ?? 'normal';
}

export const optionsOf = ({ opts = '{}' }: Fields): { attempts?: number; priority?: number } => JSON.parse(opts);

function errorOf({ failedReason = 'It failed in BullMQ', stacktrace = '[]' }: Fields): Error {
  return Object.assign(new Error(failedReason), { stack: JSON.parse(stacktrace).at(-1) ?? '' });
}

export function jobFrom(
  queue: string,
  { id, set, fields, dueAt, hadChildren }: BullJob,
  scale: PriorityScale,
): ImportedJob {
  if (set === 'waiting-children' || hadChildren || fields.parentKey) throw new Error('It is part of a flow');
  if (set === 'active') throw new Error('It is active. Let a BullMQ worker finish it');
  if (fields.name === undefined) throw new Error('Its data is gone');
  return {
    job: fields.name,
    input: parseJson(fields.data ?? '{}'),
    queue,
    // BullMQ uses an id again once its job is gone.
    idempotencyKey: `bullmq:${id}:${fields.timestamp}`,
    priority: scale(Number(fields.priority)),
    runAt: dueAt,
    // BullMQ stores 0 for a job that was given no attempts, which leaves them to its definition here.
    maxAttempts: optionsOf(fields).attempts || undefined,
    // The field had the longer name before version 5.
    attempts: Number(fields.atm ?? fields.attemptsMade ?? 0),
    error: set === 'failed' ? errorOf(fields) : undefined,
  };
}

export function scheduleFrom({ queue, nextAt, fields }: BullScheduler, scale: PriorityScale): RecurringOptions<string> {
  const { name, pattern, every, tz, startDate, endDate, limit, data = '{}' } = fields;
  if (name === undefined) throw new Error('It is a repeatable job of the kind that came before job schedulers');
  if (limit !== undefined) throw new Error('It has a "limit" of runs');
  const { attempts, priority = 0 } = optionsOf(fields);
  const timeOf = (text: string | undefined) => (text === undefined ? undefined : Number(text) || text);
  return {
    job: name,
    input: parseJson(data),
    queue,
    priority: scale(priority),
    maxAttempts: attempts || undefined,
    endAt: timeOf(endDate),
    // An interval counts from its next run, so that it keeps its rhythm.
    ...(pattern
      ? { cron: pattern, timeZone: tz, startAt: timeOf(startDate) }
      : { every: Number(every), startAt: nextAt }),
  };
}
