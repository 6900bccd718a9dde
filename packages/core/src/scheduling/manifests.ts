import type { Nodes } from '../cluster/nodes.js';
import type { Engine } from '../engine/engine.js';
import { Records } from '../engine/records.js';
import { digest } from '../support/ids.js';
import { Loop, type LoopHost } from '../support/loop.js';
import { type Registration, scheduleName } from './options.js';
import type { ScheduleStore } from './schedule-store.js';

/** The schedules that one version of a service declares. */
export interface Manifest {
  /** What the nodes of that version report. */
  readonly key: string;
  readonly ids: readonly string[];
  readonly jobs: readonly string[];
}

/** All manifests share one record, so that declaring a schedule fails the guard of any write that would drop it. */
const KEY = 'all';

/** The manifest of an instance that declares these schedules. */
export function manifestOf({ jobs: { all } }: Pick<Engine, 'jobs'>, declared: readonly Registration[]): Manifest {
  const ids = declared.map(({ id }) => id);
  const timings = declared
    .map(({ id, cron, timeZone, startAt, endAt, jitter }) =>
      JSON.stringify({ id, cron, timeZone, startAt, endAt, jitter }),
    )
    .sort();
  const jobs = all.flatMap(({ spec }) => [spec.name, ...spec.aliases]).sort();
  return { key: digest(JSON.stringify([timings, jobs])), ids, jobs };
}

function overlap(some: readonly string[], others: readonly string[]): boolean {
  const known = new Set(others);
  return some.some((name) => known.has(name));
}

/** Versions of a service have a job in common; or a schedule, if the service runs no jobs itself. */
const sameService = (a: Manifest, b: Manifest) =>
  a.jobs.length + b.jobs.length === 0 ? overlap(a.ids, b.ids) : overlap(a.jobs, b.jobs);

/** Declares this instance's schedules, and stops those that a deploy has dropped once their version has gone. */
export class Manifests {
  private readonly records: Records<readonly Manifest[]>;
  private readonly loop: Loop;
  private declared = false;

  constructor(
    private readonly engine: LoopHost & Pick<Engine, 'store' | 'writer' | 'notifications' | 'logger' | 'config'>,
    private readonly nodes: Nodes,
    private readonly schedules: ScheduleStore,
    private readonly own: Manifest,
    /** Registers this instance's declared schedules. */
    private readonly register: () => Promise<unknown>,
  ) {
    this.records = new Records(engine.store, 'manifest');
    this.loop = new Loop(engine, 'looking for dropped recurring jobs', () => this.round());
  }

  /** To be called after this node's first heartbeat, which keeps its manifest from being taken for a dead one. */
  async start(): Promise<void> {
    await this.declare();
    this.engine.notifications.on('nodes', () => this.loop.wake());
    this.loop.wake(await this.round());
  }

  /** To be called when the store may have lost the declarations. */
  declareAgain(): void {
    if (!this.declared) return;
    this.declared = false;
    this.loop.wake();
  }

  stop(): Promise<void> {
    return this.loop.stop();
  }

  private async declare(): Promise<void> {
    const { own, records } = this;
    const { writer } = this.engine;
    let first: string | undefined;
    await writer.untilApplied('declare the recurring jobs', async () => {
      const seen = await records.one(KEY);
      first ??= seen?.revision ?? '';
      // A write that came after the first read has done this one's work, so nodes that start together need not queue.
      if (seen?.revision !== first && seen?.value.some(({ key }) => key === own.key)) return true;
      const others = seen?.value.filter(({ key }) => key !== own.key) ?? [];
      return (await writer.commit({ records: [records.put(KEY, seen, [...others, own])] })) || undefined;
    });
    await this.register();
    this.declared = true;
  }

  private async round(): Promise<number> {
    const { own, schedules, records } = this;
    const { writer, logger, config } = this.engine;
    const seen = await records.one(KEY);
    const all = seen?.value ?? [];
    // Other nodes remove the manifest of a version whose nodes have all been evicted, as after a freeze.
    if (!this.declared || !all.some(({ key }) => key === own.key)) return this.declare().then(() => 0);
    const versions = all.filter((other) => other.key !== own.key && sameService(own, other));
    if (versions.length === 0) return Infinity;
    const live = await this.nodes.refresh();
    const gone = versions.filter(({ key }) => !live.some((node) => node.manifest === key));
    if (gone.length === 0) return config.heartbeatInterval;

    // A node of the other version may have been the last to register, while both were running.
    await this.register();
    const rest = all.filter((manifest) => !gone.includes(manifest));
    const wanted = new Set(rest.flatMap(({ ids }) => ids));
    const unwanted = await schedules.find(gone.flatMap(({ ids }) => ids).filter((id) => !wanted.has(id)));
    const dropped = unwanted.filter(({ value }) => value.definition.declared && !value.dropped);
    const changes = dropped.map((entry) => schedules.put(entry, { ...entry.value, dropped: true }));
    if (await writer.commit({ records: [records.put(KEY, seen, rest), ...changes] })) {
      for (const { value } of dropped) logger.warn(`${scheduleName(value.id)} is no longer declared, and has stopped`);
    }
    return 0;
  }
}
