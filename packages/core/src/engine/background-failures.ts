import { StorageUnavailableError } from '../errors.js';
import { messageOf } from '../jobs/failure.js';
import type { Clock } from '../support/clock.js';
import type { Logger } from '../support/logger.js';
import { LONGEST_PAUSE } from '../support/loop.js';

/** Work keeps failing once it has failed this often, with no long pause between. */
const REPEATS = 3;
const LONG_PAUSE = 120_000;
/** A failure that repeats is logged again after this long. */
const LOG_EVERY = 60_000;

interface Streak {
  readonly error: unknown;
  readonly count: number;
  readonly failedAt: number;
  readonly loggedAt: number;
  /** Until when `health()` shows it, unless it fails again. */
  shownUntil: number;
}

/** The failures of work that no caller waits for. It logs them without repeating itself, and knows which go on. */
export class BackgroundFailures {
  private readonly streaks = new Map<string, Streak>();

  constructor(
    private readonly clock: Clock,
    private readonly logger: Logger,
    private readonly storageTimeout: number,
  ) {}

  add(error: unknown, activity: string): void {
    const failedAt = this.clock.elapsed();
    for (const [name, streak] of this.streaks) if (failedAt - streak.failedAt > LONG_PAUSE) this.streaks.delete(name);
    const last = this.streaks.get(activity);
    const count = (last?.count ?? 0) + 1;
    let loggedAt = last?.loggedAt ?? -Infinity;
    const isNew = count <= REPEATS && messageOf(error) !== messageOf(last?.error);
    // The store client logs an outage itself.
    if (!(error instanceof StorageUnavailableError) && (isNew || failedAt - loggedAt >= LOG_EVERY)) {
      this.logger.error({ err: error }, `Failed while ${activity}`);
      loggedAt = failedAt;
    }
    // While the store is away, work fails again within this time. A longer gap lies between two separate outages.
    const longestGap = error instanceof StorageUnavailableError ? this.storageTimeout + LONGEST_PAUSE : Infinity;
    const gap = Math.min(failedAt - (last?.failedAt ?? failedAt), longestGap);
    // A round with nothing to do succeeds even while the work is broken, so only a lack of failures shows a recovery.
    const shownUntil = count >= REPEATS ? failedAt + 2 * gap + 1000 : -Infinity;
    this.streaks.set(activity, { error, count, failedAt, loggedAt, shownUntil });
  }

  /** A round has succeeded after a failure. That is enough to show that an outage is over. */
  recovered(activity: string): void {
    const streak = this.streaks.get(activity);
    if (streak?.error instanceof StorageUnavailableError) streak.shownUntil = -Infinity;
  }

  /** The work that keeps failing, and why. */
  get ongoing(): { activity: string; reason: string }[] {
    return [...this.streaks]
      .filter(([, { shownUntil }]) => this.clock.elapsed() < shownUntil)
      .map(([activity, { error }]) => ({ activity, reason: messageOf(error) }));
  }
}
