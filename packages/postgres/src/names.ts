import { createHash } from 'node:crypto';

/**
 * Quotes any name as an identifier. Punctuation is written as Unicode escapes, so that neither the quotes around a
 * function's body nor an ORM that looks for `?` and `$1` can mistake part of the name for its own.
 */
export function identifier(name: string): string {
  const escaped = name.replace(/["'$?\\:;]/g, (mark) => `\\${mark.charCodeAt(0).toString(16).padStart(4, '0')}`);
  return escaped === name ? `"${name}"` : `U&"${escaped}"`;
}

/** A SHA-256 hash of some texts. */
export const digest = (...parts: string[]) => createHash('sha256').update(JSON.stringify(parts)).digest();

/** The channel of a schema's notifications. It is a hash, since a schema's name may use up all the length that is allowed. */
export const channelOf = (schema: string) => `nexjob_${digest(schema).toString('hex', 0, 12)}`;

/** The key of an advisory lock: a positive `bigint`, as text. */
export const lockKey = (schema: string, purpose: string) => String(digest(schema, purpose).readBigUInt64BE() >> 1n);
