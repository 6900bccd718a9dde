import type { Relay } from '../cluster/relay.js';
import type { Engine } from '../engine/engine.js';
import type { OutputChunk, OutputLog } from '../engine/output-log.js';
import { getWithInbox } from '../enqueue/inbox.js';
import { JobNotFoundError, StorageUnavailableError } from '../errors.js';
import { codecOf } from '../jobs/stored-text.js';
import { infoOf } from '../jobs/view.js';
import { isFinished, type StoredJob } from '../storage/rows.js';
import { ignore, unlessAborted } from '../support/async.js';
import { within } from '../support/clock.js';
import type { ReadJob } from './job-reader.js';
import { outputEventsOf, statusEventOf, type WatchEvent } from './watch-events.js';

/** How often a watch reads the store unprompted, with and without notifications. */
const POLL = 2000;
const POLL_WITHOUT_NOTIFICATIONS = 250;
/** The first polls come sooner, since the nodes have yet to hear of the watch. */
const FIRST_POLL = 50;

/** The news of a watched job whose progress has changed. Any other change is sent as an empty text. */
export const PROGRESSED = 'progress';

/** What the watches of an instance share. */
export interface WatchServices {
  readonly engine: Pick<Engine, 'store' | 'clock' | 'config' | 'notifications'>;
  readonly relay: Pick<Relay, 'subscribe'>;
  readonly log: OutputLog;
  /** Reads a job without its notes, together with those of the other watches. */
  readonly read: ReadJob;
}

/** Follows one job. News only prompts it: all that it yields is read from the store, when its consumer asks. */
export class Watch {
  private seen: StoredJob | undefined;
  private status = '';
  private progress = '';
  /** Progress is read with all the job's notes, so that is done only when it may have changed. */
  private progressMayDiffer = true;
  private hasNews = false;
  private wake = ignore;
  private polls = 0;
  private undecodedSince: number | undefined;

  constructor(
    private readonly services: WatchServices,
    private readonly id: string,
    /** How many items of output the consumer has had. */
    private position: number,
    private readonly signal: AbortSignal,
  ) {}

  async *events(): AsyncGenerator<WatchEvent> {
    const { engine, relay } = this.services;
    const { signal } = this;
    signal.throwIfAborted();
    const unsubscribe = relay.subscribe(this.id, this.hear);
    // A consumer that aborts may never ask for another event.
    signal.addEventListener('abort', unsubscribe);
    try {
      for (; ; await this.pause()) {
        try {
          for await (const event of this.look()) {
            signal.throwIfAborted();
            yield event;
            if (event.type === 'status' && event.ended) return;
          }
        } catch (error) {
          // A watch outlasts an outage, but not a store that has never been reached or that refuses.
          if (!(error instanceof StorageUnavailableError && engine.store.connected)) throw error;
        }
      }
    } finally {
      unsubscribe();
    }
  }

  private readonly hear = (text: string | undefined): void => {
    this.progressMayDiffer ||= text !== '';
    this.hasNews = true;
    this.wake();
  };

  private async pause(): Promise<void> {
    const { clock, config, notifications } = this.services.engine;
    if (this.hasNews) return;
    const usual = config.pollingInterval ?? POLL;
    const poll = Math.min(
      FIRST_POLL * 2 ** this.polls,
      notifications.listening ? usual : Math.min(usual, POLL_WITHOUT_NOTIFICATIONS),
    );
    const news = new Promise<void>((resolve) => {
      this.wake = resolve;
    });
    if (!(await within(clock, poll, unlessAborted(news, this.signal)))) {
      this.polls++;
      this.progressMayDiffer ||= this.seen?.state === 'processing';
    }
    this.wake();
    this.signal.throwIfAborted();
  }

  /** Yields what has changed. The job is read before its output, so that none is left once it is seen to have ended. */
  private async *look(): AsyncGenerator<WatchEvent> {
    const job = await this.readJob();
    const ended = isFinished(job.state);
    // A run's status comes before its output, and the status that follows a run comes after it.
    if (job.state === 'processing' || (!ended && this.status === '')) yield* this.statusChange(job);
    yield* this.progressChange(job);
    for await (const chunk of this.services.log.after(this.id, this.position)) {
      if (this.mayDecodeLater(chunk)) return;
      for (const event of outputEventsOf(chunk, this.services.engine.config).slice(
        Math.max(0, this.position - chunk.from),
      )) {
        this.position = Number(event.cursor);
        yield event;
      }
    }
    yield* this.statusChange(job);
  }

  private async readJob(): Promise<StoredJob> {
    const { id, seen, services } = this;
    const wantsNotes = this.progressMayDiffer;
    this.hasNews = false;
    this.progressMayDiffer = false;
    let job = wantsNotes ? undefined : await services.read(id);
    // The last progress of a run travels with its outcome.
    if (!job || isFinished(job.state) || (job.revision !== seen?.revision && job.state !== 'processing')) {
      const whole = async (bodies: boolean) =>
        (await getWithInbox(services.engine.store, [id], { notes: true, bodies })).get(id);
      job = await whole(false);
      if (job && isFinished(job.state) && job.result === undefined) job = await whole(true);
    }
    if (!job) throw new JobNotFoundError(id);
    this.seen = job;
    return job;
  }

  private *statusChange(job: StoredJob): Generator<WatchEvent> {
    const event = statusEventOf(job, this.position, this.services.engine.config);
    const status = `${event.status} ${event.attempt}`;
    if (status === this.status) return;
    this.status = status;
    yield event;
  }

  private *progressChange(job: StoredJob): Generator<WatchEvent> {
    const progress = job.notes && infoOf(job, this.services.engine.config).progress;
    if (!progress || JSON.stringify(progress) === this.progress) return;
    this.progress = JSON.stringify(progress);
    yield { type: 'progress', cursor: String(this.position), ...progress };
  }

  /** A codec's failure is a passing fault, so the chunk is read again at each poll, for up to `storageTimeout`. */
  private mayDecodeLater(chunk: OutputChunk): boolean {
    const { store, clock, config } = this.services.engine;
    const codec = codecOf(chunk.items);
    if (codec === undefined || !store.codecs.names.includes(codec)) {
      this.undecodedSince = undefined;
      return false;
    }
    this.undecodedSince ??= clock.elapsed();
    return clock.elapsed() - this.undecodedSince < config.storageTimeout;
  }
}
