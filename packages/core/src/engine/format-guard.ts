import { ConfigurationError, StorageUnavailableError } from '../errors.js';
import type { Schema, StoreContext, StoredFormat, UpgradeOptions } from '../storage/contract.js';
import { tooNew, upgrade } from '../storage/prepare-schema.js';
import { ignore } from '../support/async.js';
import { within } from '../support/clock.js';

/**
 * Migrates an instance's store when it connects, and afterwards keeps the instance off a format that it does not know.
 */
export class FormatGuard {
  /** Why the store may not be used, as of the last pulse. */
  refusal: StorageUnavailableError | undefined;
  /** Called when a refusal begins. */
  onRefusal = ignore;
  private schema: Schema | undefined;
  /** The `elapsed` time at which the last migration ended, or `Infinity` while one runs. */
  private migratedAt = -Infinity;
  private preparingAgain: Promise<void> | undefined;

  constructor(private readonly context: StoreContext) {}

  /** The format of this release, once the store has been reached. */
  get own(): number | undefined {
    return this.schema?.migrations.length;
  }

  get migrating(): boolean {
    return this.migratedAt === Infinity;
  }

  /** Whether a migration took up any of the last `ms`. Time spent on one is not silence from the store. */
  migratedWithin(ms: number): boolean {
    return this.migratedAt > this.context.clock.elapsed() - ms;
  }

  /** For a first call made in a caller's transaction, whose locks may be the very thing that a migration waits for. */
  async unlessMigrating(connecting: Promise<unknown>): Promise<unknown> {
    const { clock, timeout } = this.context;
    if ((await within(clock, timeout, connecting)) || !this.migrating) return connecting;
    throw new StorageUnavailableError(
      'The store is being migrated, and a transaction cannot wait for that',
      'notApplied',
    );
  }

  readonly prepare = async (schema: Schema, options?: UpgradeOptions): Promise<void> => {
    const { clock, logger } = this.context;
    const onMigrate = () => (this.migratedAt = Infinity);
    try {
      await upgrade(schema, logger, { ...options, onMigrate });
      this.schema = schema;
    } finally {
      if (this.migrating) this.migratedAt = clock.elapsed();
    }
  };

  /** Takes the format that a pulse found, and throws if the store may not be used. */
  async check(found: StoredFormat): Promise<void> {
    const { schema } = this;
    if (!schema) return;
    const reason = found.format < schema.migrations.length ? await this.prepareAgain(schema) : tooNew(schema, found);
    if (reason === undefined) {
      this.refusal = undefined;
      return;
    }
    const begins = !this.refusal;
    // It counts as an outage, so that a trigger keeps its message and a job keeps its attempts for a newer node.
    this.refusal = new StorageUnavailableError(reason, 'notApplied');
    if (begins) {
      this.context.logger.error(`${reason}. Until then, this instance runs and stores no jobs.`);
      this.onRefusal();
    }
    throw this.refusal;
  }

  /** The store was emptied, or restored from an older backup, so it is prepared again. Says why if it cannot be. */
  private async prepareAgain(schema: Schema): Promise<string | undefined> {
    this.preparingAgain ??= this.prepare(schema).finally(() => {
      this.preparingAgain = undefined;
    });
    try {
      await this.preparingAgain;
      return undefined;
    } catch (error) {
      if (error instanceof ConfigurationError) return error.message;
      throw error;
    }
  }
}
