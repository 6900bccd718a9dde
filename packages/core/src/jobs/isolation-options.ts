import { pathToFileURL } from 'node:url';
import bytes from 'bytes';
import * as v from 'valibot';

export const MEGABYTE = 1024 * 1024;

function bytesIn(size: number | string): number {
  // Kubernetes and Docker write the same units as `Mi` and `m`.
  const parsed = typeof size === 'string' ? bytes.parse(size.trim().replace(/(?<=[kmgt])i?b?$/i, 'b')) : size;
  return Number.isFinite(parsed) ? (parsed as number) : 0;
}

const isUrl = (entry: string) => /^[a-z]{2,}:/i.test(entry);

const entry = v.pipe(
  v.custom<URL | string>(
    (given) =>
      given instanceof URL
        ? given.protocol === 'file:'
        : typeof given === 'string' && given !== '' && (!isUrl(given) || /^file:/i.test(given)),
    "must be a module's file URL or path, such as import.meta.url",
  ),
  v.transform((given) => (given instanceof URL || isUrl(given) ? String(given) : pathToFileURL(given).href)),
);

const maxMemory = v.pipe(
  v.custom<number | string>(
    (given) => bytesIn(given as number | string) >= 32 * MEGABYTE,
    "must be a size of at least 32 MB: bytes, or text such as '512MB'",
  ),
  v.transform(bytesIn),
);

/** A definition's `isolation`, with `entry` as a file URL and `maxMemory` in bytes. */
export const isolationOptions = v.strictObject({ entry, maxMemory: v.optional(maxMemory) });
