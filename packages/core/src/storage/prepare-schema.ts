import { ConfigurationError } from '../errors.js';
import type { Schema, StoreContext } from './contract.js';

/** Brings a store to this package's format, or says why it cannot be used. A provider calls it from `connect`. */
export async function prepareSchema<Step>(schema: Schema<Step>, _context: StoreContext): Promise<void> {
  const { subject, migrations } = schema;
  for (;;) {
    const { format, oldestUsable } = await schema.format();
    if (oldestUsable > migrations.length) {
      throw new ConfigurationError(
        `${subject} needs format ${oldestUsable} or later, and this release of NexJob has format ${migrations.length}. Upgrade the @nexjob packages`,
      );
    }
    const missing = oldestUsable > format ? [] : await schema.missing(Math.min(format, migrations.length));
    if (missing.length > 0) {
      const again = await schema.format();
      if (again.format !== format || again.oldestUsable !== oldestUsable) continue;
      throw new ConfigurationError(`${subject} is only partly there: it lacks ${missing.join(', ')}`);
    }
    const next = migrations[format];
    if (!next) return;
    if (!schema.migrate) {
      const found = format === 0 ? 'has not been set up' : `is at format ${format} of ${migrations.length}`;
      const remedy = schema.remedy ? `, or ${schema.remedy}` : '';
      throw new ConfigurationError(`${subject} ${found}, and migrate is false: run \`nexjob migrate\`${remedy}`);
    }
    await schema.apply(next.steps, { format: format + 1, oldestUsable: next.breaking ? format + 1 : oldestUsable });
  }
}
