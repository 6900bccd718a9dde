import { createNexJob } from '@nexjob/core';
import type { Store } from '@nexjob/core/storage';
import { check, type Entry, pick } from '@nexjob/invariants';
import { Disk, emptyStore, silent, storageOf } from './disk.js';
import { Server } from './server.js';
import { Story } from './story.js';
import { World } from './world.js';

const BRIEFLY = { succeeded: 300, failed: 300, deadLetter: 300, expired: 300, cancelled: 300, interval: 700 };

/** What a simulation can be given beside its seed. */
export interface SimulationOptions {
  /** Takes a line for each call, fault and entry. */
  readonly trace?: ((line: string) => void) | undefined;
  /** Stands between the engines and the store, to take a guard out. */
  readonly tamper?: (store: Store) => Store;
  /** Narrows the work to one kind of job, so that what only that kind can break shows within a few seeds. */
  readonly onlyKind?: string | undefined;
}

/** What came of one seed. */
export interface Report {
  readonly ledger: readonly Entry[];
  readonly violations: readonly { invariant: string; message: string }[];
  readonly events: number;
}

/** Runs one seed. The same seed always gives the same report. */
export async function simulate(seed: number, { trace, tamper, onlyKind }: SimulationOptions = {}): Promise<Report> {
  const world = new World(seed, trace);
  const ledger: Entry[] = [];
  const violations: Report['violations'][number][] = [];
  const complain = (invariant: string, message: string) => void violations.push({ invariant, message });
  const crashed = (error: unknown) => complain('noErrors', error instanceof Error ? error.stack! : String(error));
  const record = (entry: Entry) => {
    ledger.push(entry);
    world.trace('ledger', entry.type, entry);
  };

  const disk = new Disk(world, await emptyStore(world));
  const server = new Server(world, tamper?.(disk.store) ?? disk.store, disk);
  const weather = { latency: pick(world, [1, 5, 25]), hintLoss: pick(world, [0, 0, 0.3, 1]) };
  const options = world.chance(0.25) ? { retention: BRIEFLY } : {};
  const observer = createNexJob({ storage: storageOf(disk.store), clock: world, logger: silent });
  const setting = {
    world,
    server,
    observer,
    weather,
    longestWork: pick(world, [5, 40, 150]),
    onlyKind,
    options,
    record,
    complain,
  };

  process.on('unhandledRejection', crashed);
  await world.run(() => new Story(setting).tell()).catch(crashed);
  process.off('unhandledRejection', crashed);
  return {
    ledger,
    violations: [...violations, ...check(ledger, { clockError: weather.latency + 1 })],
    events: world.events,
  };
}
