import { setMaxListeners } from 'node:events';
import type { Engine } from '../engine/engine.js';
import type { Enqueuer } from '../enqueue/enqueuer.js';
import type { Candidate } from '../enqueue/guarded.js';
import { type NewJob, queueOf } from '../enqueue/new-job.js';
import { MessageRejectedError } from '../errors.js';
import type { Enqueued } from '../jobs/enqueue-types.js';
import { messageOf } from '../jobs/failure.js';
import { truncate } from '../support/abridge.js';
import { Batcher } from '../support/batcher.js';
import { backoff, sleepUnlessAborted } from '../support/clock.js';
import type { Logger } from '../support/logger.js';
import type { MessageConverter } from './converter.js';
import type { Status } from './status.js';
import type { BrokerMessage, Intake, Verdict } from './types.js';

const BATCH_SIZE = 1000;
/** Short enough for any broker's header. */
const REASON_LENGTH = 1000;

/** A job on its way to the store. An asynchronous schema may yet refuse it, and it is then left out. */
interface PendingJob {
  readonly job: NewJob | Promise<NewJob | undefined>;
  readonly failure?: Error;
  readonly weight: number;
  resolve(verdict: Verdict): void;
}

interface SessionParts {
  readonly enqueuer: Enqueuer;
  readonly converter: MessageConverter;
  readonly status: Status;
}

/** Takes the messages of one connection to a broker into the store, in order, and holds them while it is down. */
export class Session implements Intake {
  readonly signal: AbortSignal;
  readonly logger: Logger;
  /**
   * The first job that the store was still refusing when the session ended. The next session tests the
   * store with it.
   */
  refused: Candidate | undefined;
  private readonly ending = new AbortController();
  private readonly batcher: Batcher<PendingJob>;
  /** Once one message has gone back to the broker, storing a later one would break their order. */
  private releasing = false;
  private ended = false;
  /** The write of the latest batch. It gives `undefined` if the batch went back to the broker. */
  private writing: Promise<Enqueued[] | undefined> | undefined;

  constructor(
    private readonly engine: Pick<Engine, 'store' | 'clock' | 'logger' | 'events'>,
    private readonly parts: SessionParts,
  ) {
    this.signal = this.ending.signal;
    setMaxListeners(0, this.signal);
    this.logger = engine.logger;
    this.batcher = new Batcher(engine.clock, {
      size: BATCH_SIZE,
      // One at a time, so that no job is seen before an earlier one.
      inFlight: 1,
      weigh: (entry) => entry.weight,
      send: (batch) => this.send(batch),
    });
  }

  readonly connected = (): void => {
    if (!this.ended) this.parts.status.enter('running');
  };

  readonly interrupted = (error: unknown): void => {
    if (!this.signal.aborted) this.parts.status.brokerFailed(error);
  };

  readonly stalled = (reason: string | undefined): void => {
    if (!this.signal.aborted) this.parts.status.setStall(reason);
  };

  readonly ready = async (): Promise<void> => {
    const { store } = this.engine;
    const { status } = this.parts;
    if (status.waitingForStore) await this.writing;
    if ((status.waitingForStore || store.outage) && !this.signal.aborted)
      await this.retryStoreCall(() => store.pulse([]));
  };

  readonly store = (message: BrokerMessage): Promise<Verdict> =>
    new Promise((resolve) => {
      const reject = (error: unknown) => void resolve(this.reject(message, error));
      try {
        const made = this.parts.converter.build(message);
        const job = made instanceof Promise ? made.catch(reject) : made;
        this.batcher.add({ job, weight: made instanceof Promise ? message.body.length : weigh(made), resolve });
      } catch (error) {
        reject(error);
      }
    });

  /**
   * Waits for the store before anything is received, since each delivery counts against the broker's limit. A store with
   * a full disk still answers, so only taking the job that it last `refused` shows that it works.
   */
  async begin(refused: Candidate | undefined): Promise<void> {
    if (!refused) return this.ready();
    const answers = await this.retryStoreCall(() => this.parts.enqueuer.storeAs([refused], true));
    if (answers) this.count(refused, answers[0]!);
  }

  /** Asks the trigger to finish. What it hands over is still stored, unless the store is down. */
  stop(): void {
    this.ending.abort();
  }

  /**
   * Called once the trigger has returned. Messages whose write has not begun are released, for the
   * broker to redeliver.
   */
  async end(): Promise<void> {
    this.ended = true;
    this.releasing = true;
    this.parts.status.setStall(undefined);
    this.stop();
    await this.batcher.empty.reached();
  }

  private async send(batch: readonly PendingJob[]): Promise<void> {
    const { enqueuer, status } = this.parts;
    const { store } = this.engine;
    const pending: PendingJob[] = [];
    const jobs: NewJob[] = [];
    for (const entry of batch) {
      const job = entry.job instanceof Promise ? await entry.job : entry.job;
      if (!job) continue;
      pending.push(entry);
      jobs.push(job);
    }
    if (pending.length === 0) return;

    // Every try uses the same ids, so that one whose reply was lost is not stored twice.
    const now = store.now();
    const candidates = jobs.map(
      (job, index): Candidate => ({ job, id: store.newId(now), failure: pending[index]!.failure }),
    );
    this.writing = this.releasing
      ? undefined
      : this.retryStoreCall((repeated) => enqueuer.storeAs(candidates, repeated));
    const answers = await this.writing;
    if (answers) {
      status.lastMessageAt = Math.floor(now);
      answers.forEach((answer, index) => void this.count(candidates[index]!, answer));
    } else {
      if (this.writing && !store.outage) this.refused = candidates[0];
      this.releasing = true;
    }
    for (const { resolve } of pending) resolve(answers ? 'stored' : 'released');
  }

  private count({ job: stored, failure: error }: Candidate, { id, duplicate }: Enqueued): void {
    const { counts } = this.parts.status;
    if (duplicate) counts.duplicates++;
    else if (!error) counts.stored++;
    else {
      const job = { id, name: stored.policy.name, queue: queueOf(stored), attempt: 0 };
      this.engine.events.emit('failed', { ...job, error, duration: 0, deadLetter: false });
    }
  }

  /** Repeats a call to the store until it works, or fails while the session is ending. */
  private async retryStoreCall<T>(call: (repeated: boolean) => Promise<T>): Promise<T | undefined> {
    const { clock } = this.engine;
    for (let failures = 0; ; failures++) {
      try {
        const answer = await call(failures > 0);
        this.parts.status.storeWorks();
        return answer;
      } catch (error) {
        this.parts.status.storeFailed(error);
        await sleepUnlessAborted(clock, backoff(clock, failures, 100, 2000), this.signal);
        if (this.signal.aborted) return undefined;
      }
    }
  }

  /** Sends a message that cannot become a job to the broker's dead-letter route, or else keeps it as a failed job. */
  private async reject(message: BrokerMessage, cause: unknown): Promise<Verdict> {
    const { converter, status } = this.parts;
    if (this.releasing) return 'released';
    let reason = truncate(messageOf(cause), REASON_LENGTH);
    status.counts.rejected++;
    status.recordError(reason, true, 'rejected a message', true);
    try {
      if (message.deadLetter) {
        await message.deadLetter(reason);
        return 'deadLettered';
      }
    } catch (error) {
      reason += `. The dead-letter route failed: ${truncate(messageOf(error), REASON_LENGTH / 2)}`;
    }
    const keeping = converter.failedJobsFor(message, reason).map(({ job, reason }) => {
      const failure = new MessageRejectedError(reason, { cause });
      return new Promise<Verdict>((resolve) => this.batcher.add({ job, failure, weight: weigh(job), resolve }));
    });
    return (await Promise.all(keeping)).at(-1)!;
  }
}

/** A job's size in a batch. The message's key and headers count too, since they can be as long as its body. */
function weigh({ input, meta }: NewJob): number {
  const { key = '', headers } = meta!.message!;
  let weight = input.length + key.length;
  for (const name in headers) weight += name.length + headers[name]!.length;
  return weight;
}
