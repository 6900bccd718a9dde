import type { Engine } from '../engine/engine.js';
import type { Enqueuer } from '../enqueue/enqueuer.js';
import { queueOf } from '../enqueue/new-job.js';
import { backoff, sleepUnlessAborted } from '../support/clock.js';
import type { CheckedTrigger } from './options.js';
import { Reader } from './reader.js';
import { Session } from './session.js';
import { Status } from './status.js';

const FIRST_PAUSE = 250;
const LONGEST_PAUSE = 15_000;

/** Keeps one trigger running, a session at a time, for as long as its instance does. */
export class Supervisor {
  readonly status: Status;
  /** The queues of those of its jobs whose code this instance has. */
  readonly queues: readonly string[];
  private readonly reader: Reader;
  private readonly stopping = new AbortController();
  private session: Session | undefined;
  private running: Promise<void> | undefined;

  constructor(
    private readonly engine: Engine,
    private readonly enqueuer: Enqueuer,
    private readonly config: CheckedTrigger,
    onChange: () => void,
  ) {
    this.reader = new Reader(engine, config);
    const { templates } = this.reader;
    const names = templates.map(({ policy }) => policy.name);
    this.queues = templates.filter(({ policy }) => engine.jobs.get(policy.name)).map(queueOf);
    this.status = new Status(engine, config.trigger, names, onChange);
  }

  /** Does not wait for the broker: one that is down must not keep the workers from running. */
  async start(): Promise<void> {
    this.status.enter('connecting');
    this.running = this.supervise();
  }

  async stop(): Promise<void> {
    this.stopping.abort();
    this.session?.stop();
    await this.running;
  }

  problems(): string[] {
    return this.status.problems();
  }

  private async supervise(): Promise<void> {
    const { clock } = this.engine;
    const { signal } = this.stopping;
    for (let failures = 0; !signal.aborted; failures++) {
      const began = clock.elapsed();
      await this.runSession();
      // Merely connecting does not count, or a fault that comes just afterwards would never slow down.
      if (clock.elapsed() - began > LONGEST_PAUSE) failures = 0;
      await sleepUnlessAborted(clock, backoff(clock, failures, FIRST_PAUSE, LONGEST_PAUSE), signal);
    }
    this.status.enter('stopped');
  }

  private async runSession(): Promise<void> {
    const { enqueuer, reader, status } = this;
    const session = new Session(this.engine, { enqueuer, reader, status });
    const refused = this.session?.refused;
    this.session = session;
    try {
      await session.begin(refused);
      if (!session.signal.aborted) await this.config.trigger.run(session);
      session.interrupted(new Error('The connection ended'));
    } catch (error) {
      if (session.signal.aborted) status.note(error, false, 'did not stop cleanly');
      else session.interrupted(error);
    }
    await session.end();
  }
}
