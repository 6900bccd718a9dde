import { createNexJob, type NexJob, type NexJobOptions } from '@nexjob/core';
import { type Client, createWorkload, type Fault, type Recorder } from '@nexjob/invariants';
import { Connection, type Weather } from './connection.js';
import { Process } from './process.js';
import type { Server } from './server.js';
import type { World } from './world.js';

/** The engine's intervals, short so that a few simulated seconds hold many of each. */
export const TIMINGS = {
  heartbeatInterval: 500,
  heartbeatTimeout: 3000,
  disconnectTimeout: 1000,
  pollingInterval: 1000,
  storageTimeout: 800,
  abortGracePeriod: 200,
  shutdownTimeout: 1000,
};

/** What the nodes of one simulation share. */
export interface Setting {
  readonly world: World;
  readonly server: Server;
  /** An instance that no fault can reach. */
  readonly observer: NexJob;
  readonly weather: Weather;
  readonly longestWork: number;
  readonly onlyKind: string | undefined;
  readonly options: Partial<NexJobOptions>;
  readonly record: Recorder;
  /** Takes a fault of the engine's that the ledger cannot show. */
  complain(invariant: string, message: string): void;
}

/** A process that runs the workload on a real engine. */
export class Node {
  readonly process: Process;
  readonly connection: Connection;
  readonly nexjob: NexJob;
  readonly client: Client;
  state: 'starting' | 'running' | 'stopping' | 'gone' = 'starting';
  /** The id under which it last joined. */
  id = '';
  /** Until when something was wrong with this node in particular. */
  troubledUntil = -Infinity;
  /** The jobs for which it is in `waitFor`. */
  readonly awaited = new Set<string>();
  /** How many of its client's calls have no answer yet. */
  acting = 0;
  private frozenFor = 0;
  private lostLease: { to: number } | undefined;

  constructor(
    private readonly setting: Setting,
    readonly name: string,
    workers: number,
  ) {
    const { world, server, weather, longestWork, onlyKind, record, complain } = setting;
    const process = new Process(world, name);
    if (world.chance(0.5)) process.skew = (world.random() - 0.5) * world.between(10, 1e8);
    this.process = process;
    this.connection = new Connection(world, server, process, weather);

    const sleep = (ms: number) => process.sleep(ms);
    const workload = createWorkload({
      node: name,
      record,
      now: world.now,
      random: world.random,
      sleep,
      longestWork,
      onlyKind,
    });
    const log = (...line: unknown[]) => world.trace(name, 'logs', line.at(-1));
    const error = (fields: object | string, message?: unknown) => {
      log(message);
      if (String(message).startsWith('The job failed')) return;
      complain('noErrors', `${name} logged "${message}": ${(fields as { err?: Error }).err?.stack}`);
    };
    this.nexjob = createNexJob({
      ...TIMINGS,
      ...workload.options,
      ...setting.options,
      workers,
      storage: this.connection.storage,
      clock: process.clock,
      handleSignals: false,
      logger: { debug: log, info: log, warn: log, error },
    });
    this.client = workload.attach(this.nexjob);
    this.nexjob.on('enqueued', ({ id }) => world.chance(0.05) && this.waitFor(id));
    this.nexjob.start().then(
      () => {
        if (this.state === 'starting') this.state = 'running';
      },
      () => this.crash(),
    );
  }

  /** Enters a fault that the engine should ride out, unless it costs the lease, which is entered by itself. */
  suffer(what: string, ms: number): void {
    const { world, record } = this.setting;
    this.troubledUntil = Math.max(this.troubledUntil, world.elapsed() + ms);
    record({ type: 'fault', what, node: this.name, from: world.now(), to: world.now() + ms, keepsLease: true });
  }

  freeze(ms: number): void {
    this.suffer('freeze', ms);
    this.frozenFor += ms + 1;
    this.process.freeze(ms);
  }

  /** A `silent` crash is the whole machine's, so the server does not see the connection go. */
  crash(silent = false): void {
    if (!this.process.alive) return;
    this.state = 'gone';
    this.process.alive = false;
    this.troubledUntil = Infinity;
    if (!silent) this.connection.close();
    this.loseLease('crash');
  }

  /** Stops gracefully, which must be on time and leave nothing that would keep the process alive. */
  async stop(): Promise<void> {
    const { world, complain } = this.setting;
    const began = world.elapsed();
    const { frozenFor } = this;
    const wasFrozen = this.troubledUntil > began;
    this.state = 'stopping';
    this.suffer('stop', 0);
    // Until runs are aborted, a stop excuses nothing.
    const aborting = world.after(TIMINGS.shutdownTimeout / 2 - 1, () =>
      this.loseLease('stop', TIMINGS.shutdownTimeout),
    );
    await this.nexjob.stop();
    aborting.cancel();
    const took = world.elapsed() - began;
    if (took > TIMINGS.shutdownTimeout + 5 && !wasFrozen && frozenFor === this.frozenFor) {
      complain('stopsCleanly', `${this.name} took ${took} ms to stop`);
    }
    this.state = 'gone';
    this.process.run(2 * TIMINGS.pollingInterval, () => {
      if (this.process.timers.size > 0) complain('stopsCleanly', `${this.name} still has timers long after its stop`);
      this.process.alive = false;
    });
  }

  /** The others have given it up for dead, and it has no lease until its next heartbeat is stored. */
  evicted(): void {
    if (this.state !== 'gone') this.lostLease ??= this.loseLease('eviction', Infinity);
    else this.loseLease('eviction');
  }

  get hasLease(): boolean {
    return this.lostLease === undefined;
  }

  joined(id: string): void {
    this.id = id;
    if (this.lostLease) this.lostLease.to = this.setting.world.now();
    this.lostLease = undefined;
  }

  private async waitFor(id: string): Promise<void> {
    this.awaited.add(id);
    await this.nexjob.waitFor(id).catch(() => {});
    this.awaited.delete(id);
  }

  private loseLease(what: string, ms = 0): { to: number } {
    const { world, record } = this.setting;
    const fault = { type: 'fault', what, node: this.name, from: world.now(), to: world.now() + ms } satisfies Fault;
    record(fault);
    return fault;
  }
}
