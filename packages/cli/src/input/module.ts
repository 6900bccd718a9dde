// Reads a module of the user's, whose jobs and instance may come from another copy of core.
import { existsSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import type { AnyJob, NexJob } from '@nexjob/core';
import { messageOf, UsageError } from '../errors.js';

const has = (value: unknown, method: string) => typeof Object(value)[method] === 'function';

/** Whether an export is what `createNexJob` makes. */
export const isInstance = (value: unknown): value is NexJob => has(value, 'start') && has(value, 'enqueueGraph');

/** Whether an export is a job with a handler. */
export const isJob = (value: unknown): value is AnyJob =>
  (has(value, 'execute') || has(value, 'executeBatch')) && typeof Object(value).name === 'string';

/** A module's exports, with those of a CommonJS module or a default object spread among them. */
export async function exportsOf(path: string): Promise<Record<string, unknown>> {
  if (!existsSync(path)) throw new UsageError(`There is no module at ${path}`);
  const module = await import(pathToFileURL(path).href).catch((cause) => {
    const hint = cause?.code === 'ERR_UNKNOWN_FILE_EXTENSION' && 'Compile it, or set NODE_OPTIONS="--import tsx"';
    throw new Error(`Cannot load ${path}: ${hint ? `${messageOf(cause)}. ${hint}` : (cause?.stack ?? cause)}`, {
      cause,
    });
  });
  return isInstance(module.default) || isJob(module.default) ? module : { ...module, ...module.default };
}
