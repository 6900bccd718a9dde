import { Inject, Injectable } from '@nestjs/common';
import type { Health } from '@nexjob/core';
import { NexJobService } from './service.js';

type Details = Omit<Health, 'ok' | 'status'> & { status: 'up' | 'down'; health: Health['status'] };

/** A health indicator for Terminus: `health.check([() => jobs.isHealthy()])`. */
@Injectable()
export class NexJobHealthIndicator {
  readonly #nexjob: NexJobService;

  constructor(@Inject(NexJobService) nexjob: NexJobService) {
    this.#nexjob = nexjob;
  }

  /** `down` only if the instance is unhealthy. One that is degraded is `up`, and lists its problems. */
  async isHealthy(key = 'nexjob'): Promise<Record<string, Details>> {
    const { ok, status, ...details } = await this.#nexjob.health();
    return { [key]: { status: ok ? 'up' : 'down', health: status, ...details } };
  }
}
