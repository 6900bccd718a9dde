/** Each case gives its figures as a sentence, or throws. */
import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Child } from '../support/child.js';
import { monotonic, seconds, until } from '../support/time.js';
import type { Sighting } from './jobs.js';
import { PATIENCE, type Scene, sighted } from './scene.js';

const HEARTBEAT_INTERVAL = 5000;
const HEARTBEAT_TIMEOUT = 300_000;
const AFTER_KILL = 25_000;
const BLOCK = 120_000;
const OUTAGE = 20_000;

async function kill(scene: Scene) {
  const nexjob = await scene.survivor();
  const [first, second] = await nexjob.enqueueMany('limited', [1, 2], { queue: 'default' });
  const child = scene.spawn();
  await sighted(child.messages, 'started', first!.id);
  await nexjob.start();
  // Just after a heartbeat, the lease has longest to run.
  const beatOf = async () => (await nexjob.insights.nodes()).find(({ pid }) => pid !== process.pid)!.lastSeenAt;
  await sleep(HEARTBEAT_INTERVAL);
  const before = await beatOf();
  await until('a heartbeat', PATIENCE, async () => (await beatOf()) > before);
  assert.equal(scene.seen.length, 0, 'The only slot was taken, yet another job started');

  const killedAt = monotonic();
  await child.kill();
  scene.release();
  const took = (await sighted(scene.seen, 'started', first!.id)).at - killedAt;
  assert(took <= AFTER_KILL, `The job ran elsewhere only after ${seconds(took)}`);
  assert.equal((await scene.ended(second!.id)).status, 'succeeded');
  return `running elsewhere, in the dead node's throttle slot, after ${seconds(took)}`;
}

async function block(scene: Scene) {
  // The survivor only watches, since a wrongly rescued job would block this process.
  const nexjob = await scene.survivor({ workers: 0 });
  const { id } = await nexjob.enqueue('block', BLOCK, { queue: 'default' });
  await nexjob.start();
  scene.spawn();
  const { status, attempts } = await scene.ended(id, BLOCK + PATIENCE);
  assert.deepEqual({ status, attempts }, { status: 'succeeded', attempts: 1 });
  return `blocked for ${seconds(BLOCK)}, and ran once`;
}

async function silenced(scene: Scene, child: Child<Sighting>, silence: () => void, revive: () => void) {
  const nexjob = await scene.survivor();
  const { id } = await nexjob.enqueue('wait', null, { queue: 'default' });
  await sighted(child.messages, 'started', id);
  await nexjob.start();
  const silentAt = monotonic();
  silence();
  const took = (await sighted(scene.seen, 'started', id, HEARTBEAT_TIMEOUT + AFTER_KILL)).at - silentAt;
  assert(took >= HEARTBEAT_TIMEOUT - 2 * HEARTBEAT_INTERVAL, `It was rescued after only ${seconds(took)}`);

  revive();
  child.send('release');
  await sighted(child.messages, 'refused', id);
  // Its result is on its way.
  await sleep(HEARTBEAT_INTERVAL);
  const during = await nexjob.getJob(id);
  assert.deepEqual([during?.status, during?.checkpoint], ['processing', undefined], 'A late write was accepted');
  scene.release();
  assert.equal((await scene.ended(id)).result, 'survivor');
  return `rescued after ${seconds(took)}, and its late checkpoint and result were refused`;
}

function freeze(scene: Scene) {
  const child = scene.spawn();
  const signal = (name: NodeJS.Signals) => () => child.signal(name);
  return silenced(scene, child, signal('SIGSTOP'), signal('SIGCONT'));
}

async function stall(scene: Scene) {
  const { address, proxy } = await scene.site.route!(scene.namespace);
  return silenced(scene, scene.spawn(address), proxy.stall, proxy.resume).finally(proxy.stop);
}

/** One node cannot reconnect until long after the others, since its event loop is blocked. */
async function outage(scene: Scene) {
  const nexjob = await scene.survivor({ workers: 0 });
  const blocked = await nexjob.enqueue('block', 4 * OUTAGE, { queue: 'default' });
  await nexjob.start();
  scene.spawn();
  await until('the job to block', PATIENCE, async () => (await nexjob.getJob(blocked.id))?.status === 'processing');
  const waiting = await nexjob.enqueueMany('wait', Array(10).fill(null), { queue: 'default' });
  const child = scene.spawn();
  for (const { id } of waiting) await sighted(child.messages, 'started', id);

  await scene.site.interrupt(OUTAGE, scene.namespace);
  await sleep(6 * HEARTBEAT_INTERVAL);
  scene.release();
  const jobs = await Promise.all([blocked, ...waiting].map(({ id }) => scene.ended(id)));
  const disturbed = jobs.filter(({ status, attempts }) => status !== 'succeeded' || attempts !== 1);
  assert.equal(disturbed.length, 0, `${disturbed.length} of ${jobs.length} running jobs were rescued`);
  return `${scene.site.interruption}: none of ${jobs.length} running jobs was rescued`;
}

async function poison(scene: Scene) {
  const nexjob = await scene.survivor({ workers: 0 });
  const inputs = [true, ...Array(9).fill(false)];
  const [guilty, ...neighbours] = await nexjob.enqueueMany('suspect', inputs, { queue: 'default' });
  await nexjob.start();
  const began = monotonic();
  let crashes = 0;
  let child = scene.spawn();
  await until('the dead letter', 15 * AFTER_KILL, () => {
    if (child.running) return child.messages.some(({ event, id }) => event === 'deadLetter' && id === guilty!.id);
    crashes++;
    child = scene.spawn();
    return false;
  });
  const took = monotonic() - began;
  const jobs = await Promise.all(neighbours.map(({ id }) => scene.ended(id)));
  assert.deepEqual(new Set(jobs.map(({ status }) => status)), new Set(['succeeded']), 'A neighbour failed with it');
  const most = Math.max(...jobs.map(({ attempts }) => attempts));
  return `a dead letter after ${crashes} crashes and ${seconds(took)}; its ${jobs.length} neighbours succeeded by attempt ${most}`;
}

/** The cases, by name. */
export const CASES = { freeze, stall, poison, block, outage, kill };
