import { Global, Module } from '@nestjs/common';
import { ModulesContainer } from '@nestjs/core';
import { ConfigurationError, createNexJob, type NexJob, type NexJobOptions } from '@nexjob/core';
import { discover } from './discovery.js';
import { NexJobHealthIndicator } from './health.js';
import { nestLogger } from './logger.js';
import { type NexJobTestOptions, OPTIONS, optionsInForce, ROOT_OPTIONS, TEST_OPTIONS } from './options.js';
import { NexJobService } from './service.js';

async function createInstance(modules: ModulesContainer, given: NexJobTestOptions): Promise<NexJob> {
  const holding = (token: symbol) => [...modules.values()].filter((module) => module.providers.has(token)).length;
  if (holding(ROOT_OPTIONS) > 1)
    throw new ConfigurationError(
      'NexJobModule.forRoot is imported more than once. It is global, so import it in one module',
    );

  const { producerOnly, dashboard: _, jobs = [], recurring = [], logger = nestLogger(), ...rest } = given;
  if (producerOnly !== undefined && typeof producerOnly !== 'boolean')
    throw new ConfigurationError(
      `NexJobModule: "producerOnly" must be true or false (got ${JSON.stringify(producerOnly)})`,
    );
  const found = discover(modules);
  const listed = Array.isArray(recurring)
    ? recurring
    : Object.entries(recurring).map(([id, each]) => ({ ...each, id }));
  const options = { ...rest, logger, jobs: [...jobs, ...found.jobs], recurring: [...listed, ...found.recurring] };
  if (holding(TEST_OPTIONS) === 0) return createNexJob(options as NexJobOptions);
  return (await import('@nexjob/core/testing')).createTestNexJob(options);
}

/** Holds the one instance, however many of `forRoot` and `forTest` an application has. */
@Global()
@Module({
  providers: [
    {
      provide: OPTIONS,
      useFactory: optionsInForce,
      inject: [ROOT_OPTIONS, TEST_OPTIONS].map((token) => ({ token, optional: true })),
    },
    { provide: NexJobService, useFactory: createInstance, inject: [ModulesContainer, OPTIONS] },
    NexJobHealthIndicator,
  ],
  exports: [OPTIONS, NexJobService, NexJobHealthIndicator],
})
export class NexJobInstanceModule {}
