import type { Type } from '@nestjs/common';
import { ContextIdFactory, ModuleRef, type ModulesContainer } from '@nestjs/core';
import { type AnyJob, ConfigurationError, type JobDeclaration, type RecurringOptions } from '@nexjob/core';
import { declarationOf, type Schedule, schedulesOf } from './decorators.js';

type Instance = Record<string, ((...args: unknown[]) => unknown) | undefined>;

/** A decorated provider. It is looked up only when a job runs, so it may itself depend on the NexJob instance. */
interface Provider {
  readonly type: Type;
  /** The singleton, or else a new instance for which `REQUEST` is this. */
  resolve(request: unknown): Instance | Promise<Instance>;
}

/** What the decorators come to, as options of `createNexJob`. */
export interface Discovered {
  readonly jobs: AnyJob[];
  readonly recurring: (RecurringOptions & { id: string })[];
}

const isDecorated = (type: unknown): type is Type =>
  typeof type === 'function' && (declarationOf(type) !== undefined || schedulesOf(type).length > 0);

function providersIn(modules: ModulesContainer): Provider[] {
  const found = new Map<Type, Provider>();
  for (const module of modules.values()) {
    for (const wrapper of [...module.providers.values(), ...module.controllers.values()]) {
      // A provider that a factory makes, or that a test has replaced, has its class only as its token.
      const type = [wrapper.metatype, wrapper.token].find(isDecorated);
      if (!type || found.has(type)) continue;
      const resolve = (request: unknown) => {
        if (wrapper.isDependencyTreeStatic() && !wrapper.isTransient) return wrapper.instance as Instance;
        const moduleRef = module.getProviderByKey<ModuleRef>(ModuleRef).instance;
        const contextId = ContextIdFactory.create();
        moduleRef.registerRequestByContextId(request, contextId);
        return moduleRef.resolve<Instance>(wrapper.token, contextId, { strict: true });
      };
      found.set(type, { type, resolve });
    }
  }
  return [...found.values()];
}

/** A handler that calls a provider's method. `REQUEST` is the handler's `ctx`. */
const calling =
  ({ type, resolve }: Provider, method: string) =>
  async (input: unknown, ctx: unknown) => {
    const instance = await resolve(ctx);
    if (!instance[method]) throw new ConfigurationError(`${type.name} has no method "${method}"`);
    return instance[method](input, ctx);
  };

function jobOf(provider: Provider, declaration: JobDeclaration<unknown>): AnyJob {
  const handler = declaration.batch ? 'executeBatch' : 'execute';
  const onDeadLetter = async (job: unknown, error: Error) => (await provider.resolve(job)).onDeadLetter?.(job, error);
  return {
    ...declaration,
    [handler]: calling(provider, handler),
    ...('onDeadLetter' in provider.type.prototype && { onDeadLetter }),
  } as AnyJob;
}

/** A `@Recurring` on a method, or on a class without `@Job`, makes that a job. */
function jobOfSchedule(provider: Provider, { options, method }: Schedule): AnyJob {
  const { name } = provider.type;
  if (!method) return jobOf(provider, { name: options.id ?? name });
  return { name: options.id ?? `${name}.${method}`, execute: calling(provider, method) };
}

/** Finds the jobs and schedules among the providers of every module, before any of them has been made. */
export function discover(modules: ModulesContainer): Discovered {
  const jobs: Discovered['jobs'] = [];
  const recurring: Discovered['recurring'] = [];
  for (const provider of providersIn(modules)) {
    const declaration = declarationOf(provider.type);
    const declared = declaration && jobOf(provider, declaration);
    if (declared) jobs.push(declared);
    for (const schedule of schedulesOf(provider.type)) {
      const job = declared && !schedule.method ? declared : jobOfSchedule(provider, schedule);
      if (job !== declared) jobs.push(job);
      recurring.push({ ...schedule.options, id: schedule.options.id ?? job.name, job });
    }
  }
  return { jobs, recurring };
}
