import { DevalueError, parse, stringify } from 'devalue';
import { truncate } from '../support/abridge.js';
import { parseStored } from './stored-text.js';

/** How deeply a value may nest. Beyond some thousands, reading it back would overflow the stack. */
const MAX_DEPTH = 200;

/** Starts the text of a value that JSON cannot carry. No JSON text starts with it. */
const RICH = '!';

const DATE_LENGTH = '["Date","2030-01-31T09:00:00.000Z"]'.length;

/** Why a value cannot be stored. The message reads on from the value's name. */
export class UnstorableValue extends Error {}

const tooLarge = (maxBytes: number) => new UnstorableValue(`is larger than maxPayloadBytes (${maxBytes} bytes)`);

/**
 * Checks that JSON gives a value back unchanged, and answers with what is left of `room`, which is in characters. The
 * answer is negative if JSON would change the value, or if the value is too deep or too large.
 */
function roomAfterJson(value: unknown, room: number, depth: number): number {
  if (typeof value === 'string') return room - value.length;
  if (typeof value === 'number') return Number.isFinite(value) && !Object.is(value, -0) ? room : -1;
  if (typeof value === 'boolean' || value === null) return room;
  if (typeof value !== 'object' || depth >= MAX_DEPTH) return -1;
  const prototype = Object.getPrototypeOf(value);
  let left = room;
  if (prototype === Array.prototype) {
    for (const item of value as unknown[]) {
      left = roomAfterJson(item, left - 2, depth + 1);
      if (left < 0) break;
    }
    return left;
  }
  if (prototype !== Object.prototype) return -1;
  for (const key in value) {
    left = roomAfterJson((value as Record<string, unknown>)[key], left - key.length - 4, depth + 1);
    if (left < 0) break;
  }
  return left;
}

/**
 * Refuses a rich value that is too deep or plainly too large, before any time goes into its text. It walks as devalue
 * does, copies nothing that is large, and counts no more than devalue writes: each value once, and each reference.
 */
function checkBounds(root: unknown, maxBytes: number): void {
  const seen = new Set<unknown>();
  let size = 0;
  const count = (characters: number) => {
    size += characters;
    if (size > maxBytes) throw tooLarge(maxBytes);
  };
  const visit = (value: unknown, depth: number): void => {
    count(2);
    // This comes first, because looking a string up in a set reads all of it.
    if (typeof value === 'string' && value.length > maxBytes) throw tooLarge(maxBytes);
    if (seen.has(value)) return;
    seen.add(value);
    if (typeof value === 'string') count(value.length + 2);
    else if (Number.isFinite(value)) count(String(value).length);
    else if (ArrayBuffer.isView(value) || value instanceof ArrayBuffer) count(value.byteLength);
    else if (value instanceof Date) count(Number.isNaN(value.getTime()) ? 0 : DATE_LENGTH);
    else if (typeof value === 'object' && value !== null) enter(value, depth + 1);
  };
  const enter = (value: object, depth: number): void => {
    if (depth > MAX_DEPTH) throw new UnstorableValue(`is nested more than ${MAX_DEPTH} levels deep`);
    count(2);
    if (value instanceof Map) for (const pair of value) for (const part of pair) visit(part, depth);
    else if (value instanceof Set) for (const part of value) visit(part, depth);
    else if (Array.isArray(value)) {
      let index = 0;
      while (index in value) visit(value[index++], depth);
      // A sparse array may be vast and empty, so after the first hole only its members are visited.
      if (index < value.length) for (const part of Object.values(value).slice(index)) visit(part, depth);
    } else {
      for (const key of Object.keys(value)) {
        count(key.length + 3);
        visit((value as Record<string, unknown>)[key], depth);
      }
    }
  };
  visit(root, 0);
}

type TypedArray = ArrayBufferView & { slice(): TypedArray };

const BUILT_IN = [Array, Map, Set, Date];

/** Stands in for an instance of a subclass, which devalue would store as its base, so that it is refused with its path. */
class Subclass {
  constructor(readonly original: object) {}
}

const REDUCERS = {
  Subclass: (value: unknown) =>
    typeof value === 'object' &&
    BUILT_IN.some((base) => value instanceof base && Object.getPrototypeOf(value) !== base.prototype) &&
    new Subclass(value as object),
  // By default devalue stores all the memory behind a view, and a small Buffer shares its memory with unrelated data.
  Buffer: (value: unknown) => Buffer.isBuffer(value) && [value.toString('base64')],
  View(value: unknown) {
    if (!ArrayBuffer.isView(value) || value.byteLength === value.buffer.byteLength) return false;
    const { buffer, byteOffset, byteLength } = value;
    if (value instanceof DataView) return new DataView(buffer.slice(byteOffset, byteOffset + byteLength));
    return (value as TypedArray).slice();
  },
};

const REVIVERS = {
  Buffer: ([base64]: [string]) => Buffer.from(base64, 'base64'),
  View: (view: unknown) => view,
};

function richText(value: unknown, maxBytes: number): string {
  checkBounds(value, maxBytes);
  try {
    const text = stringify(value, REDUCERS);
    // It escapes a few more characters than JSON does, and a search must find both forms alike.
    return RICH + (text.includes('\\u') ? JSON.stringify(JSON.parse(text)) : text);
  } catch (error) {
    if (!(error instanceof DevalueError)) throw error;
    const found = error.value instanceof Subclass ? error.value.original : error.value;
    const what = typeof found === 'object' ? `an instance of ${found.constructor?.name}` : `a ${typeof found}`;
    const reason = error.message.includes(' keys') ? 'an object with a symbol or "__proto__" key' : what;
    throw new UnstorableValue(
      `cannot be stored: ${error.path ? `at ${truncate(error.path, 500)} it has` : 'it is'} ${reason}`,
    );
  }
}

/**
 * The stored text of a value: nothing for `undefined`, JSON where that is faithful, and otherwise a richer form. JSON
 * repeats what is shared, and can grow exponentially by that, so it is given up at `longestJson` characters.
 */
export function encodeValue(value: unknown, maxBytes: number, longestJson = maxBytes): string {
  if (value === undefined) return '';
  const text = roomAfterJson(value, longestJson, 0) >= 0 ? JSON.stringify(value) : richText(value, maxBytes);
  if (text.length * 3 > maxBytes && Buffer.byteLength(text) > maxBytes) throw tooLarge(maxBytes);
  return text;
}

const parseRich = (text: string): unknown => parse(text.slice(1), REVIVERS);

/** The value that `encodeValue` was given. It throws `UnreadableText` for any other text. */
export function decodeValue(text: string): unknown {
  if (text === '') return undefined;
  return parseStored(text, text[0] === RICH ? parseRich : JSON.parse);
}

/** Text as it looks inside a stored value. */
export const storedForm = (text: string): string => JSON.stringify(text).slice(1, -1);
