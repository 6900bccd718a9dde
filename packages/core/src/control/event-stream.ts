import { JobNotFoundError, StoppedError, StorageUnavailableError } from '../errors.js';
import { systemClock, within } from '../support/clock.js';
import type { WatchEvent } from './watch-events.js';

/** Proxies close a connection that has been silent for some tens of seconds. */
const KEEP_ALIVE = 15_000;

const HEADERS = {
  'content-type': 'text/event-stream; charset=utf-8',
  // These keep proxies and compression from holding events back.
  'cache-control': 'no-cache, no-transform',
  'x-accel-buffering': 'no',
};

/** The stored values that JSON would refuse or leave empty. */
function jsonForm(_key: string, value: unknown): unknown {
  if (typeof value === 'bigint') return String(value);
  if (value instanceof Error) return { name: value.name, message: value.message };
  return value instanceof Map || value instanceof Set ? [...value] : value;
}

function jsonOf(event: WatchEvent): string {
  try {
    return JSON.stringify(event, jsonForm);
  } catch {
    return JSON.stringify({ ...event, data: undefined, result: undefined, unreadable: 'Its value has no JSON form.' });
  }
}

/** Other errors may name the store's address, so a browser is told only what kind they are. */
function failureFrame(error: unknown): string {
  const name = error instanceof Error ? error.name : 'Error';
  const message = error instanceof JobNotFoundError ? error.message : 'The job cannot be watched';
  return `event: error\ndata: ${JSON.stringify({ type: 'error', name, message })}\n\n`;
}

/** A browser connects again by itself after these, and goes on from its last event. */
const isPassing = (error: unknown) =>
  error instanceof StoppedError ||
  error instanceof StorageUnavailableError ||
  (error instanceof Error && error.name === 'AbortError');

/**
 * A watch as server-sent events. Each is named by its `type`, has its `cursor` as its id, and holds itself as JSON. The
 * watch ends when the client goes away.
 */
export function eventStream(watch: AsyncIterable<WatchEvent>): Response {
  const iterator = watch[Symbol.asyncIterator]();
  const encoder = new TextEncoder();
  let next: Promise<IteratorResult<WatchEvent>> | undefined;
  let cancelled = false;

  /** Gives the next text to send, and whether it is the last. */
  async function read(): Promise<[text: string, last: boolean]> {
    next ??= iterator.next();
    if (!(await within(systemClock, KEEP_ALIVE, next))) return [':\n\n', false];
    try {
      const { done, value } = await next;
      next = undefined;
      return done ? ['', true] : [`id: ${value.cursor}\nevent: ${value.type}\ndata: ${jsonOf(value)}\n\n`, false];
    } catch (error) {
      return [isPassing(error) ? '' : failureFrame(error), true];
    }
  }

  const body = new ReadableStream<Uint8Array>(
    {
      async pull(controller) {
        const [text, last] = await read();
        if (cancelled) return;
        if (text !== '') controller.enqueue(encoder.encode(text));
        if (last) controller.close();
      },
      async cancel() {
        cancelled = true;
        await iterator.return?.();
      },
    },
    // The watch begins when the body is read, so a response that is never sent leaves nothing open.
    { highWaterMark: 0 },
  );
  return new Response(body, { headers: HEADERS });
}
