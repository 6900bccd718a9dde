import { DevalueError, parse, stringify } from 'devalue';
import { type ErrorDetails, messageOf, rebuildError } from './failure.js';
import { MAX_DEPTH, plainData, Typed, tooLarge, unstorable } from './plain-data.js';
import { codecOf, UnreadableText } from './stored-text.js';
import type { ValueRules } from './value-types.js';

export { OversizedValue, UnstorableValue } from './plain-data.js';

/** Starts the text of a value that JSON cannot carry. No JSON text starts with it. */
const RICH = '!';

/** A stored value is sound, but this instance cannot make it an instance of its registered type. Another may. */
export class UndecodedType extends Error {}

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

type TypedArray = ArrayBufferView & { slice(): TypedArray };

const REDUCERS = {
  Type: (value: unknown) => value instanceof Typed && value.type !== undefined && [value.type, value.data],
  Error: (value: unknown) => value instanceof Typed && value.data,
  // By default devalue stores all the memory behind a view, and a small Buffer shares its memory with unrelated data.
  Buffer: (value: unknown) => Buffer.isBuffer(value) && [value.toString('base64')],
  View(value: unknown) {
    if (!ArrayBuffer.isView(value) || value.byteLength === value.buffer.byteLength) return false;
    const { buffer, byteOffset, byteLength } = value;
    if (!('slice' in value)) return new DataView(buffer.slice(byteOffset, byteOffset + byteLength));
    return (value as TypedArray).slice();
  },
};

const REVIVERS = {
  Error: (details: ErrorDetails) => rebuildError(details),
  Buffer: ([base64]: [string]) => Buffer.from(base64, 'base64'),
  View: (view: unknown) => view,
};

function richText(data: unknown): string {
  try {
    const text = stringify(data, REDUCERS);
    // It escapes a few more characters than JSON does, and a search must find both forms alike.
    return RICH + (text.includes('\\u') ? JSON.stringify(JSON.parse(text)) : text);
  } catch (error) {
    throw error instanceof DevalueError ? unstorable(error.path, 'an object with a "__proto__" key') : error;
  }
}

/**
 * The stored text of a value: nothing for `undefined`, JSON where that is faithful, and otherwise a richer form. JSON
 * repeats what is shared, and can grow exponentially by that, so it is given up at `longestJson` characters.
 */
export function encodeValue(value: unknown, rules: ValueRules, longestJson = rules.maxPayloadBytes): string {
  if (value === undefined) return '';
  const maxBytes = rules.maxPayloadBytes;
  let text: string;
  if (roomAfterJson(value, longestJson, 0) >= 0) text = JSON.stringify(value);
  else {
    const data = plainData(value, rules);
    text = roomAfterJson(data, longestJson, 0) >= 0 ? JSON.stringify(data) : richText(data);
  }
  if (text.length * 3 > maxBytes && Buffer.byteLength(text) > maxBytes) throw tooLarge(maxBytes);
  return text;
}

/** The same for a value that has been stored before. It is never refused, since it may come from a higher limit. */
export const encodeAgain = (value: unknown, { types, maxPayloadBytes }: ValueRules): string =>
  encodeValue(value, { types, maxPayloadBytes: Infinity }, maxPayloadBytes);

type Types = Pick<ValueRules, 'types'>;

function revive({ types }: Types, name: string, data: unknown): unknown {
  const what = `a value of the type ${JSON.stringify(name)}`;
  const type = types.get(name);
  if (!type) throw new UndecodedType(`it has ${what}, which is not among this instance's "types"`);
  try {
    return type.decode(data);
  } catch (cause) {
    throw new UndecodedType(`it has ${what} that cannot be decoded: ${messageOf(cause)}`, { cause });
  }
}

function parseValue(text: string, reviveType: (typed: [name: string, data: unknown]) => unknown): unknown {
  if (text === '') return undefined;
  try {
    return text[0] === RICH ? parse(text.slice(1), { ...REVIVERS, Type: reviveType }) : JSON.parse(text);
  } catch (error) {
    throw error instanceof UndecodedType ? error : new UnreadableText(codecOf(text));
  }
}

/** The stored form of what `encodeValue` was given, for a handler. It throws `UnreadableText` or `UndecodedType`. */
export const decodeValue = (text: string, rules: Types): unknown =>
  parseValue(text, ([name, data]) => revive(rules, name, data));

/** The same for any other reader. One that lacks a registered type, as the command line does, gets that type's data. */
export const readValue = (text: string, rules: Types): unknown =>
  parseValue(text, ([name, data]) => (rules.types.has(name) ? revive(rules, name, data) : data));

/** Text as it looks inside a stored value. */
export const storedForm = (text: string): string => JSON.stringify(text).slice(1, -1);
