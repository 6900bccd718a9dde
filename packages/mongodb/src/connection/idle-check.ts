import { setTimeout as sleep } from 'node:timers/promises';
import type { Database } from './database.js';

/** After this many milliseconds without a call, a NAT or firewall may have dropped the pool's connections in silence. */
const IDLE = 1000;

/**
 * Gives a function to await before each call. After an idle time it pings, in growing numbers until one is answered.
 * Each ping that hangs keeps a dead connection from the call, and the driver closes that when the ping times out.
 */
export function idleCheck({ admin, timeout }: Database): () => Promise<unknown> {
  let usedAt = performance.now();
  let checked: Promise<unknown> = Promise.resolve();

  async function findConnection(): Promise<void> {
    const pings: Promise<unknown>[] = [];
    const ping = () => admin.command({ ping: 1 }, { timeoutMS: Math.ceil(timeout) }).catch(() => true);
    for (let count = 1; count <= 16; count *= 2) {
      pings.push(...Array.from({ length: count }, ping));
      if (await Promise.race([...pings, sleep(timeout / 20, false, { ref: false })])) return;
    }
  }

  return () => {
    if (performance.now() - usedAt > IDLE) checked = findConnection();
    usedAt = performance.now();
    return checked;
  };
}
