import type { StandardJSONSchemaV1, StandardSchemaV1 } from '@standard-schema/spec';

/** Producers read it with the job's policy, so a huge one is left out. */
const LONGEST = 20_000;

/** A job's input as a JSON Schema, if its library can make one. Zod needs `unrepresentable` for dates and bigints. */
export function jsonSchemaOf(schema: StandardSchemaV1 | undefined): Record<string, unknown> | undefined {
  const converter = (schema as Partial<StandardJSONSchemaV1> | undefined)?.['~standard']?.jsonSchema;
  try {
    const converted = converter?.input({ target: 'draft-07', libraryOptions: { unrepresentable: 'any' } });
    return converted && JSON.stringify(converted).length <= LONGEST ? converted : undefined;
  } catch {
    return undefined;
  }
}
