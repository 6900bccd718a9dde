/** SQL Server cannot call a client, so notifications are numbered rows that each listener polls for. */

import { setTimeout as sleep } from 'node:timers/promises';
import type { Listener } from '@nexjob/core/storage';
import type { Database } from './connection/database.js';
import type { OwnConnection } from './connection/own-connection.js';
import { ownSession, type Session, type Setup } from './connection/session.js';
import { markPresent } from './presence.js';
import { LOCK_OR_SKIP, PAGE, rowsIn } from './sql/statement.js';

/** In milliseconds. */
const POLL_EVERY = 50;
const RECONNECT_AFTER = 500;
/** Far more than can be sent between two polls. */
const KEPT = 5000;
const PRUNE_EVERY = 500;
/** How many missing numbers a listener goes on asking for, and for how many milliseconds. */
const GAPS = { most: 200, lifetime: 60_000 };

/** Adds a notification through `session`. Old ones are deleted through `own`, outside any caller's transaction. */
export async function notify(session: Session, own: Session, message: string): Promise<void> {
  const { notifications } = own.tables;
  const [row] = await session.write<[number: string]>({
    text: `INSERT INTO ${notifications} (message) OUTPUT inserted.number VALUES (@message);`,
    values: { message },
  });
  const number = Number(row![0]);
  if (number % PRUNE_EVERY !== 0) return;
  const pruning = own.write({
    text: `DELETE h FROM (
        SELECT TOP (${PAGE}) number FROM ${notifications} ${LOCK_OR_SKIP} WHERE number < @oldest ORDER BY number
      ) AS picked JOIN ${notifications} AS h ${LOCK_OR_SKIP} ON h.number = picked.number;`,
    values: { oldest: number - KEPT },
  });
  // Each round can delete more than was added, so the next makes up for one that fails.
  pruning.catch(() => {});
}

/** A notification is numbered when it is added but seen when it is committed, so a skipped number may yet come. */
async function startPolling({ tables: { notifications }, read, listHints }: Session): Promise<() => Promise<string[]>> {
  const [last] = await read<[string | null]>({
    text: `SELECT MAX(number) AS number FROM ${notifications} WITH (${listHints}) WHERE number > 0;`,
  });
  let seen = Number(last![0]);
  /** When each missing number was noticed. */
  const gaps = new Map<number, number>();
  return async () => {
    const rows = await read<[number: string, message: string]>({
      text: `SELECT h.number, h.message FROM ${rowsIn('@gaps', { number: 'bigint' })} AS i
        JOIN ${notifications} AS h WITH (${listHints}) ON h.number = i.number;
        SELECT number, message FROM ${notifications} WITH (${listHints}) WHERE number > @seen ORDER BY number;`,
      values: { seen, gaps: [...gaps.keys()].map((number) => ({ number })) },
    });
    const now = performance.now();
    for (const number of rows.map((row) => Number(row[0]))) {
      gaps.delete(number);
      for (let gap = Math.max(seen + 1, number - GAPS.most); gap < number; gap++) gaps.set(gap, now);
      seen = Math.max(seen, number);
    }
    for (const [gap, since] of gaps) if (gaps.size > GAPS.most || now - since > GAPS.lifetime) gaps.delete(gap);
    return rows.map(([, message]) => message);
  };
}

/** Polls on a connection of its own until the database is closed. Resolves when the first attempt has ended. */
export function listen(database: Database, setup: Setup, listener: Listener): Promise<void> {
  const { closing } = database;
  const pause = (ms: number) => sleep(ms, undefined, { signal: closing, ref: false }).catch(() => {});
  let listening: boolean | undefined;

  async function follow(attempted: () => void): Promise<void> {
    const report = (state: boolean, reason?: unknown) => {
      if (state !== listening && !closing.aborted) listener.onState(state, reason);
      listening = state;
      attempted();
    };
    do {
      let connection: OwnConnection | undefined;
      try {
        connection = await database.open();
        const session = ownSession(connection, setup);
        await session.write(markPresent(listener.node));
        const poll = await startPolling(session);
        report(true);
        for (; !closing.aborted; await pause(POLL_EVERY))
          for (const message of await poll()) listener.onMessage(message);
      } catch (error) {
        report(false, error);
      }
      connection?.close();
      await pause(RECONNECT_AFTER);
    } while (!closing.aborted);
  }

  return new Promise((attempted) => void follow(attempted));
}
