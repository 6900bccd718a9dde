import * as v from 'valibot';
import type { Relay } from '../cluster/relay.js';
import type { Engine } from '../engine/engine.js';
import { OutputLog } from '../engine/output-log.js';
import { JobNotFoundError, StoppedError } from '../errors.js';
import { currentWaits } from '../jobs/handler-waits.js';
import { NOTE } from '../jobs/notes.js';
import { currentJob } from '../jobs/scope.js';
import { ignore, onAbort, unlessAborted } from '../support/async.js';
import { isId } from '../support/ids.js';
import { checkOptions } from '../support/options.js';
import { jobReader } from './job-reader.js';
import { normalId } from './queries.js';
import { PROGRESSED, Watch, type WatchServices } from './watch.js';
import type { WatchEvent } from './watch-events.js';

/** What `watch` takes. */
export interface WatchOptions {
  /** The `cursor` of the last event that was received, such as a `Last-Event-ID` header. Earlier output is left out. */
  after?: string | null | undefined;
  /** Ends the watch, which then throws the signal's reason. The job carries on. */
  signal?: AbortSignal | undefined;
}

const watchOptions = v.strictObject({
  after: v.nullish(v.pipe(v.string(), v.trim(), v.regex(/^\d{0,15}$/, 'must be the cursor of an earlier event')), ''),
  signal: v.optional(v.instance(AbortSignal)),
});

const DONE = { done: true, value: undefined } as const;

/** Serves `watch`, and tells the watches of every instance about the jobs that this one changes. */
export class Watching {
  private readonly services: WatchServices;
  private readonly open = new Set<AbortController>();
  private stopHearingStarts: (() => void) | undefined;
  private stopped = false;

  constructor(
    private readonly engine: WatchServices['engine'] & Pick<Engine, 'writer' | 'events'>,
    private readonly relay: Relay,
  ) {
    const read = jobReader(engine, { size: 1000, inFlight: 2 });
    this.services = { engine, relay, log: new OutputLog(engine.store), read };

    engine.writer.onStored((moves) => {
      if (relay.active) for (const { job, notes } of moves) this.tell(job.id, notes?.[NOTE.progress] ? PROGRESSED : '');
    });
    relay.onWanted((topic) => isId(topic) && this.hearStarts());
    // An operator's process does not listen, and so knows of no watch, but it reports every job that it ends.
    engine.notifications.on('finished', (details) => details && relay.deliver(details[0], ''));
  }

  watch(given: unknown, options: unknown = {}): AsyncIterableIterator<WatchEvent> {
    const { after, signal } = checkOptions('watch', watchOptions, options);
    const id = normalId('watch', given);
    const controller = new AbortController();
    const events = this.events(id ?? new JobNotFoundError(String(given)), Number(after), controller, signal);
    // A generator's own `return` would wait for its next event, which may be days away.
    const iterator: AsyncIterableIterator<WatchEvent> = {
      [Symbol.asyncIterator]: () => iterator,
      next: () =>
        unlessAborted(events.next(), controller.signal).catch((error) =>
          error === DONE ? DONE : Promise.reject(error),
        ),
      async return() {
        controller.abort(DONE);
        events.return(undefined).catch(ignore);
        return DONE;
      },
    };
    return iterator;
  }

  /** Ends the watches that are still open. */
  stop(): void {
    this.stopped = true;
    for (const each of this.open) each.abort(new StoppedError('The instance stopped before the watched job ended'));
  }

  private async *events(id: string | Error, position: number, controller: AbortController, signal?: AbortSignal) {
    if (id instanceof Error) throw id;
    if (this.stopped) throw new StoppedError('This NexJob instance has been stopped');
    signal?.throwIfAborted();
    const stopListening = signal && onAbort(signal, () => controller.abort(signal.reason));
    const close = () => {
      stopListening?.();
      this.open.delete(controller);
    };
    this.open.add(controller);
    controller.signal.addEventListener('abort', close);
    // A job may watch itself, as to forward its own output.
    const waits = id === currentJob()?.id ? undefined : currentWaits();
    try {
      await waits?.begin(id);
      yield* new Watch(this.services, id, position, controller.signal).events();
    } finally {
      close();
      await waits?.end(id);
    }
  }

  private tell(id: string, news: string): void {
    this.relay.deliver(id, news);
    this.relay.publish(id, news);
  }

  /** A claim is not made through the writer. Its event is built only while it has a listener. */
  private hearStarts(): void {
    this.stopHearingStarts ??= this.engine.events.on('started', ({ id }) => {
      if (this.relay.active) return this.tell(id, '');
      this.stopHearingStarts?.();
      this.stopHearingStarts = undefined;
    });
  }
}
