// Values as JSON that people can read and edit, with a tag for each thing that JSON lacks: `{ "$date": "2030-…" }`.

/** What JSON can hold. */
export type Json = null | boolean | number | string | Json[] | { [key: string]: Json };

/** Matches a tag, with any number of dollar signs. A user's key that matches is escaped with one more dollar sign. */
export const TAG = /^\$+(date|bigint|bytes|uint8|map|set|kept)$/;
/** A limit on size, since shared references can expand to far more than was stored. 100 characters are one part. */
const MOST_PARTS = 200_000;
/** How deep a value in the notation may be. */
export const MOST_LEVELS = 250;

/** What to write for the parts of a value that are not simply copied. */
export interface Writer {
  /** Returns a replacement for a field's value, or `undefined` to write the value itself. */
  field(key: string, value: unknown): Json | undefined;
  text(text: string): string;
  /** Describes something that the notation cannot represent, such as a regular expression or a cycle. */
  other(value: unknown, description: string): string;
}

const isRecord = (value: object) => [Object.prototype, null].includes(Object.getPrototypeOf(value));
const base64 = (bytes: Uint8Array) => Buffer.from(bytes).toString('base64');

/** Writes a value in the notation. */
export function toNotation(root: unknown, writer: Writer): Json {
  const ancestors = new Set<unknown>();
  let parts = 0;
  const other = (value: unknown, description: string) => ({ $kept: writer.other(value, description) });
  const field = (key: unknown, value: unknown) =>
    (typeof key === 'string' ? writer.field(key, value) : undefined) ?? write(value);

  function contents(value: object): Json {
    if (Array.isArray(value)) {
      // Two items may be a name and its value, as in a list of headers.
      if (value.length === 2) return [write(value[0]), field(value[0], value[1])];
      return value.length > MOST_PARTS ? other(value, 'too long to show') : Array.from(value, write);
    }
    if (value instanceof Map) return { $map: [...value].map(([key, item]) => [write(key), field(key, item)]) };
    if (value instanceof Set) return { $set: [...value].map(write) };
    // In `{ name: 'Authorization', value }`, the name says what the value is.
    const { name, key: label = name } = value as Record<string, unknown>;
    return Object.fromEntries(
      Object.entries(value).map(([key, item]) => [
        TAG.test(key) ? `$${key}` : key,
        (key === 'value' && typeof label === 'string' ? writer.field(label, item) : undefined) ?? field(key, item),
      ]),
    );
  }

  function write(value: unknown): Json {
    parts += 1 + (typeof value === 'string' || value instanceof Uint8Array ? value.length / 100 : 0);
    if (parts > MOST_PARTS || ancestors.size > MOST_LEVELS) return other(value, 'too large to show');
    if (typeof value === 'string') return writer.text(value);
    if (typeof value === 'bigint') return { $bigint: String(value) };
    if (value === null || typeof value === 'boolean') return value;
    if (Object.is(value, -0)) return other(value, '-0');
    if (typeof value !== 'object') return Number.isFinite(value) ? (value as number) : other(value, String(value));
    if (value instanceof Date && value.toJSON()) return { $date: value.toJSON() };
    if (value instanceof Uint8Array) return { [Buffer.isBuffer(value) ? '$bytes' : '$uint8']: base64(value) };
    if (!(Array.isArray(value) || value instanceof Map || value instanceof Set || isRecord(value))) {
      return other(value, 'byteLength' in value ? value.constructor.name : writer.text(String(value)));
    }
    if (ancestors.has(value)) return other(value, 'circular');
    ancestors.add(value);
    const written = contents(value);
    ancestors.delete(value);
    return written;
  }
  return write(root);
}
