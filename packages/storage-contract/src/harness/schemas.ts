import type { Schema, Storage } from '@nexjob/core/storage';

/** A provider's schema with some members replaced. The rest are called on the original, which may be of a class. */
const changed = (schema: Schema, changes: Partial<Schema>): Schema => ({
  subject: schema.subject,
  migrations: schema.migrations,
  migrate: schema.migrate,
  format: () => schema.format(),
  nodes: () => schema.nodes(),
  missing: (format) => schema.missing(Math.min(format, schema.migrations.length)),
  apply: (steps, target) => schema.apply(steps, target),
  ...changes,
});

interface Release {
  readonly breaking: boolean;
  /** As `nexjob migrate --force`. */
  readonly force?: boolean;
  /** Awaited before its migration is applied. */
  readonly beforeApply?: () => unknown;
}

/** The storage as a made-up next release would have it: with one more migration, which has no steps. */
export const nextRelease = (storage: Storage, { breaking, force, beforeApply }: Release): Storage => ({
  ...storage,
  faultOf: (error) => storage.faultOf(error),
  connect: (context) =>
    storage.connect({
      ...context,
      prepare(schema) {
        const next = changed(schema, {
          migrations: [...schema.migrations, { steps: [], breaking }],
          async apply(steps, target) {
            await beforeApply?.();
            await schema.apply(steps, target);
          },
        });
        return context.prepare!(next, { force });
      },
    }),
});
