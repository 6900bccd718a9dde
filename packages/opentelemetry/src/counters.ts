import type { JobEvent } from '@nexjob/core';
import type { Attributes } from '@opentelemetry/api';
import { jobAttributes } from './attributes.js';

/** The counters, by the last part of their names, with their descriptions. */
export const COUNTERS = {
  enqueued: 'Jobs enqueued, other than in a transaction',
  debounced: 'Enqueues that replaced a waiting job, other than in a transaction',
  succeeded: 'Jobs that succeeded',
  failed: 'Attempts that failed, whether or not another follows',
  expired: 'Jobs that passed their deadline',
  cancelled: 'Jobs that were cancelled',
  dead_lettered: 'Jobs that failed for good',
  rescued: 'Jobs requeued after their node was lost',
} as const;

export type CounterName = keyof typeof COUNTERS;

/** What has happened to one job name in one queue. */
export interface JobCounts {
  readonly queue: string;
  readonly attributes: Attributes;
  readonly counts: Record<CounterName | 'started', number>;
}

/** Plain counts that the SDK reads when it collects. Its own counters would hash their attributes for every job. */
export class Counters {
  readonly all: JobCounts[] = [];
  private readonly byQueue = new Map<string, Map<string, JobCounts>>();

  of({ queue, name }: JobEvent): JobCounts {
    return this.byQueue.get(queue)?.get(name) ?? this.open(queue, name);
  }

  private open(queue: string, name: string): JobCounts {
    const counts = {
      enqueued: 0,
      debounced: 0,
      started: 0,
      succeeded: 0,
      failed: 0,
      expired: 0,
      cancelled: 0,
      dead_lettered: 0,
      rescued: 0,
    };
    const entry = { queue, attributes: jobAttributes(queue, name), counts };
    this.byQueue.set(queue, (this.byQueue.get(queue) ?? new Map<string, JobCounts>()).set(name, entry));
    this.all.push(entry);
    return entry;
  }
}
