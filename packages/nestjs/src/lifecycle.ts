import { Inject, Module } from '@nestjs/common';
import { HttpAdapterHost, ModulesContainer } from '@nestjs/core';
import { type NexJobTestOptions, OPTIONS } from './options.js';
import { NexJobService } from './service.js';

/** Starts and stops the instance in step with the application, and mounts the dashboard. */
@Module({})
export class NexJobLifecycleModule {
  constructor(
    @Inject(NexJobService) private readonly nexjob: NexJobService,
    @Inject(OPTIONS) private readonly options: NexJobTestOptions,
    @Inject(HttpAdapterHost) private readonly host: HttpAdapterHost,
    @Inject(ModulesContainer) modules: ModulesContainer,
  ) {
    // Nest starts modules from the furthest to the root, and stops them the other way. Any module may hold what a job
    // uses, so this one is put before the root.
    for (const module of modules.values()) if (module.metatype === NexJobLifecycleModule) module.distance = -1;
  }

  /** Nest calls this before it adds the routes, of which one might catch every path. */
  async configure(): Promise<void> {
    if (!this.options.dashboard) return;
    const { path = '/jobs', ...options } = this.options.dashboard;
    const prefix = `/${path}`.replace(/^\/+/, '/');
    const handler = (await import('@nexjob/dashboard')).dashboard({ ...options, nexjob: this.nexjob });
    const { httpAdapter } = this.host;
    if (httpAdapter.getType() === 'fastify') httpAdapter.getInstance().register(handler.fastify, { prefix });
    else httpAdapter.use(prefix, handler);
  }

  async onApplicationBootstrap(): Promise<void> {
    if (!this.options.producerOnly) await this.nexjob.start();
  }

  /** Running jobs finish before any other module lets go of anything. The server is still answering requests. */
  async onModuleDestroy(): Promise<void> {
    await this.nexjob.stop({ keepProducer: true });
  }

  async onApplicationShutdown(): Promise<void> {
    await this.nexjob.stop();
  }
}
