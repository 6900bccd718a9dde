import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Listener } from '@nexjob/core/storage';
import { type NotificationDocument, RESERVATIONS_ID } from '../layout/documents.js';
import type { Scope } from './database.js';

/** Waits before listening again, unless the signal aborts. */
export const pause = (signal: AbortSignal): Promise<void> => sleep(500, undefined, { signal }).catch(() => {});

/** A notification costs as much as storing a job, so the same one is sent only once in this many milliseconds. */
const REPEAT_EVERY = 8;

/** Gives a function that resolves when a message may be sent: at once, unless it repeats the last one too soon. */
export function notificationPacer(): (message: string) => Promise<void> {
  let last = { message: '', at: 0 };
  return async (message) => {
    const wait = last.at + REPEAT_EVERY - performance.now();
    if (message === last.message && wait > 0) await sleep(wait);
    last = { message, at: performance.now() };
  };
}

/** Only the change stream's report of the write matters, so nothing piles up. */
export async function notify({ notifications, within }: Scope, message: string): Promise<void> {
  const id = randomUUID();
  if (within.session) {
    // A transaction would hold the shared document until it ended.
    await notifications.insertOne({ _id: id, message }, within);
    await notifications.deleteOne({ _id: id }, within);
  } else {
    await notifications.replaceOne({ _id: 'latest' }, { message, nonce: id }, { upsert: true });
  }
}

/** Passes notifications to the listener until the signal aborts. Resolves when the first attempt has ended. */
export const listen = (scope: Scope, listener: Listener, signal: AbortSignal) =>
  new Promise<void>((attempted) => void follow(scope, listener, signal, attempted).then(attempted));

async function follow({ notifications }: Scope, listener: Listener, signal: AbortSignal, attempted: () => void) {
  function report(listening: boolean, reason?: unknown) {
    if (!signal.aborted) listener.onState(listening, reason);
    attempted();
  }
  while (!signal.aborted) {
    const stream = notifications.watch<NotificationDocument, { fullDocument: NotificationDocument }>(
      [{ $match: { operationType: { $in: ['insert', 'replace'] }, 'documentKey._id': { $ne: RESERVATIONS_ID } } }],
      { readConcern: { level: 'majority' } },
    );
    const close = () => stream.close().catch(() => {});
    signal.addEventListener('abort', close);
    // A stream opens lazily, and its first token is the only sign that it has.
    stream.once('resumeTokenChanged', () => report(true));
    try {
      for await (const { fullDocument } of stream) if (!signal.aborted) listener.onMessage(fullDocument.message);
    } catch (error) {
      report(false, error);
    }
    signal.removeEventListener('abort', close);
    await pause(signal);
  }
}
