import { closeSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { createNexJob, type NexJob } from '@nexjob/core';
import { type Store, systemClock } from '@nexjob/core/storage';
import {
  type Client,
  check,
  countUnfinished,
  createWorkload,
  findLeftovers,
  recordJobs,
  stopSchedule,
} from '@nexjob/invariants';
import { storageAt } from '../stores/address.js';
import type { Site } from '../stores/sites.js';
import { silent } from '../support/logger.js';
import { seeded } from '../support/random.js';
import { monotonic } from '../support/time.js';
import { openLedger, readLedgers } from './ledger.js';
import { type Arena, Nemesis } from './nemesis.js';
import { PATIENCE, Seat } from './seat.js';

const SEATS = ['a', 'b', 'c'];
/** Producers wait while this many jobs are unfinished. */
const MOST_UNFINISHED = 5000;
const LARGEST_ORDER = 200;
/** A process can be put off between the engine's reading of the time and the handler's. */
const CLOCK_ERROR = 200;

/** One stretch of work, in a namespace of its own. */
export interface RoundPlan {
  readonly namespace: string;
  /** For the ledgers and the workers' logs. */
  readonly folder: string;
  readonly seed: string;
  readonly jobs: number;
  readonly faults: number;
}

/** What a round did, and what was wrong. */
export interface RoundResult {
  readonly jobs: number;
  readonly runs: number;
  readonly rescues: number;
  readonly faults: readonly string[];
  readonly problems: readonly string[];
}

/** Keeps jobs and faults in step, so that every fault strikes a cluster at work. */
async function torment(plan: RoundPlan, arena: Arena, nemesis: Nemesis, observer: NexJob, failed: () => boolean) {
  const jobsPerFault = plan.jobs / (plan.faults + 1);
  const order = Math.min(LARGEST_ORDER, Math.ceil(jobsPerFault / 10));
  let unfinished = 0;
  const recount = async () => {
    unfinished = await countUnfinished(observer).catch(() => unfinished);
  };
  const counting = setInterval(recount, 500);
  let progress = { stored: 0, at: monotonic() };
  while (!failed() && (progress.stored < plan.jobs || nemesis.dealt.length < plan.faults)) {
    const stored = arena.seats.reduce((sum, seat) => sum + seat.stored, 0);
    if (stored > progress.stored) progress = { stored, at: monotonic() };
    if (monotonic() > progress.at + 2 * PATIENCE)
      arena.complain(`Work has stopped, with ${unfinished} jobs unfinished`);
    const due = nemesis.dealt.length < Math.min(plan.faults, Math.floor(stored / jobsPerFault));
    if (due) nemesis.strike();
    const allowed = Math.min(plan.jobs, (nemesis.dealt.length + 2) * jobsPerFault);
    if (stored < allowed && unfinished < MOST_UNFINISHED)
      for (const seat of arena.seats) if (seat.idle) seat.produce(order);
    await sleep(20);
  }
  clearInterval(counting);
  await nemesis.calm();
}

/** Waits for as long as the work that is left keeps shrinking, then enters what the store has. */
export async function drain({ record }: Pick<Arena, 'record'>, observer: NexJob, client: Client, store: Store) {
  await stopSchedule(observer);
  let least = { left: Infinity, at: 0 };
  // Twice in a row, since a count is not one instant's: a job can end, and its child be counted before it is freed.
  for (let clean = 0; clean < 2; ) {
    const left = (await countUnfinished(observer)) + (await findLeftovers(store)).length;
    if (left < least.left) least = { left, at: monotonic() };
    if (monotonic() > least.at + PATIENCE) {
      for (const leftover of await findLeftovers(store)) record(leftover);
      break;
    }
    clean = left === 0 ? clean + 1 : 0;
    await sleep(200);
  }
  await client.readSchedule();
  await recordJobs(observer, record);
}

/** Runs workers under faults, lets them drain, and checks their ledgers. */
export async function runRound(site: Site, plan: RoundPlan): Promise<RoundResult> {
  const { namespace, folder, seed } = plan;
  const epoch = Date.now() - monotonic();
  const problems: string[] = [];
  const complain = (problem: string) => void problems.push(problem);
  const { record, file } = openLedger(folder, 'observer');
  const seats: Seat[] = [];
  const arena = { site, namespace, seats, record, complain, now: () => epoch + monotonic(), random: seeded(seed) };
  const nemesis = new Nemesis(arena);

  const storage = await storageAt(site.address(namespace));
  const observer = createNexJob({ storage, logger: silent, storageTimeout: PATIENCE });
  const client = createWorkload({ ...arena, node: 'observer', sleep, longestWork: 0 }).attach(observer);
  const reading = setInterval(() => client.readSchedule(), 3000);
  let store: Store | undefined;
  try {
    // The first call creates the tables, which the workers' short timeout is not meant for.
    await observer.counts();
    const scale = Math.min(50, Math.ceil(plan.jobs / 100));
    for (const node of SEATS) {
      const { address, proxy } = (await site.route?.(namespace)) ?? { address: site.address(namespace) };
      seats.push(new Seat({ node, address, folder, seed, scale, epoch }, proxy, complain));
    }
    await Promise.all(seats.map((seat) => seat.recovered()));
    await torment(plan, arena, nemesis, observer, () => problems.length > 0);
    store = await storage.connect({ logger: silent, clock: systemClock, timeout: PATIENCE });
    await drain(arena, observer, client, store);
  } finally {
    clearInterval(reading);
    await Promise.all([observer.stop(), store?.close(), ...seats.map((seat) => seat.close())]);
  }
  closeSync(file);

  const entries = readLedgers(folder);
  const violations = check(entries, { clockError: CLOCK_ERROR });
  return {
    jobs: entries.filter(({ type }) => type === 'job').length,
    runs: entries.filter(({ type }) => type === 'start').length,
    rescues: entries.filter((entry) => entry.type === 'outcome' && entry.event === 'rescued').length,
    faults: nemesis.dealt,
    problems: [...problems, ...violations.map(({ invariant, message }) => `${invariant}: ${message}`)],
  };
}
