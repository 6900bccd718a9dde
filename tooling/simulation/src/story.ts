import { createNexJob } from '@nexjob/core';
import { isFinished } from '@nexjob/core/storage';
import { below, findLeftovers, pick, recordJobs, recordSchedule, recordsOf, stopSchedule } from '@nexjob/invariants';
import { Cluster } from './cluster.js';
import { emptyStore, silent, storageOf } from './disk.js';
import { FAULTS, QUEUES } from './faults.js';
import { type Setting, TIMINGS } from './node.js';

/** For how long work arrives and faults strike, in simulated milliseconds. */
const STORM = 2500;
/** Long enough for every node to follow a step of the store's clock, and for what that leaves to be corrected. */
const LONGEST_DRAIN = 150_000;
const MOST_NODES = 50;
const DAY = 86_400_000;

/** The kinds of record that last only until a sweep. */
const SWEPT = [
  'permit',
  'key',
  'departed',
  'result',
  'heirs',
  'signal',
  'signalkey',
  'waiter',
  'addition',
  'recheck',
  'cancelled',
];

/** A storm of work and faults, and then a calm in which everything must drain. */
export class Story {
  private readonly cluster: Cluster;
  /** When the last fault ends. */
  private calmAt = 0;

  constructor(private readonly setting: Setting) {
    const { world } = setting;
    const size = world.chance(0.04) ? Math.ceil(world.between(4, MOST_NODES)) : 2 + below(world, 2);
    this.cluster = new Cluster(setting, size);
  }

  async tell(): Promise<void> {
    const { world } = this.setting;
    await this.storm();
    if (world.chance(0.2)) await this.blackout();
    const drained = await this.drain();
    await this.takeStock();
    if (drained && world.chance(0.1)) await this.age();
  }

  /** Work comes in bursts, and most faults strike just after one, while much is half done. */
  private async storm(): Promise<void> {
    const { setting, cluster } = this;
    const { world } = setting;
    const faults = Object.values(FAULTS).filter(() => world.chance(0.5));
    const strike = () => {
      const node = cluster.any();
      if (!node || faults.length === 0) return;
      this.calmAt = Math.max(this.calmAt, world.elapsed() + pick(world, faults)(node, setting, cluster));
    };
    const act = () => {
      const node = cluster.any();
      node?.process.run(0, async () => {
        node.acting++;
        await (world.chance(0.3) ? node.client.operate() : node.client.produce());
        node.acting--;
      });
    };

    cluster.replenish();
    await world.sleep(world.between(1, 20) + 20 * setting.weather.latency * world.random());
    do {
      for (let left = 1 + below(world, 6); left > 0; left--) world.after(world.between(1, 100), act);
      if (world.chance(0.6)) world.after(world.between(0.5, 200), strike);
      await world.sleep(world.between(50, 700));
      if (world.chance(0.6)) cluster.replenish();
    } while (world.elapsed() < STORM);
    await this.endSchedule();
    await world.sleep(200);
  }

  /** Everything dies, and stays dead for long enough that finished jobs may be purged as soon as nodes are back. */
  private async blackout(): Promise<void> {
    const { world, record } = this.setting;
    for (const node of this.cluster.nodes) node.crash();
    record({ type: 'fault', what: 'blackout', from: world.now(), to: world.now() + 120_000, keepsLease: true });
    await world.sleep(120_000);
  }

  private async endSchedule(): Promise<void> {
    await stopSchedule(this.setting.observer).catch(() => {});
  }

  private async drain(): Promise<boolean> {
    const { world, server, record, complain } = this.setting;
    const { nodes } = this.cluster;
    const idle = async () => (await server.store.counts()).every(({ state }) => isFinished(state));
    const awaited = () => nodes.flatMap((node) => [...node.awaited]);
    const drained = await world.until(LONGEST_DRAIN, async () => {
      this.cluster.replenish();
      if (world.elapsed() < this.calmAt || server.stragglers > 0) return false;
      if (nodes.some((node) => node.state !== 'running' || node.acting > 0)) return false;
      // Again, since no node may have got as far as registering it before.
      await this.endSchedule();
      // The store may have lost the end of a pause.
      for (const queue of QUEUES) await this.setting.observer.control.resumeQueue(queue);
      return (await idle()) && awaited().length === 0 && (await findLeftovers(server.store)).length === 0;
    });
    if (drained) return true;
    complain('drains', `The cluster is not at rest, with its nodes ${nodes.map(({ state }) => state).join(', ')}`);
    if (!(await idle())) return false;
    for (const id of awaited()) complain('drains', `waitFor(${id}) never ended`);
    for (const leftover of await findLeftovers(server.store)) record(leftover);
    return false;
  }

  private async takeStock(): Promise<void> {
    const { world, server, record } = this.setting;
    // Retention must not move a job from the store to the archive while they are read.
    for (const node of this.cluster.nodes) node.process.freeze(1000);
    await world.sleep(100);
    await recordSchedule(this.setting.observer, record);
    await recordJobs(this.setting.observer, record);
    if (server.archive.size === 0) return;
    const archive = await emptyStore(world);
    await archive.commit({ revision: '', inserts: [...server.archive.values()], moves: [], records: [] });
    await recordJobs(createNexJob({ storage: storageOf(archive), clock: world, logger: silent }), record);
  }

  /** Once every retention period has passed, nothing of any job or any dead node may be left. */
  private async age(): Promise<void> {
    const { world, server, record, complain } = this.setting;
    const [survivor, ...others] = this.cluster.nodes;
    await Promise.all(others.map((node) => node.stop()));
    // Two rounds to give a node up for dead, and five for the searches for its jobs.
    for (let round = 0; round < 7; round++) {
      // A store that lost the schedule has been given it again, without its pause.
      await this.endSchedule();
      survivor!.freeze(100 * DAY);
      await world.sleep(100 * DAY + (round === 0 ? TIMINGS.heartbeatTimeout : 0) + TIMINGS.pollingInterval);
    }
    for (const leftover of await recordsOf(server.store, SWEPT)) record(leftover);
    for (const { state, count } of await server.store.counts())
      complain('nothingLeaks', `${count} ${state} jobs were never purged`);
  }
}
