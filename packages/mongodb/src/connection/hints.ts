import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Listener } from '@nexjob/core/storage';
import { type HintDocument, SPANS_ID } from '../layout/documents.js';
import type { Scope } from './database.js';

/** Waits before listening again, unless the signal aborts. */
export const pause = (signal: AbortSignal): Promise<void> => sleep(500, undefined, { signal }).catch(() => {});

/** A hint costs as much as storing a job, so a busy producer says the same thing only once in this many milliseconds. */
const REPEAT_EVERY = 8;

/** Gives a function that resolves when a message may be sent: at once, unless it repeats the last one too soon. */
export function hintPacer(): (message: string) => Promise<void> {
  let last = { message: '', at: 0 };
  return async (message) => {
    const wait = last.at + REPEAT_EVERY - performance.now();
    if (message === last.message && wait > 0) await sleep(wait);
    last = { message, at: performance.now() };
  };
}

/** Only the change stream's report of the write matters, so nothing piles up. */
export async function sendHint({ hints, within }: Scope, message: string): Promise<void> {
  const id = randomUUID();
  if (within.session) {
    // A transaction would hold the shared document until it ended.
    await hints.insertOne({ _id: id, message }, within);
    await hints.deleteOne({ _id: id }, within);
  } else {
    await hints.replaceOne({ _id: 'latest' }, { message, nonce: id }, { upsert: true });
  }
}

/** Passes hints to the listener until the signal aborts. */
export async function followHints({ hints }: Scope, listener: Omit<Listener, 'node'>, signal: AbortSignal) {
  while (!signal.aborted) {
    const stream = hints.watch<HintDocument, { fullDocument: HintDocument }>(
      [{ $match: { operationType: { $in: ['insert', 'replace'] }, 'documentKey._id': { $ne: SPANS_ID } } }],
      { readConcern: { level: 'majority' } },
    );
    const close = () => stream.close().catch(() => {});
    signal.addEventListener('abort', close);
    // A stream opens lazily, and its first token is the only sign that it has.
    stream.once('resumeTokenChanged', () => signal.aborted || listener.onState(true));
    try {
      for await (const { fullDocument } of stream) if (!signal.aborted) listener.onMessage(fullDocument.message);
    } catch (error) {
      if (!signal.aborted) listener.onState(false, error);
    }
    signal.removeEventListener('abort', close);
    await pause(signal);
  }
}
