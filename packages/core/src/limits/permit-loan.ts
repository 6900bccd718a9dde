import type { Engine } from '../engine/engine.js';
import { ignore } from '../support/async.js';
import { within } from '../support/clock.js';
import type { PermitWaiter, Pool } from './pool.js';
import type { Throttles } from './throttles.js';

/** A run that wants its permits back asks this often at least, and keeps them from new jobs for twice as long. */
const ASK_EVERY = 500;

/**
 * Takes permits from each pool for a run that gave its own up, ahead of jobs that have not started. It takes none if
 * the run has meanwhile stopped wanting them.
 */
export async function regainPermits(
  { store, clock }: Pick<Engine, 'store' | 'clock'>,
  throttles: Pick<Throttles, 'borrow'>,
  pools: () => readonly Pool[],
  countIn: (pool: Pool) => number,
  isWanted: () => boolean,
  onTaken: (pools: readonly Pool[]) => void,
): Promise<void> {
  let wake = ignore;
  const waiter: PermitWaiter = { ticket: 0, wake: () => wake() };
  // The limit may have been lowered since the run began.
  const needed = (pool: Pool) => Math.min(countIn(pool), pool.rule.limit);
  for (;;) {
    const asked = store.time.steady();
    for (const pool of pools()) pool.reserve(waiter, asked, asked + 2 * ASK_EVERY, needed(pool));
    await throttles.borrow(pools(), needed, waiter.ticket)?.catch(ignore);
    if (!isWanted()) return;
    const now = store.time.steady();
    const full = pools().find((pool) => pool.roomFor(waiter, now) < needed(pool));
    if (!full) break;
    const retryAt = full.wait(waiter, now);
    const woken = new Promise<void>((resolve) => {
      wake = resolve;
    });
    await within(clock, Math.min(ASK_EVERY, retryAt > now ? retryAt - now : Infinity), woken);
  }
  for (const pool of pools()) pool.take(countIn(pool), waiter);
  onTaken(pools());
}
