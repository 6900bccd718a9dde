import type { Type } from '@nestjs/common';
import { ConfigurationError, declareJob, type JobDeclaration, type RecurringOptions } from '@nexjob/core';

/** Where core looks for the declaration that a class stands for. */
const DECLARATION = Symbol.for('nexjob.declaration');

// biome-ignore lint/suspicious/noExplicitAny: Without a schema, only the class that is decorated knows its input.
type Unstated = any;

/** What `@Job` takes: everything that `defineJob` does but the code and `isolation`. */
export type JobOptions<TInput = Unstated, TParsed = TInput> = Omit<
  JobDeclaration<TInput, unknown, TParsed>,
  'isolation'
>;

type Without<T, TKey extends PropertyKey> = T extends unknown ? Omit<T, TKey> : never;

/** What `@Recurring` takes: a schedule without its job. */
export type ScheduleOptions = Without<RecurringOptions<string>, 'job'> & {
  /** By default, the job's name. A class or method that has no `@Job` is itself the job, and this is its name too. */
  id?: string | undefined;
};

/** A `@Recurring`, and the method that it is on, if any. */
export interface Schedule {
  readonly options: ScheduleOptions;
  readonly method: string | undefined;
}

type Handler<TInput> =
  { execute: (input: TInput, ctx: never) => unknown } | { executeBatch: (items: never, ctx: never) => unknown };

const schedules = new WeakMap<object, Schedule[]>();

/** Makes a provider a job. Its `execute` does the work, and its `onDeadLetter`, if any, follows the final failure. */
export function Job<TInput = Unstated, TParsed = TInput>(options: JobOptions<TInput, TParsed>) {
  return (target: Type<Handler<TParsed>>): void => {
    if ('isolation' in options) {
      const advice = 'since a child process has no providers. Write it with defineJob, and list it in "jobs"';
      throw new ConfigurationError(`${target.name}: @Job cannot have "isolation", ${advice}`);
    }
    // A producer enqueues with the class alone, and so could not call a method.
    if ('partition' in target.prototype)
      throw new ConfigurationError(`${target.name}: give "partition" in the options of @Job, not as a method`);
    Object.defineProperty(target, DECLARATION, { value: declareJob(options as JobDeclaration<unknown>) });
  };
}

/** Runs a job on a schedule: the class that it is on, or any provider's method. A class or method may have several. */
export function Recurring(options: ScheduleOptions) {
  return (target: object, method?: string): void => {
    if (method !== undefined && typeof target === 'function')
      throw new ConfigurationError(`${target.name}.${method}: @Recurring cannot be on a static method`);
    const type = method === undefined ? target : target.constructor;
    schedules.set(type, [{ options, method }, ...(schedules.get(type) ?? [])]);
  };
}

/** What `@Job` says of a class. A subclass is a job only if it has its own. */
export const declarationOf = (type: object): JobDeclaration<unknown> | undefined =>
  Object.getOwnPropertyDescriptor(type, DECLARATION)?.value;

/** The schedules of a class, and of the methods that it has or inherits. */
export function schedulesOf(type: object): Schedule[] {
  const parent = Object.getPrototypeOf(type);
  const inherited = parent ? schedulesOf(parent).filter(({ method }) => method !== undefined) : [];
  return [...(schedules.get(type) ?? []), ...inherited];
}
