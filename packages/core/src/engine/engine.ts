import type { Config } from '../config/options.js';
import { StoppedError } from '../errors.js';
import { toError } from '../jobs/failure.js';
import { Registry } from '../jobs/registry.js';
import { detached } from '../jobs/scope.js';
import type { Clock } from '../support/clock.js';
import { guardedLogger, type Logger } from '../support/logger.js';
import type { LoopHost } from '../support/loop.js';
import { BackgroundFailures } from './background-failures.js';
import { Events } from './events.js';
import { Notifications } from './notifications.js';
import { StoreClient } from './store-client.js';
import { Writer } from './writer.js';

/** What every part of an instance shares. */
export class Engine implements LoopHost {
  readonly clock: Clock;
  readonly logger: Logger;
  readonly jobs: Registry;
  readonly events: Events;
  readonly failures: BackgroundFailures;
  readonly store: StoreClient;
  readonly notifications: Notifications;
  readonly writer: Writer;

  /** The temporary instance that runs a drain is given the `events` of the one that it drains for. */
  constructor(
    readonly config: Config,
    events?: Events,
  ) {
    const { storage, storageTimeout: timeout } = config;
    const logger = guardedLogger(config.logger);
    const clock = detached(config.clock);
    this.clock = clock;
    this.logger = logger;
    this.jobs = new Registry(config.jobs, config.maxAttempts, config);
    this.events = events ?? new Events(logger);
    this.failures = new BackgroundFailures(clock, logger, config.storageTimeout);
    this.store = new StoreClient(storage, { clock, logger, timeout }, config.codecs);
    this.notifications = new Notifications(this.store, clock, logger);
    this.writer = new Writer(this.store, this.notifications, this.events, clock, timeout);
  }

  report(error: unknown, activity: string): void {
    if (error instanceof StoppedError) return;
    this.failures.add(error, activity);
    this.events.emit('error', toError(error));
  }

  recovered(activity: string): void {
    this.failures.recovered(activity);
  }
}
