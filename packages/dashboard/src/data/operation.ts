import { checkOptions } from '@nexjob/core/storage';
import * as v from 'valibot';

// How long answers are shared. Each is a little under the interval at which a page asks, so twenty tabs cost what one does.
export const LIVE = 900;
export const RECENT = 1900;
export const SLOW = 4900;

type Fields<TEntries extends v.ObjectEntries> = v.StrictObjectSchema<TEntries, undefined>;

/** Something that a page asks for. The browser's code takes its types from these. */
export interface Read<TArgs = unknown, TResult = unknown> {
  readonly schema: v.GenericSchema<TArgs, unknown>;
  /** For how many milliseconds an answer is shared. */
  readonly freshFor: number;
  run(name: string, args: unknown): Promise<TResult>;
}

/** Something that an operator does. */
export interface Write<TArgs = unknown, TResult = unknown> {
  readonly schema: v.GenericSchema<TArgs, unknown>;
  run(name: string, args: unknown, actor: string): Promise<TResult>;
}

/** Defines a read, whose arguments are checked before `load` gets them. */
export function read<TEntries extends v.ObjectEntries, TResult>(
  freshFor: number,
  entries: TEntries,
  load: (args: v.InferOutput<Fields<TEntries>>) => Promise<TResult>,
): Read<v.InferInput<Fields<TEntries>>, TResult> {
  const schema = v.strictObject(entries);
  return { schema, freshFor, run: async (name, args) => load(checkOptions(name, schema, args)) };
}

/** Defines a write, whose arguments are checked before `apply` gets them. */
export function write<TEntries extends v.ObjectEntries, TResult>(
  entries: TEntries,
  apply: (args: v.InferOutput<Fields<TEntries>>, actor: string) => Promise<TResult>,
): Write<v.InferInput<Fields<TEntries>>, TResult> {
  const schema = v.strictObject(entries);
  return { schema, run: async (name, args, actor) => apply(checkOptions(name, schema, args), actor) };
}

/** A name, id or other short text. The engine applies its own rules as well. */
export const short = v.pipe(v.string(), v.maxLength(500, 'must have at most 500 characters'));

/** Where a listing goes on. */
export const cursor = v.optional(v.pipe(v.string(), v.maxLength(4000)));
