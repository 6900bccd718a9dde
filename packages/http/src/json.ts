import { isSafeNumber, parse } from 'lossless-json';
import { Refusal } from './refusal.js';

/** Only a long number, or one with a long exponent, can be past what a double holds. */
const MAY_BE_ROUNDED = /\d{16}|\d[eE][+-]?\d{3}/;

const utf8 = new TextDecoder('utf-8', { fatal: true });

function refuseIfRounded(digits: string): string {
  if (isSafeNumber(digits, { approx: true })) return digits;
  throw new Refusal(422, `The number ${digits.slice(0, 40)} would be rounded. Send it as text`);
}

/** Parses a body, and refuses what would be quietly changed: bytes that are not UTF-8, or a number such as a 64-bit id. */
export function parseBody(bytes: Buffer): unknown {
  if (bytes.length === 0) return undefined;
  try {
    const text = utf8.decode(bytes);
    const value: unknown = JSON.parse(text);
    if (MAY_BE_ROUNDED.test(text)) parse(text, null, { parseNumber: refuseIfRounded, onDuplicateKey() {} });
    return value;
  } catch (error) {
    throw error instanceof Refusal
      ? error
      : new Refusal(400, `The body is not JSON in UTF-8: ${(error as Error).message}`);
  }
}

/** Writes an answer. Values that JSON lacks take the form that they have in an event stream. */
export const toJson = (answer: unknown): string =>
  JSON.stringify(answer, (_, value) => {
    if (typeof value === 'bigint') return String(value);
    if (value instanceof Error) return { name: value.name, message: value.message };
    return value instanceof Map || value instanceof Set ? [...value] : value;
  });
