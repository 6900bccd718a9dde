/** Keeps requests and credentials out of logs. HTTP and database clients hang both on the errors that they throw. */

import { inspect, types } from 'node:util';
import { isError, safeFieldsOfError } from './error-fields.js';
import { withoutUrlSecrets } from './url-secrets.js';

const MOST_LEVELS = 8;
/** How many objects of one line are searched for errors. */
const MOST_OBJECTS = 2000;
const MOST_PARTS = 20;

const STANDARD: readonly PropertyKey[] = ['name', 'message', 'stack', 'cause', 'errors'];

const isPlain = (value: object) =>
  Array.isArray(value) || Object.getPrototypeOf(Object.getPrototypeOf(value) ?? Object.prototype) === null;

/** What axios resolves with, and what its errors become as JSON. */
const hasRequest = (value: object) => 'config' in value && 'headers' in Object(value.config);

class Scrubber {
  private readonly done = new Map<object, unknown>();

  scrub(value: unknown, level: number): unknown {
    if (typeof value !== 'object' || value === null || types.isProxy(value)) return value;
    if (this.done.has(value)) return this.done.get(value);
    const failure = isError(value);
    if (level > MOST_LEVELS || this.done.size > MOST_OBJECTS) return failure ? '[Error]' : value;
    if (!failure && !isPlain(value)) return value;
    this.done.set(value, failure ? '[Circular]' : value);
    const scrubbed = failure ? this.error(value, level + 1) : this.members(value, level + 1);
    this.done.set(value, scrubbed);
    return scrubbed;
  }

  private members(value: object, level: number): object {
    const changes: Record<string, unknown> = hasRequest(value) ? { config: undefined, request: undefined } : {};
    const keys = Array.isArray(value) ? value.slice(0, MOST_OBJECTS).keys() : Object.keys(value).slice(0, MOST_OBJECTS);
    for (const key of keys) {
      if (Object.hasOwn(changes, key)) continue;
      const member: unknown = Object.getOwnPropertyDescriptor(value, key)?.value;
      // Text can be thrown too, and is then logged as `err`.
      const scrubbed =
        key === 'err' && typeof member === 'string' ? withoutUrlSecrets(member) : this.scrub(member, level);
      if (!Object.is(scrubbed, member)) changes[key] = scrubbed;
    }
    if (Object.keys(changes).length === 0) return value;
    return Array.isArray(value) ? Object.assign(value.slice(), changes) : { ...value, ...changes };
  }

  private error(error: Error & { errors?: unknown }, level: number): Error {
    const fields = safeFieldsOfError(error);
    const part = (value: unknown) => {
      if (typeof value === 'string') return withoutUrlSecrets(value);
      return Object(value) === value && !isError(value) ? safeFieldsOfError(value as object) : this.scrub(value, level);
    };
    const given = Array.isArray(error.errors) ? error.errors : undefined;
    const errors = given?.slice(0, MOST_PARTS).map(part);
    const cause = part(error.cause);
    const message = withoutUrlSecrets(String(error.message));
    const stack = withoutUrlSecrets(String(error.stack ?? ''));
    const isSafe =
      Reflect.ownKeys(error).every((key) => STANDARD.includes(key) || Object.hasOwn(fields, key)) &&
      Object.entries(fields).every(([key, value]) => typeof value !== 'string' || value === Reflect.get(error, key)) &&
      !('toJSON' in error || inspect.custom in error) &&
      message === error.message &&
      stack === (error.stack ?? '') &&
      cause === error.cause &&
      (given ? given.every((each, index) => each === errors![index]) : error.errors === undefined);
    if (isSafe) return error;

    // Loggers report the name of an error's class. The class itself may have getters that a copy would break.
    const className = String(error.constructor?.name);
    const Copy = { [className]: class extends Error {} }[className]!;
    const copy = Object.assign(new Copy(message), fields);
    const standard = { name: error.name, stack, cause, errors };
    for (const [key, value] of Object.entries(standard)) {
      if (value !== undefined) Object.defineProperty(copy, key, { value, writable: true, configurable: true });
    }
    return copy;
  }
}

/** A value that is safe to log: itself, or a copy in which each error has only its text, causes and small fields. */
export function scrub(value: unknown): unknown {
  if (typeof value !== 'object' || value === null) return value;
  try {
    return new Scrubber().scrub(value, 0);
  } catch {
    return { unreadable: 'A getter threw while this was being logged' };
  }
}
