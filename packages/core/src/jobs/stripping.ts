/** Finds out which fields of a value its schema strips, so that they are not stored. */

import { isDeepStrictEqual } from 'node:util';
import type { StandardSchemaV1 } from '@standard-schema/spec';
import { andThen, type MaybePromise } from '../support/maybe-promise.js';
import { applySchema } from './standard-schema.js';

type Members = Record<string, unknown>;

/** Whether it is a plain object or an array. Nothing else is taken apart. */
const isPlain = (value: unknown): value is Members =>
  typeof value === 'object' &&
  value !== null &&
  (Array.isArray(value) || (Object.getPrototypeOf(value) ?? Object.prototype) === Object.prototype);

const isCollection = (value: unknown) => value instanceof Map || value instanceof Set;

/** The parts of a container, by key or by position. */
const partsOf = (value: unknown) => (isCollection(value) ? [...value] : isPlain(value) ? value : undefined) as Members;

/** What a schema makes of a value, or `undefined` if it refuses it or throws. */
function attempt(schema: StandardSchemaV1, value: unknown): MaybePromise<{ value: unknown } | undefined> {
  const unwrap = (result: StandardSchemaV1.Result<unknown>) => (result.issues ? undefined : result);
  try {
    const result = applySchema(schema, value);
    return result instanceof Promise ? result.then(unwrap, () => undefined) : unwrap(result);
  } catch {
    return undefined;
  }
}

/** Whether a schema's output lacks any field of its input. If not, nothing was stripped. */
export function lacksFields(input: unknown, output: unknown, seen = new Set<unknown>()): boolean {
  const parts = input !== output && partsOf(input);
  if (!parts || seen.has(input)) return false;
  seen.add(input);
  const others = partsOf(output);
  return Object.keys(parts).some((key) => !others || !(key in others) || lacksFields(parts[key], others[key], seen));
}

/** Every object that can be reached from a value, through the fields of instances too. */
function objectsIn(root: unknown, isLeaf: (value: object) => boolean = () => false): Set<object> {
  const found = new Set<object>();
  const add = (value: unknown) => typeof value === 'object' && value !== null && found.add(value);
  add(root);
  for (const each of found) {
    if (isLeaf(each) || ArrayBuffer.isView(each)) continue;
    for (const part of isCollection(each) ? each : Object.values(each)) add(part);
  }
  return found;
}

/**
 * Removes, in place, the fields that the schema neither reads nor hands on. They can make no difference to it, whatever
 * it does with the rest: rename them, transform them, or add random defaults.
 */
function removeUnread(schema: StandardSchemaV1, value: unknown): MaybePromise<{ value: unknown }> {
  const unread = new Map<object, Set<string>>();
  const originals = new Map<object, object>();
  const watchers = new Map<object, object>();
  const watch = (part: unknown): unknown => {
    if (!isPlain(part) && !isCollection(part)) return part;
    if (!watchers.has(part)) {
      const watcher = isPlain(part) ? watchMembers(part) : part instanceof Map ? new Map() : new Set();
      watchers.set(part, watcher);
      originals.set(watcher, part);
      if (part instanceof Map) for (const [key, item] of part) (watcher as typeof part).set(key, watch(item));
      if (part instanceof Set) for (const item of part) (watcher as typeof part).add(watch(item));
    }
    return watchers.get(part);
  };
  const watchMembers = (part: Members) => {
    const read = (key: string | symbol) => {
      if (Array.isArray(part) || typeof key !== 'string') return;
      // An object that is only asked what it is may be kept out of sight, so it stays whole.
      if (!unread.has(part) && Object.hasOwn(part, key)) unread.set(part, new Set(Object.keys(part)));
      unread.get(part)?.delete(key);
    };
    // A copy takes the changes that some schemas make to their input.
    return new Proxy(Object.assign(Array.isArray(part) ? [] : {}, part), {
      get(copy, key) {
        read(key);
        const member = Reflect.get(copy, key);
        return typeof key === 'string' && member === part[key] ? watch(member) : member;
      },
      has(copy, key) {
        read(key);
        return key in copy;
      },
    });
  };

  return andThen(attempt(schema, watch(value)), (result) => {
    if (!result) return { value };
    const inOutput = objectsIn(result.value, (each) => originals.has(each));
    for (const whole of objectsIn([...inOutput].map((each) => originals.get(each)))) unread.delete(whole);
    for (const [part, keys] of unread) for (const key of keys) delete (part as Members)[key];
    return { value };
  });
}

/** Removes, in place, the fields that the output lacks, wherever the two have the same shape. */
function removeAbsent(input: unknown, output: unknown, seen = new Set<unknown>()): void {
  if (!isPlain(input) || !isPlain(output) || Array.isArray(input) !== Array.isArray(output) || seen.has(input)) return;
  seen.add(input);
  for (const key of Object.keys(input)) {
    if (key in output) removeAbsent(input[key], output[key], seen);
    else if (!Array.isArray(input)) delete input[key];
  }
}

/** An instance may have private fields, which no comparison sees. */
const isComparable = (value: unknown) =>
  [...objectsIn(value)].every((each) => isPlain(each) || isCollection(each) || each instanceof Date);

/**
 * A value without the fields that its schema strips. The output itself cannot be stored, since the schema is applied
 * again before each run, and a transform must not be applied twice. `fresh` gives a new copy of the value.
 */
export function stripped(
  schema: StandardSchemaV1,
  fresh: () => unknown,
  output: unknown,
): MaybePromise<{ value: unknown }> {
  const byOutput = () => {
    const value = fresh();
    removeAbsent(value, output);
    return value;
  };
  // This comes first, since it also covers the libraries that copy a value, and so read all of it, before they strip it.
  const tried = byOutput();
  const usable = isComparable(output) && !lacksFields(tried, output);
  return andThen(usable ? attempt(schema, tried) : undefined, (result) =>
    result && isDeepStrictEqual(result.value, output) ? { value: byOutput() } : removeUnread(schema, fresh()),
  );
}
