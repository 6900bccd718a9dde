import type { NexJobOptions } from '@nexjob/core';
import type { TestNexJobOptions } from '@nexjob/core/testing';
import type { DashboardOptions } from '@nexjob/dashboard';

interface NestOptions {
  /** The application only enqueues: it runs no job, schedule or trigger, and connects on first use. */
  producerOnly?: boolean | undefined;
  /** Serves the dashboard at `path`, which is `/jobs` by default and takes no global prefix. */
  // biome-ignore lint/suspicious/noExplicitAny: The request is Express's or Fastify's, with whatever the application adds.
  dashboard?: (Omit<DashboardOptions<any>, 'nexjob'> & { path?: string | undefined }) | undefined;
}

/** What `NexJobModule.forRoot` takes: the options of `createNexJob`, and two more. */
export interface NexJobModuleOptions extends NexJobOptions, NestOptions {}

/** What `NexJobModule.forTest` takes: the options of `createTestNexJob`, and the same two more. */
export interface NexJobTestOptions extends TestNexJobOptions, NestOptions {}

/** The token of what `forRoot` was given. */
export const ROOT_OPTIONS = Symbol('NexJobModule.forRoot');
/** The token of what `forTest` was given. */
export const TEST_OPTIONS = Symbol('NexJobModule.forTest');
/** The token of the options in force. */
export const OPTIONS = Symbol('NexJobModule options');

/** A test's options go over the application's own, whose brokers and producer-only mode a test would not want. */
export function optionsInForce(root?: NexJobModuleOptions, test?: NexJobTestOptions): NexJobTestOptions {
  return test ? { ...root, triggers: undefined, producerOnly: false, ...test } : { ...root };
}
