import { setTimeout as sleep } from 'node:timers/promises';
import { type Intake, ignore, unlessAborted } from '@nexjob/core/trigger';
import type { Position } from './group.js';

/** How many checks in a row must find a partition at the same offset. Two of them may fall around a store outage. */
const CHECKS = 4;

/** A partition's unread records when they were first seen, and how many later checks have found none of them read. */
interface Lag {
  readonly next: bigint;
  readonly end: bigint;
  readonly checks: number;
}

/**
 * Reports the partitions whose offset stands still while their lag grows, until `signal` aborts. It asks the brokers
 * rather than the consumer, which sees nothing wrong when its fetches succeed and bring no records.
 */
export async function watchForStalls(
  read: () => Promise<Position[]>,
  interval: number,
  intake: Pick<Intake, 'ready' | 'stalled'>,
  signal: AbortSignal,
): Promise<void> {
  let lags = new Map<number, Lag>();
  for (;;) {
    await sleep(interval, undefined, { signal }).catch(ignore);
    await unlessAborted(intake.ready(), signal).catch(ignore);
    if (signal.aborted) return;
    // The consumer itself reports a broker that cannot be reached.
    const positions = await read().catch(ignore);
    if (!positions) continue;

    const earlier = lags;
    const stalled: string[] = [];
    lags = new Map();
    for (const { partition, earliest, committed, end } of positions) {
      const next = committed ?? earliest;
      if (next >= end) continue;
      const before = earlier.get(partition);
      const lag = before?.next === next ? { ...before, checks: before.checks + 1 } : { next, end, checks: 0 };
      lags.set(partition, lag);
      if (lag.checks >= CHECKS && end > lag.end) stalled.push(`partition ${partition} at offset ${next}`);
    }
    intake.stalled(
      stalled.length > 0 ? `The lag is growing, and nothing is read from ${stalled.join(', ')}` : undefined,
    );
  }
}
