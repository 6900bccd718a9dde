import { inspect } from 'node:util';
import * as v from 'valibot';
import { abridge, truncate } from '../support/abridge.js';
import { fieldsOfError, isError, safeFieldsOfError } from '../support/error-fields.js';
import { scrub } from '../support/scrub.js';
import { withoutUrlSecrets } from '../support/url-secrets.js';
import { parseStored } from './stored-text.js';

const MESSAGE_LENGTH = 2000;
const STACK_LENGTH = 8000;
/** How many of an error's causes are stored with it. */
const MOST_CAUSES = 5;

const mark = v.nullish(v.union([v.string(), v.number(), v.boolean()]));
const SUMMARY = v.tuple([v.string(), v.string(), mark, mark]);

/** An error in a form that can be stored. */
export interface ErrorDetails {
  readonly name: string;
  readonly message: string;
  /** With the stacks of its causes. */
  readonly stack?: string;
  readonly code?: string | number | undefined;
  /** For a failed request, the status of its response. */
  readonly status?: string | number | undefined;
  /** Its other small fields, such as `errno`, `constraint` or `requestId`. */
  readonly [field: string]: unknown;
}

/** Anything can be thrown, even something whose properties throw in turn. */
function safely(read: () => string, otherwise: string): string {
  try {
    return read();
  } catch {
    return otherwise;
  }
}

/** What was thrown, as an `Error`. */
export function toError(thrown: unknown): Error {
  if (isError(thrown)) return thrown;
  const message = safely(() => {
    const stated = typeof thrown === 'string' ? thrown : (thrown as Partial<Error> | undefined)?.message;
    return typeof stated === 'string' ? stated : inspect(abridge(scrub(thrown)), { breakLength: Infinity });
  }, 'A value that cannot be shown was thrown');
  return Object.assign(
    new Error(message, { cause: thrown }),
    typeof thrown === 'object' && thrown && fieldsOfError(thrown),
  );
}

/** The nearest of the errors behind one: its cause, the parts of an `AggregateError`, and theirs. */
function causesOf(error: Error): Error[] {
  const found = new Set([error]);
  for (const each of found) {
    const parts = each instanceof AggregateError && Array.isArray(each.errors) ? each.errors.slice(0, MOST_CAUSES) : [];
    for (const next of [each.cause, ...parts]) if (isError(next) && found.size <= MOST_CAUSES) found.add(next);
  }
  return [...found].slice(1);
}

/**
 * An error's message, without the secrets in its URLs. A failed connection to several addresses has no message of its
 * own, so it gets those of its first parts.
 */
export function messageOf(thrown: unknown): string {
  let left = 4 * MOST_CAUSES;
  const read = (error: Error): string =>
    safely(() => {
      if (error.message || !(error instanceof AggregateError)) return withoutUrlSecrets(String(error.message || ''));
      const parts = error.errors.slice(0, left);
      left -= parts.length;
      return parts.map((part) => truncate(read(toError(part)), MESSAGE_LENGTH)).join('; ');
    }, '');
  return read(toError(thrown));
}

/** A stack starts with the message, and a long one would leave no room for the frames. */
function stackOf(error: Error): string {
  const stack = withoutUrlSecrets(String(error.stack ?? ''));
  const message = typeof error.message === 'string' ? withoutUrlSecrets(error.message) : '';
  const at = message.length > MESSAGE_LENGTH ? stack.indexOf(message.slice(0, MESSAGE_LENGTH)) : -1;
  if (at < 0) return truncate(stack, STACK_LENGTH);
  // The two can differ, as when each was cut on its way from an isolated job.
  const end = stack.startsWith(message, at) ? at + message.length : stack.indexOf('\n    at ', at + MESSAGE_LENGTH);
  const frames = end < 0 ? '' : truncate(stack.slice(end), STACK_LENGTH);
  return stack.slice(0, at) + truncate(message, MESSAGE_LENGTH) + frames;
}

/** The bounded details of an error. */
export const detailsOf = (error: Error): ErrorDetails => ({
  ...safeFieldsOfError(error),
  name: safely(() => truncate(String(error.name), 200), 'Error'),
  message: truncate(messageOf(error), MESSAGE_LENGTH),
  stack: safely(() => truncate([error, ...causesOf(error)].map(stackOf).join('\nCaused by: '), STACK_LENGTH), ''),
});

/** An `Error` again, from what was stored. */
export const rebuildError = ({ name, message, stack, ...fields }: ErrorDetails): Error =>
  Object.defineProperties(Object.assign(new Error(message), fields), {
    name: { value: name, writable: true, configurable: true },
    stack: { value: stack || `${name}: ${message}`, writable: true, configurable: true },
  });

/** What a job's `error` field holds: short, and a list so that a search finds no key names in it. */
export function summarise({ name, message, code, status }: ErrorDetails): string {
  const parts = [name, truncate(message, 500), code, status];
  while (parts.at(-1) === undefined) parts.pop();
  return JSON.stringify(parts);
}

/** Reads a job's `error` field, or throws `UnreadableText`. */
export function readSummary(summary: string): ErrorDetails | undefined {
  if (summary === '') return undefined;
  const [name, message, code, status] = parseStored(summary, (text) => v.parse(SUMMARY, JSON.parse(text)));
  return { name, message, ...fieldsOfError({ code, status }) };
}

/** The same, with a stand-in for an error that cannot be read. */
export function summaryOrStandIn(summary: string): ErrorDetails | undefined {
  try {
    return readSummary(summary);
  } catch (error) {
    return { name: 'Unreadable', message: `The error cannot be read: ${messageOf(error)}` };
  }
}
