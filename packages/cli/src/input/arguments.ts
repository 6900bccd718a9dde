// Readers for the text of options. What a value may be is for the engine to say.
import type { JobFilter } from '@nexjob/core';
import { type Command, InvalidArgumentError } from 'commander';
import ms from 'ms';

/** A whole number. */
export function wholeNumber(text: string): number {
  if (/^\d+$/.test(text.trim())) return Number(text);
  throw new InvalidArgumentError('It must be a whole number.');
}

/** An empty value is most often a shell variable that was not set, and must not widen a filter. */
function nonEmpty(text: string): string {
  if (text.trim() === '') throw new InvalidArgumentError('It must not be empty.');
  return text;
}

/** A word from a fixed set, however it is capitalised. */
const keyword = (text: string): string => text.trim().toLowerCase();

/** A priority's name or number. */
export const priority = (text: string): string | number => (/^\s*\d+\s*$/.test(text) ? Number(text) : keyword(text));

/** An option that may be given several times. */
export const repeated = (text: string, earlier: string[] = []): string[] => [...earlier, nonEmpty(text)];

const keywords = (text: string, earlier: string[] = []) => [...earlier, ...text.split(',').map(keyword)];

/** A time, or how long ago. A bare number could be either, so it is left for the engine to refuse. */
function pastTime(text: string): Date | string {
  if (/[\d ]M\s*$/.test(text)) throw new InvalidArgumentError("Write 'm' for minutes, or days for months.");
  const ago = /[a-z]$/i.test(text.trim()) ? ms(text.trim() as ms.StringValue) : undefined;
  return ago === undefined ? text : new Date(Date.now() - Math.abs(ago));
}

/** Commander would keep only the last, and act on other jobs than were meant. */
const once =
  <T>(read: (text: string) => T) =>
  (text: string, earlier?: T): T => {
    if (earlier !== undefined) throw new InvalidArgumentError('It can be given only once.');
    return read(text);
  };

/** What `withFilter` adds to a command's options. */
export type FilterOptions = Omit<JobFilter, 'asOf' | 'failure' | 'where'>;

/** Adds the options that select jobs. */
export const withFilter = (command: Command): Command =>
  command
    .option('--status <statuses>', 'in one of these statuses, such as failed,expired', keywords)
    .option('--queue <queue>', 'in this queue', once(nonEmpty))
    .option('--name <name>', 'of this name', once(nonEmpty))
    .option('--tag <tag>', 'with this tag', once(nonEmpty))
    .option('--partition <partition>', 'in this partition', once(nonEmpty))
    .option('--idempotency-key <key>', 'with this idempotency key', once(nonEmpty))
    .option('--since <time>', 'enqueued since an ISO time, or this long ago, such as 2h', once(pastTime))
    .option('--until <time>', 'enqueued before an ISO time, or this long ago', once(pastTime))
    .option('--text <text>', 'with this text in the input or the last error', once(nonEmpty));
