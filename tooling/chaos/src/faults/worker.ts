/** A process that runs the workload's jobs, and produces and operates when it is told to. */
import { setTimeout as sleep } from 'node:timers/promises';
import { createNexJob, StorageUnavailableError } from '@nexjob/core';
import { createWorkload, type Recorder } from '@nexjob/invariants';
import { storageAt } from '../stores/address.js';
import { briefing } from '../support/child.js';
import { seeded } from '../support/random.js';
import { monotonic } from '../support/time.js';
import { openLedger } from './ledger.js';
import { type Brief, COULD_NOT_START, INTERVALS, type Order, type Report } from './protocol.js';

const LONGEST_WORK = 20;
const CALLS_AT_ONCE = 16;
const ACTIONS_PER_CALL = 0.05;

const { node, address, folder, seed, scale, epoch } = briefing<Brief>();
const now = () => epoch + monotonic();
const random = seeded(`${seed}/${node}`);
const report = (message: Report) => process.send!(message);
const ledger = openLedger(folder, node);
let stored = 0;
const record: Recorder = (entry) => {
  ledger.record(entry);
  if (entry.type === 'enqueue' && entry.answer === 'stored') stored++;
};

const workload = createWorkload({ node, record, now, sleep, random, scale, longestWork: LONGEST_WORK });
const storage = await storageAt(address);
const nexjob = createNexJob({ ...INTERVALS, ...workload.options, storage, workers: 2 * scale + 4 });
const client = workload.attach(nexjob);

/** A busy machine can freeze a process as well as a signal can, and the ledger must know of it. */
function watchForStarvation() {
  let last = now();
  setInterval(() => {
    const starved = now() - last > INTERVALS.heartbeatTimeout - 2 * INTERVALS.heartbeatInterval;
    if (starved) record({ type: 'fault', what: 'starvation', node, from: last, to: now() });
    last = now();
  }, 100);
}

async function produce(count: number) {
  const before = stored;
  const keepCalling = async () => {
    while (stored < before + count && (await client.produce()) > 0) {
      if (random() < ACTIONS_PER_CALL) await client.operate();
    }
  };
  await Promise.all(Array.from({ length: Math.min(CALLS_AT_ONCE, count) }, keepCalling));
  report({ stored: stored - before });
}

async function awaitLease(leaseAfter: number) {
  let logged = '';
  const renewed = async () => {
    const [health, nodes] = await Promise.all([nexjob.health(), nexjob.insights.nodes().catch(() => [])]);
    // The log of a round that fails must say why its node was not healthy.
    const problems = health.problems.join('; ');
    if (problems && problems !== logged) console.warn(`Not healthy at ${now()}: ${problems}`);
    logged = problems;
    const own = nodes.find(({ id }) => id === health.node);
    return health.status === 'healthy' && own !== undefined && own.lastSeenAt.getTime() > leaseAfter;
  };
  while (!(await renewed())) await sleep(100);
  report({ leaseAfter });
}

async function start(): Promise<void> {
  const from = now();
  try {
    await nexjob.start();
  } catch (error) {
    if (!(error instanceof StorageUnavailableError)) throw error;
    if ((await nexjob.health()).state === 'created') return sleep(100).then(start);
    record({ type: 'fault', what: 'failed start', node, from, to: now() });
    process.exit(COULD_NOT_START);
  }
}

watchForStarvation();
process.on('message', (order: Order) => ('produce' in order ? produce(order.produce) : awaitLease(order.leaseAfter)));
await start();
report({ stored: 0 });
