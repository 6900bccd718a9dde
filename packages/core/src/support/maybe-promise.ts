/** The result of a function that answers at once unless it has something to wait for. */
export type MaybePromise<T> = T | Promise<T>;

/** Goes on with a value, at once if it is there. */
export const andThen = <T, TNext>(
  value: MaybePromise<T>,
  next: (value: T) => MaybePromise<TNext>,
): MaybePromise<TNext> => (value instanceof Promise ? value.then(next) : next(value));
