/**
 * Tells the compiler which classes the `types` option registers, so that they keep their type in `Stored`:
 * `declare module '@nexjob/core' { interface RegisteredTypes { Decimal: Decimal } }`.
 */
// biome-ignore lint/suspicious/noEmptyInterface: Applications add to it.
export interface RegisteredTypes {}

type Json = string | number | boolean | null | undefined | readonly Json[] | { readonly [key: string]: Json };

// biome-ignore lint/suspicious/noConfusingVoidType: A handler that returns nothing has this type.
type Unchanged = Json | bigint | void | RegExp | URL | URLSearchParams | ArrayBuffer | ArrayBufferView;

type Callable = (...args: never[]) => unknown;

/** Functions, promises, streams, responses and blobs, and what axios resolves with. */
type Live =
  | symbol
  | Callable
  | PromiseLike<unknown>
  | AsyncIterable<unknown>
  | { pipe: Callable; on: Callable }
  | { arrayBuffer: Callable }
  | { status: number; headers: unknown; config: unknown; data: unknown };

type IsAny<T> = 0 extends 1 & T ? true : false;

type DataKey<T, Key extends keyof T> = Key extends symbol
  ? never
  : IsAny<T[Key]> extends true
    ? Key
    : [T[Key]] extends [null | undefined]
      ? Key
      : NonNullable<T[Key]> extends Callable
        ? never
        : Key;

type Fields<T, TKept> = { [Key in keyof T as DataKey<T, Key>]: Stored<T[Key], TKept> };

type DocumentKey = `$${string}` | 'baseModelName' | 'collection' | 'db' | 'errors' | 'id' | 'isNew' | 'schema';

/** The overloads of `toJSON` on Sequelize's rows and Mongoose's documents hide what it gives, so those are known by shape. */
type FromJson<T, TJson, TKept> = T extends { dataValues: infer TValues }
  ? Fields<TValues, TKept>
  : T extends { $locals: object }
    ? Fields<Omit<T, DocumentKey>, TKept>
    : object extends TJson
      ? Fields<T, TKept>
      : TJson extends { toJSON: Callable }
        ? Fields<TJson, TKept>
        : Stored<TJson, TKept>;

type StoredObject<T, TKept> = T extends readonly (infer TItem)[]
  ? number extends T['length']
    ? Stored<TItem, TKept>[]
    : { [Index in keyof T]: Stored<T[Index], TKept> }
  : T extends Date
    ? Date
    : [T, 'stack'] extends [Error, keyof T]
      ? keyof T extends keyof Error
        ? Error
        : Error & Pick<T, keyof T & ('code' | 'status' | 'statusCode')>
      : T extends { toJSON(): infer TJson }
        ? FromJson<T, TJson, TKept>
        : T extends ReadonlyMap<infer TKey, infer TValue>
          ? Map<Stored<TKey, TKept>, Stored<TValue, TKept>>
          : T extends ReadonlySet<infer TItem>
            ? Set<Stored<TItem, TKept>>
            : Fields<T, TKept>;

/**
 * What a value of type `T` is when it comes back from the store. An instance of a class becomes its data, and a live
 * thing, such as a stream, becomes `undefined`. `TKept` and `RegisteredTypes` name the classes that stay as they are.
 */
export type Stored<T, TKept = never> = unknown extends T
  ? T
  : T extends Unchanged | TKept | RegisteredTypes[keyof RegisteredTypes]
    ? T
    : T extends Live
      ? undefined
      : StoredObject<T, TKept>;
