import { ConfigurationError } from '../errors.js';
import { ignore } from '../support/async.js';
import type { CheckedHooks } from './hooks.js';
import { type JobPolicy, type JobSpec, policyOf, specOf } from './spec.js';

/** A job that this instance can run. */
export interface OwnJob {
  /** With the instance's hooks applied. */
  readonly spec: JobSpec;
  /** As the job was defined. */
  readonly defined: JobSpec;
  readonly policy: JobPolicy;
}

/** A job that has an `onDeadLetter` has its failures recorded for a call, which the instance's hooks then share. */
const withHooks = (spec: JobSpec, { timeout, deadLetterHooks }: CheckedHooks): JobSpec => ({
  ...spec,
  timeout: spec.timeout ?? timeout,
  onDeadLetter: spec.onDeadLetter ?? (deadLetterHooks.length > 0 ? ignore : undefined),
});

/** The jobs whose code this instance has, by name and alias. */
export class Registry {
  readonly all: readonly OwnJob[];
  private readonly byName = new Map<string, OwnJob>();

  constructor(jobs: readonly unknown[], maxAttempts: number, hooks: CheckedHooks) {
    this.all = jobs.map((job) => {
      const defined = specOf(job, 'definition');
      const spec = withHooks(defined, hooks);
      const own = { spec, defined, policy: policyOf(spec, maxAttempts) };
      for (const name of [spec.name, ...spec.aliases]) {
        if (this.byName.has(name))
          throw new ConfigurationError(`Two jobs have the name or alias ${JSON.stringify(name)}`);
        this.byName.set(name, own);
      }
      return own;
    });
  }

  get(name: string): OwnJob | undefined {
    return this.byName.get(name);
  }
}
