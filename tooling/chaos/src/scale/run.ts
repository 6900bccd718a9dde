import { setTimeout as sleep } from 'node:timers/promises';
import { createNexJob, type NexJob } from '@nexjob/core';
import { systemClock } from '@nexjob/core/storage';
import { type Client, check, createWorkload, type Entry, pick } from '@nexjob/invariants';
import { drain } from '../faults/round.js';
import { PATIENCE } from '../faults/seat.js';
import { storageAt } from '../stores/address.js';
import { type StoreName, withSite } from '../stores/sites.js';
import { silent } from '../support/logger.js';
import { seeded } from '../support/random.js';
import { monotonic, seconds } from '../support/time.js';

const NAMESPACE = 'scale';
/** Each way, in milliseconds. */
const LATENCY = 1;
const CALLS_AT_ONCE = 8;
const ACTIONS_PER_CALL = 0.05;
/** The instances share one event loop, which can put a handler off well after the engine has read the time. */
const CLOCK_ERROR = 500;

export interface ScaleOptions {
  readonly nodes: number;
  readonly jobs: number;
  readonly seed: string;
}

/** Runs the workload on many instances with default options, and says whether every invariant held. */
export function runAtScale(store: StoreName, { nodes, jobs, seed }: ScaleOptions): Promise<boolean> {
  return withSite(store, async (site) => {
    const ledger: Entry[] = [];
    const problems: string[] = [];
    let stored = 0;
    const record = (entry: Entry) => {
      ledger.push(entry);
      if (entry.type === 'enqueue' && entry.answer === 'stored') stored++;
    };
    const epoch = Date.now() - monotonic();
    const scale = Math.min(50, Math.ceil(jobs / 100));
    const host = { record, now: () => epoch + monotonic(), random: seeded(seed), sleep, scale, longestWork: 50 };
    const { address, proxy } = await site.route!(NAMESPACE);
    proxy.delay(LATENCY);

    const storage = await storageAt(site.address(NAMESPACE));
    const observer = createNexJob({ storage, logger: silent, storageTimeout: PATIENCE });
    const reader = createWorkload({ ...host, node: 'observer' }).attach(observer);
    const instances: { nexjob: NexJob; client: Client }[] = [];
    let mostConnections = 0;
    const watching = setInterval(() => {
      mostConnections = Math.max(mostConnections, proxy.connections());
      void reader.readSchedule();
    }, 1000);
    const open = await storage.connect({ logger: silent, clock: systemClock, timeout: PATIENCE });
    let began = 0;
    try {
      for (let index = 1; index <= nodes; index++) {
        const workload = createWorkload({ ...host, node: `n${index}` });
        const options = { ...workload.options, logger: silent, handleSignals: false };
        const nexjob = createNexJob({ ...options, storage: await storageAt(address) });
        instances.push({ nexjob, client: workload.attach(nexjob) });
        await nexjob.start();
      }
      began = monotonic();
      const produce = async () => {
        while (stored < jobs) {
          const { client } = pick(host, instances);
          await (host.random() < ACTIONS_PER_CALL ? client.operate() : client.produce());
        }
      };
      await Promise.all(Array.from({ length: CALLS_AT_ONCE }, produce));
      await drain(host, observer, reader, open);
      for (const { nexjob } of instances) problems.push(...(await nexjob.health()).problems);
    } finally {
      clearInterval(watching);
      await Promise.all([observer.stop(), open.close(), ...instances.map(({ nexjob }) => nexjob.stop())]);
      await proxy.stop();
    }

    for (const { invariant, message } of check(ledger, { clockError: CLOCK_ERROR })) {
      problems.push(`${invariant}: ${message}`);
    }
    const starts = ledger.filter((entry) => entry.type === 'start');
    console.log(
      `${problems.length > 0 ? 'FAILED' : 'ok    '}  ${store}: ${stored} jobs, ${starts.length} runs on ` +
        `${new Set(starts.map(({ node }) => node)).size} of ${nodes} nodes, at most ${mostConnections} connections, ` +
        `${seconds(monotonic() - began)}, seed ${seed}`,
    );
    for (const problem of problems.slice(0, 20)) console.log(`        ${problem}`);
    return problems.length === 0;
  });
}
