import * as v from 'valibot';
import { byName, label } from '../support/options.js';

// biome-ignore lint/suspicious/noExplicitAny: It lets users write these callbacks without annotations.
type Any = any;

/** Makes the instances of a class come back from the store as instances. */
export interface ValueType<T = Any> {
  /** It is asked about every object that is not a plain object or an array. */
  is(value: Any): boolean;
  /** Gives any value that can be stored. */
  encode(value: T): unknown;
  decode(data: Any): T;
}

/** The `types` option: each type under a name, which is stored with its values and so must not change. */
export type ValueTypes = Readonly<Record<string, ValueType>>;

/** The classes that a `types` option registers. */
export type ClassesOf<TTypes extends ValueTypes> = ReturnType<TTypes[keyof TTypes]['decode']>;

/** What storing a value depends on. An instance's configuration is one. */
export interface ValueRules {
  readonly maxPayloadBytes: number;
  readonly types: ReadonlyMap<string, ValueType>;
}

/** Passes each type itself on, so that its methods keep their `this`. */
export const typesOption = byName(
  label(100),
  v.custom<ValueType>(
    (given) => ['is', 'encode', 'decode'].every((method) => typeof Object(given)[method] === 'function'),
    'must have the functions "is", "encode" and "decode"',
  ),
);
