/** Turns any value into the data that is stored for it, or says why it has none. */

import { EventEmitter } from 'node:events';
import { Stream } from 'node:stream';
import { types } from 'node:util';
import { truncate } from '../support/abridge.js';
import { fieldsOfError, isError } from '../support/error-fields.js';
import type { ValueRules } from './value-types.js';

/** How deeply a value may nest. Beyond some thousands, reading it back would overflow the stack. */
export const MAX_DEPTH = 200;

const DATE_LENGTH = '["Date","2030-01-31T09:00:00.000Z"]'.length;

/** The built-in kinds, beside dates and bytes, that devalue stores as they are. */
const BUILT_IN = /^(RegExp|URL|URLSearchParams|Number|String|Boolean|BigInt|Temporal\.\w+)$/;

/** Why a value cannot be stored. The message reads on from the value's name. */
export class UnstorableValue extends Error {}

/** The value is data, but there is too much of it. */
export class OversizedValue extends UnstorableValue {}

export const tooLarge = (maxBytes: number) => new OversizedValue(`is larger than maxPayloadBytes (${maxBytes} bytes)`);

export const unstorable = (path: string, what: string) =>
  new UnstorableValue(`cannot be stored: ${path ? `at ${truncate(path, 500)} it has` : 'it is'} ${what}`);

/** The data of an error, or of an instance of the registered type that is named. */
export class Typed {
  data: unknown;
  constructor(readonly type?: string) {}
}

type Members = Record<string | symbol, unknown>;

/** Unlike `instanceof`, it holds for values from another realm. */
const kindOf = (value: object) => Object.prototype.toString.call(value).slice(8, -1);

function isPlain(value: object): boolean {
  const prototype = Object.getPrototypeOf(value);
  return prototype === null || prototype === Object.prototype || prototype === Array.prototype;
}

/** Promises, streams, and what has a body, such as a `Response`. The `toJSON` that some have gives their request. */
const isLive = (value: Members) =>
  typeof value.then === 'function' ||
  typeof value.arrayBuffer === 'function' ||
  value instanceof Stream ||
  Symbol.asyncIterator in value;

/** Clients and connections, and built-in objects whose state is out of reach, such as a `WeakMap` or a generator. */
const hasNoData = (value: object) =>
  value instanceof EventEmitter ||
  value instanceof EventTarget ||
  (kindOf(value) !== 'Object' && !isPlain(value) && Object.keys(value).length === 0);

/** Makes the copy. It counts no more than is written, and gives up as soon as that is too much. */
class Copier {
  /** Each value is copied and counted once, so what is shared stays shared. */
  private readonly copies = new Map<unknown, unknown>();
  /** The way to the value in hand: names of fields, and positions. */
  private readonly path: (string | number)[] = [];
  private size = 0;

  constructor(private readonly rules: ValueRules) {}

  copy(value: unknown, depth: number): unknown {
    this.count(1);
    // This comes first, because looking a string up in a map reads all of it.
    if (typeof value === 'string' && value.length > this.rules.maxPayloadBytes) this.count(value.length);
    if (typeof value === 'function' || typeof value === 'symbol') throw this.refusal(`a ${typeof value}`);
    if (typeof value === 'object' && value !== null) {
      return this.copies.has(value) ? this.copies.get(value) : this.copyObject(value as Members, depth + 1);
    }
    if (!this.copies.has(value)) {
      this.copies.set(value, value);
      if (typeof value === 'string') this.count(value.length + 2);
      else if (Number.isFinite(value)) this.count(String(value).length);
    }
    return value;
  }

  private copyObject(value: Members, depth: number): unknown {
    if (!isPlain(value)) {
      for (const [name, type] of this.rules.types) {
        if (type.is(value)) return this.typed(value, name, type.encode(value), depth);
      }
      if (isError(value)) {
        const data = { ...fieldsOfError(value), name: String(value.name), message: String(value.message) };
        return this.typed(value, undefined, data, depth);
      }
      const size = this.sizeIfBuiltIn(value);
      if (size !== undefined) {
        this.count(size);
        return this.keep(value, types.isDate(value) ? new Date(value.getTime()) : value);
      }
      if (isLive(value)) throw this.refusalOf(value);
    }
    if (typeof value.toJSON !== 'function') return this.copyMembers(value, value, depth);
    const data: unknown = value.toJSON();
    // Members are copied in the name of the original, so that a cycle through `toJSON` closes.
    const isFinal = Object(data) === data && (isPlain(data as object) || data instanceof value.constructor);
    if (isFinal) return this.copyMembers(value, data as Members, depth);
    return this.keep(value, this.copy(data, this.within(depth)));
  }

  private copyMembers(original: object, value: Members, depth: number): unknown {
    this.within(depth);
    this.count(1);
    const member = (key: string | number, item: unknown) => {
      this.path.push(key);
      const copy = this.copy(item, depth);
      this.path.pop();
      return copy;
    };
    if (Array.isArray(value)) {
      const list = this.keep<unknown[]>(original, []);
      while (list.length in value) list.push(member(list.length, value[list.length]));
      // A sparse array may be vast and empty, so after the first hole only its members are visited.
      const later = list.length < value.length ? Object.keys(value).slice(list.length).map(Number) : [];
      for (const index of later) if (index < value.length) list[index] = member(index, value[index]);
      list.length = value.length;
      return list;
    }
    if (types.isMap(value)) {
      const map = this.keep(original, new Map());
      for (const [key, item] of value) map.set(member(map.size, key), member(map.size, item));
      return map;
    }
    if (types.isSet(value)) {
      const set = this.keep(original, new Set());
      for (const item of value) set.add(member(set.size, item));
      return set;
    }
    if (hasNoData(value)) throw this.refusalOf(value);
    const fields = this.keep<Members>(original, Object.getPrototypeOf(value) === null ? Object.create(null) : {});
    for (const key of Object.keys(value)) {
      if (key === 'toJSON' && typeof value.toJSON === 'function') continue;
      this.count(key.length + 3);
      const copy = member(key, value[key]);
      if (key === '__proto__') Object.defineProperty(fields, key, { value: copy, enumerable: true });
      else fields[key] = copy;
    }
    return fields;
  }

  private sizeIfBuiltIn(value: object): number | undefined {
    if (ArrayBuffer.isView(value) || types.isArrayBuffer(value)) return value.byteLength;
    if (types.isDate(value)) return Number.isNaN(value.getTime()) ? 0 : DATE_LENGTH;
    return BUILT_IN.test(kindOf(value)) ? 0 : undefined;
  }

  /** It is remembered only once its data is copied, since a cycle through it could not be decoded. */
  private typed(value: object, type: string | undefined, data: unknown, depth: number): Typed {
    return this.keep(value, Object.assign(new Typed(type), { data: this.copy(data, this.within(depth)) }));
  }

  private keep<T>(original: object, copy: T): T {
    this.copies.set(original, copy);
    return copy;
  }

  private within(depth: number): number {
    if (depth > MAX_DEPTH) throw new OversizedValue(`is nested more than ${MAX_DEPTH} levels deep`);
    return depth;
  }

  private count(characters: number): void {
    this.size += characters;
    if (this.size > this.rules.maxPayloadBytes) throw tooLarge(this.rules.maxPayloadBytes);
  }

  private refusalOf(value: object): UnstorableValue {
    return this.refusal(`an instance of ${value.constructor?.name || kindOf(value)}`);
  }

  private refusal(what: string): UnstorableValue {
    const steps = this.path.map((key) => (typeof key === 'number' ? `[${key}]` : `.${truncate(key, 500)}`));
    return unstorable(steps.join(''), what);
  }
}

/** A copy of a value in which each instance of a class is its data. It throws `UnstorableValue` if there is none. */
export const plainData = (value: unknown, rules: ValueRules): unknown => new Copier(rules).copy(value, 0);
