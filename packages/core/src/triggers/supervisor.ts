import type { Engine } from '../engine/engine.js';
import type { Enqueuer } from '../enqueue/enqueuer.js';
import { queueOf } from '../enqueue/new-job.js';
import { backoff, sleepUnlessAborted } from '../support/clock.js';
import { MessageConverter } from './converter.js';
import type { CheckedTrigger } from './options.js';
import { Session } from './session.js';
import { Status } from './status.js';

const FIRST_PAUSE = 250;
const LONGEST_PAUSE = 15_000;

/** Keeps one trigger running, a session at a time, for as long as its instance does. */
export class Supervisor {
  readonly status: Status;
  /** The queues of the trigger's jobs that this instance can run. */
  readonly queues: readonly string[];
  private readonly converter: MessageConverter;
  private readonly stopping = new AbortController();
  private session: Session | undefined;
  private running: Promise<void> | undefined;

  constructor(
    private readonly engine: Pick<Engine, 'jobs' | 'config' | 'store' | 'clock' | 'logger' | 'events'>,
    private readonly enqueuer: Enqueuer,
    private readonly config: CheckedTrigger,
    onChange: () => void,
  ) {
    this.converter = new MessageConverter(engine, config, enqueuer.builder.costs);
    const { templates } = this.converter;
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
      // Only a session that lasted resets the back-off, or a fault just after connecting would be retried at
      // full speed.
      if (clock.elapsed() - began > LONGEST_PAUSE) failures = 0;
      await sleepUnlessAborted(clock, backoff(clock, failures, FIRST_PAUSE, LONGEST_PAUSE), signal);
    }
    this.status.enter('stopped');
  }

  private async runSession(): Promise<void> {
    const { enqueuer, converter, status } = this;
    const session = new Session(this.engine, { enqueuer, converter, status });
    const refused = this.session?.refused;
    this.session = session;
    try {
      await session.begin(refused);
      if (!session.signal.aborted) await this.config.trigger.run(session);
      session.interrupted(new Error('The connection ended'));
    } catch (error) {
      if (session.signal.aborted) status.recordError(error, false, 'did not stop cleanly');
      else session.interrupted(error);
    }
    await session.end();
  }
}
