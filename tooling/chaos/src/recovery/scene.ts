import { createNexJob, type NexJob, type NexJobOptions } from '@nexjob/core';
import { storageAt } from '../stores/address.js';
import type { Site } from '../stores/sites.js';
import { Child } from '../support/child.js';
import { silent } from '../support/logger.js';
import { until } from '../support/time.js';
import { recoveryJobs, type Sighting } from './jobs.js';

/** For whatever is not being measured. It is generous, since dozens of processes start at once. */
export const PATIENCE = 120_000;

/** One case's processes, and a node in this process that outlives them. All have default options. */
export class Scene {
  /** What the surviving node's handlers did. */
  readonly seen: Sighting[] = [];
  private readonly children: Child<Sighting>[] = [];
  private releaseOwn = () => {};
  private own: NexJob | undefined;

  constructor(
    readonly site: Site,
    readonly namespace: string,
  ) {}

  /** The survivor, which is only a producer until it is started. */
  async survivor(
    options: Pick<NexJobOptions, 'workers'> = {},
    address = this.site.address(this.namespace),
  ): Promise<NexJob> {
    const released = new Promise<void>((resolve) => {
      this.releaseOwn = resolve;
    });
    const jobs = recoveryJobs('survivor', (sighting) => this.seen.push(sighting), released);
    const storage = await storageAt(address);
    this.own = createNexJob({ storage, jobs, logger: silent, handleSignals: false, ...options });
    return this.own;
  }

  spawn(address = this.site.address(this.namespace)): Child<Sighting> {
    const child = new Child<Sighting>(new URL('./worker.js', import.meta.url), address, { stdio: 'ignore' });
    this.children.push(child);
    return child;
  }

  /** Lets every waiting job end. */
  release(): void {
    this.releaseOwn();
    for (const child of this.children) child.send('release');
  }

  /** Waits for a job to end. */
  ended(id: string, ms = PATIENCE) {
    return until(`job ${id} to end`, ms, async () => {
      const job = await this.own!.getJob(id);
      return job?.finishedAt && job;
    });
  }

  async close(): Promise<void> {
    this.release();
    await Promise.all([this.own?.stop(), ...this.children.map((child) => child.kill())]);
  }
}

/** Waits until a handler has done something with a job. */
export const sighted = (sightings: readonly Sighting[], event: Sighting['event'], id: string, ms = PATIENCE) =>
  until(`job ${id} to be ${event}`, ms, () => sightings.find((each) => each.event === event && each.id === id));
