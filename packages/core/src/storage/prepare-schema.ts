/** The rules for setting a store up and upgrading it, which are the same for every provider. */

import { ConfigurationError } from '../errors.js';
import type { Logger } from '../support/logger.js';
import type { Schema, StoreContext, StoredFormat, UpgradeOptions } from './contract.js';

/** A refusal names this many nodes, and counts the rest. */
const NAMED_NODES = 10;

/** What is read here of a node's record. Every format must keep these fields. */
interface NodeRecord {
  readonly id: string;
  readonly host: string;
  readonly pid: number;
  readonly beatAt: number;
  readonly heartbeatTimeout: number;
  /** Nodes of format 1 do not record theirs. */
  readonly format?: number;
}

/** Brings a store to this package's format, or says why it cannot be used. A provider calls it from `connect`. */
export const prepareSchema = (schema: Schema, context: StoreContext): Promise<void> =>
  context.prepare ? context.prepare(schema) : upgrade(schema, context.logger);

/** Why this package may not use a store that a later release has migrated, if it may not. */
export const tooNew = ({ subject, migrations }: Schema, { oldestUsable }: StoredFormat): string | undefined =>
  oldestUsable > migrations.length
    ? `${subject} was migrated to format ${oldestUsable} by a later release of NexJob, and this one knows only ` +
      `format ${migrations.length}. Upgrade the @nexjob packages of this application`
    : undefined;

/**
 * Applies the migrations that a store lacks, one at a time. `onMigrate` hears of each that has stored data to change.
 */
export async function upgrade(
  schema: Schema,
  logger: Logger,
  { force = false, onMigrate }: UpgradeOptions & { onMigrate?: () => void } = {},
): Promise<void> {
  let found = await schema.format();
  const isNew = found.format === 0;
  for (;;) {
    const { format, oldestUsable } = found;
    const next = schema.migrations[format];
    let failure: unknown;
    try {
      const refusal =
        tooNew(schema, found) ?? (await damageOf(schema, found)) ?? (await obstacleTo(schema, found, force));
      if (refusal) failure = new ConfigurationError(refusal);
    } catch (error) {
      failure = error;
    }
    if (!failure) {
      if (!next) return;
      if (!isNew) {
        logger.info(`${schema.subject} is being migrated from format ${format} to ${format + 1}`);
        onMigrate?.();
      }
      await schema.apply(next.steps, { format: format + 1, oldestUsable: next.breaking ? format + 1 : oldestUsable });
    }
    found = await schema.format();
    // Another node may have migrated the store between these reads, so a failure holds only if nothing has changed.
    if (found.format === format && found.oldestUsable === oldestUsable) {
      throw failure ?? new ConfigurationError(`${schema.subject} did not record its migration to format ${format + 1}`);
    }
  }
}

/** A breaking migration that was begun has already locked the older packages out, and has parts still to make. */
const isUnfinished = ({ format, oldestUsable }: StoredFormat) => oldestUsable > format;

async function damageOf(schema: Schema, found: StoredFormat): Promise<string | undefined> {
  const missing = isUnfinished(found) ? [] : await schema.missing(Math.min(found.format, schema.migrations.length));
  if (missing.length === 0) return undefined;
  const rebuild = schema.migrate ? '' : ' `nexjob migrate` rebuilds the parts that hold no data of their own.';
  return (
    `${schema.subject} is only partly there: it lacks ${missing.join(', ')}.${rebuild} ` +
    'Restore it whole from a backup, or remove the rest of it to start empty'
  );
}

/** Why the next migration, if there is one, may not be applied now. */
async function obstacleTo(schema: Schema, found: StoredFormat, force: boolean): Promise<string | undefined> {
  const { subject, migrations, remedy } = schema;
  const { format } = found;
  const next = migrations[format];
  if (!next) return undefined;
  if (!schema.migrate) {
    const state = format === 0 ? 'has not been set up' : `is at format ${format} of ${migrations.length}`;
    return `${subject} ${state}, and migrate is false: run \`nexjob migrate\`${remedy ? `, or ${remedy}` : ''}`;
  }
  if (!next.breaking || format === 0 || force || isUnfinished(found)) return undefined;
  const older = await liveNodesBefore(schema, format + 1);
  if (older.length === 0) return undefined;
  const rest = older.length > NAMED_NODES ? `; and ${older.length - NAMED_NODES} more` : '';
  return (
    `${subject} must be migrated to format ${format + 1}, which would lock out these nodes of an older release: ` +
    `${older.slice(0, NAMED_NODES).join('; ')}${rest}. Stop them first, or run \`nexjob migrate --force\``
  );
}

/** Describes the nodes of earlier formats whose leases have not run out. */
async function liveNodesBefore(schema: Schema, format: number): Promise<string[]> {
  const { now, values } = await schema.nodes();
  return values
    .map((value): NodeRecord => JSON.parse(value))
    .filter((node) => (node.format ?? 1) < format && now < node.beatAt + node.heartbeatTimeout)
    .map(({ id, host, pid, beatAt }) => {
      const seconds = Math.max(0, Math.round((now - beatAt) / 1000));
      return `${id} (${host}, process ${pid}, last heard from ${seconds} s ago)`;
    });
}
