import * as errors from '../errors.js';
import { toError } from '../jobs/failure.js';
import * as steering from '../jobs/steering.js';
import type { ValueRules, ValueType } from '../jobs/value-types.js';
import { decodeValue, encodeValue, UnstorableValue } from '../jobs/values.js';
import { truncate } from '../support/abridge.js';
import { ignore } from '../support/async.js';
import { isError } from '../support/error-fields.js';

/** The largest object on an error or in a log line that crosses whole. */
const WHOLE_BYTES = 64 * 1024;
/** An error or another instance does not cross as a value, which would lose its class and its getters. */
const instance: ValueType = {
  is: (value) => isError(value) || Object.prototype.toString.call(value) === '[object Object]',
  encode() {
    throw new UnstorableValue();
  },
  decode: ignore,
};
const WHOLE: ValueRules = { maxPayloadBytes: WHOLE_BYTES, types: new Map([['instance', instance]]) };
/** How deep errors may nest, and how far other objects that cannot cross whole are followed. */
const ERROR_DEPTH = 6;
const OBJECT_DEPTH = 2;
const MOST_FIELDS = 100;
const TAIL = 4000;

/** Anything that `instanceof` can be asked about. */
export type ErrorClass = { readonly name: string; readonly prototype: unknown };

/** The classes that both processes have, under names that no minifier changes. */
const SHARED = new Map<string, ErrorClass>(
  Object.entries({
    ...{ Error, AggregateError, EvalError, RangeError, ReferenceError, SyntaxError, TypeError, URIError },
    ...errors,
    ...steering,
  }),
);
const SHARED_NAMES = new Map([...SHARED].map(([name, { prototype }]) => [prototype, name]));

type Field = [key: string, value: Serialised, enumerable: boolean];

/** An error or a log line's field on its way between processes. Unlike a job's values, it is never refused. */
export type Serialised =
  | { readonly text: string }
  | { readonly items: Serialised[] }
  /** An error has `classes`: the names of its own and those it extends. */
  | { readonly fields: Field[]; readonly classes?: string[] };

function prototypesOf(value: object): object[] {
  const prototype = Object.getPrototypeOf(value);
  return prototype === null || prototype === Object.prototype ? [] : [prototype, ...prototypesOf(prototype)];
}

/** Getters count too: that is where a `Response` keeps its status, and a `DOMException` its name. */
function fieldsOf(value: object, packField: (field: unknown) => Serialised): Field[] {
  const keys = new Set([value, ...prototypesOf(value)].flatMap((each) => Object.getOwnPropertyNames(each)));
  return [...keys].slice(0, MOST_FIELDS).flatMap((key): Field[] => {
    try {
      const field = (value as Record<string, unknown>)[key];
      const enumerable = Object.prototype.propertyIsEnumerable.call(value, key);
      return typeof field === 'function' ? [] : [[key, packField(field), enumerable]];
    } catch {
      return [];
    }
  });
}

/** As much of a text as crosses. Its end is kept too, since that is where a stack has its frames. */
export const packText = (text: string): string =>
  text.length > WHOLE_BYTES ? truncate(text, WHOLE_BYTES - TAIL) + text.slice(-TAIL) : text;

/** Packs as much of a value as can cross. */
export function pack(value: unknown, objects = OBJECT_DEPTH, causes: readonly unknown[] = []): Serialised {
  if (typeof value === 'string') return { text: JSON.stringify(packText(value)) };
  if (isError(value)) {
    if (causes.length === ERROR_DEPTH || causes.includes(value)) return { text: '' };
    const classes = prototypesOf(value).map((each) => SHARED_NAMES.get(each) ?? String(each.constructor?.name));
    return { classes, fields: fieldsOf(value, (field) => pack(field, objects, [...causes, value])) };
  }
  try {
    return { text: encodeValue(value, WHOLE) };
  } catch {
    if (typeof value !== 'object' || value === null || objects === 0 || ArrayBuffer.isView(value)) return { text: '' };
    const packPart = (part: unknown) => pack(part, objects - 1, causes);
    return Array.isArray(value)
      ? { items: value.slice(0, MOST_FIELDS).map(packPart) }
      : { fields: fieldsOf(value, packPart) };
  }
}

/** Packs whatever was thrown. */
export const packError = (thrown: unknown): Serialised => pack(toError(thrown));

/** Rebuilds a value. An error gets the nearest of its classes that is built in, NexJob's, or among `known`. */
export function unpack(serialised: Serialised, known: readonly ErrorClass[] = []): unknown {
  if ('text' in serialised) return decodeValue(serialised.text, WHOLE);
  if ('items' in serialised) return serialised.items.map((item) => unpack(item, known));
  const [nearest] = (serialised.classes ?? []).flatMap(
    (name) => known.find((each) => each.name === name) ?? SHARED.get(name) ?? [],
  );
  const rebuilt = nearest ? Object.setPrototypeOf(new Error(), nearest.prototype as object) : {};
  for (const [key, field, enumerable] of serialised.fields) {
    Object.defineProperty(rebuilt, key, {
      value: unpack(field, known),
      enumerable,
      writable: true,
      configurable: true,
    });
  }
  return rebuilt;
}
