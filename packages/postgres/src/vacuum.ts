import type { Logger } from '@nexjob/core/storage';
import type { Database } from './database.js';

const CLAIMS_BETWEEN_VACUUMS = 100_000;
/** A vacuum reads the whole index, so under a huge backlog it rests this many times as long as it ran. */
const REST = 10;
const PATIENCE = 600_000;

/**
 * Each claimed job leaves a dead index entry at the head of its lane, and every later claim steps over them all.
 * Autovacuum looks only once a minute, by when a fast drain has left millions, so the node that makes them clears them.
 * For a role that does not own the table, the server skips it, and that leaves autovacuum.
 */
export class LaneVacuum {
  #claimed = 0;
  #notBefore = 0;

  constructor(
    private readonly database: Database,
    private readonly schema: string,
    private readonly logger: Logger,
  ) {}

  countClaimed(jobs: number): void {
    this.#claimed += jobs;
    if (this.#claimed >= CLAIMS_BETWEEN_VACUUMS && performance.now() >= this.#notBefore) void this.#run();
  }

  async #run(): Promise<void> {
    const started = performance.now();
    this.#claimed = 0;
    this.#notBefore = Number.POSITIVE_INFINITY;
    await this.database
      .run({ text: `VACUUM (SKIP_LOCKED) ${this.schema}.ready, ${this.schema}.scheduled`, values: [] }, PATIENCE)
      .catch((err) => this.logger.debug({ err }, 'Could not vacuum the ready jobs'));
    this.#notBefore = performance.now() + REST * (performance.now() - started);
  }
}
