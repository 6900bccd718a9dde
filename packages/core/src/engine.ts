import { Hints } from './cluster/hints.js';
import { StoppedError, StorageUnavailableError } from './errors.js';
import { Events } from './events.js';
import { toError } from './jobs/failure.js';
import { Registry } from './jobs/registry.js';
import { detached } from './jobs/scope.js';
import type { Config } from './options.js';
import { Announcer } from './storage/announcer.js';
import { Gateway } from './storage/gateway.js';
import { Writer } from './storage/writer.js';
import type { Clock } from './support/clock.js';
import { harmless, type Logger } from './support/logger.js';
import type { LoopHost } from './support/loop.js';
import { Turns } from './support/turns.js';

/** The longest that one poll waits for another, in milliseconds. */
const PATIENCE = 25;

/** What every part of an instance shares. */
export class Engine implements LoopHost {
  readonly clock: Clock;
  readonly logger: Logger;
  readonly jobs: Registry;
  readonly events: Events;
  readonly store: Gateway;
  readonly hints: Hints;
  readonly announcer: Announcer;
  readonly writer: Writer;
  readonly turns: Turns;

  constructor(readonly config: Config) {
    const { storage, storageTimeout: timeout } = config;
    const logger = harmless(config.logger);
    const clock = detached(config.clock);
    this.clock = clock;
    this.logger = logger;
    this.jobs = new Registry(config.jobs, config.maxAttempts);
    this.events = new Events(logger);
    this.store = new Gateway(storage, { clock, logger, timeout });
    this.hints = new Hints(this.store, clock, logger);
    this.announcer = new Announcer(this.hints, this.events, clock, storage.sharesResults ?? false);
    this.writer = new Writer(this.store, this.hints, this.announcer, clock, timeout);
    this.turns = new Turns(clock, Math.min(PATIENCE, config.heartbeatInterval / 20));
  }

  report(error: unknown, activity: string): void {
    if (error instanceof StoppedError) return;
    // An outage is logged once, where it is noticed.
    if (!(error instanceof StorageUnavailableError)) this.logger.error({ err: error }, `Failed while ${activity}`);
    this.events.emit('error', toError(error));
  }
}
