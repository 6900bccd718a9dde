import { isUtf8 } from 'node:buffer';
import { PARTITION_LENGTH } from '../jobs/spec.js';
import { bufferOf } from '../jobs/stored-text.js';
import type { TraceContext } from '../jobs/types.js';
import { truncate } from '../support/abridge.js';
import { digest } from '../support/ids.js';
import { isLabel } from '../support/options.js';

/** A body's bytes, without a copy. */
export const bytesOf = (body: Uint8Array | string): Buffer =>
  typeof body === 'string' ? Buffer.from(body) : bufferOf(body);

/** The exact text of a body, a BOM included, or `undefined` if it is not UTF-8. */
export function textOf(body: Uint8Array | string): string | undefined {
  if (typeof body === 'string') return body;
  return isUtf8(body) ? bytesOf(body).toString() : undefined;
}

/** A header's or key's value as text. */
export function fieldText(value: unknown): string {
  if (typeof value !== 'object' || value === null) return String(value ?? '');
  if (value instanceof Uint8Array) return textOf(value) ?? bytesOf(value).toString('base64');
  if (value instanceof Date) return value.toJSON() ?? '';
  return JSON.stringify(value, (_, part) => (typeof part === 'bigint' ? String(part) : part));
}

/** A partition for any text: the text itself if it can be one, and otherwise its start and a digest of the whole. */
export function partitionFor(text: string): string {
  if (isLabel(text, PARTITION_LENGTH)) return text;
  return `${truncate(text, 100).replace(/[\p{Cc}\p{Cs}]/gu, '\uFFFD')}#${digest(text)}`;
}

const TRACEPARENT = /^(?!ff)[0-9a-f]{2}-(?!0{32})[0-9a-f]{32}-(?!0{16})[0-9a-f]{16}-[0-9a-f]{2}$/;
/** The most that W3C Trace Context asks anyone to pass on. */
const TRACESTATE_LENGTH = 512;

/** A message's trace context, if it has a valid one. */
export function traceOf(headers: Readonly<Record<string, string>>, fallback: unknown): TraceContext | undefined {
  if (headers.traceparent === undefined && fallback === undefined) return undefined;
  const traceparent = [headers.traceparent, fallback]
    .map((value) => fieldText(value).trim())
    .find((text) => TRACEPARENT.test(text));
  if (!traceparent) return undefined;
  return { traceparent, tracestate: isLabel(headers.tracestate, TRACESTATE_LENGTH) ? headers.tracestate : undefined };
}
