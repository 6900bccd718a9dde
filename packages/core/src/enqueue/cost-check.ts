import { inForce } from '../cluster/set-limits.js';
import type { Settings } from '../cluster/settings.js';
import type { Tenants } from '../cluster/tenants.js';
import { rulesOf } from '../config/throttle-rules.js';
import { InvalidInputError } from '../errors.js';
import { costOf } from '../jobs/cost.js';
import { messageOf } from '../jobs/failure.js';
import type { JobSpec, ThrottleSpec } from '../jobs/spec.js';
import type { NewJob } from './new-job.js';

/** An input's cost under a throttle, or a refusal of the input. */
export function checkedCost(spec: JobSpec, throttle: ThrottleSpec, input: unknown): number {
  try {
    return costOf(throttle, input);
  } catch (cause) {
    const problem = `has no usable cost: ${messageOf(cause)}`;
    throw new InvalidInputError(`The input of job ${JSON.stringify(spec.name)} ${problem}`, { cause });
  }
}

/** Refuses a job that costs more than a whole limit. The store is asked only before a refusal, as the limit may be raised. */
export class CostCheck {
  constructor(
    private readonly settings: Pick<Settings, 'readLimits'>,
    private readonly tenants: Pick<Tenants, 'read'>,
  ) {}

  readonly check = (job: NewJob, spec: JobSpec, input: unknown): NewJob | Promise<NewJob> => {
    const over = new Map<ThrottleSpec, number>();
    for (const throttle of spec.throttle) {
      const cost = checkedCost(spec, throttle, input);
      if (cost > Math.min(throttle.maxConcurrent ?? Infinity, throttle.rate?.limit ?? Infinity))
        over.set(throttle, cost);
    }
    return over.size === 0 ? job : this.checkSetLimits(job, spec, over);
  };

  private async checkSetLimits(job: NewJob, spec: JobSpec, costs: ReadonlyMap<ThrottleSpec, number>): Promise<NewJob> {
    const { partition, options } = job;
    const limits = await this.settings.readLimits(options.tx);
    const tenant = (await this.tenants.read([partition], options.tx)).get(partition);
    const rules = rulesOf([spec], 'process').get(spec)!;
    for (const [{ resource, perPartition }, cost] of costs) {
      for (const rule of rules.filter((each) => each.resource === resource && each.perPartition === perPartition)) {
        const limit = inForce(rule, limits, tenant)?.limit ?? Infinity;
        if (cost <= limit) continue;
        const problem = `costs ${cost} of the resource ${JSON.stringify(resource)}, whose limit is ${limit}`;
        throw new InvalidInputError(`The input of job ${JSON.stringify(spec.name)} ${problem}`);
      }
    }
    return job;
  }
}
