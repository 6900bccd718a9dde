/** Each case gives its figures as a sentence, or throws. */
import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import type { NexJob } from '@nexjob/core';
import type { Server } from '@nexjob/test-servers';
import type { Child } from '../support/child.js';
import { monotonic, seconds, until } from '../support/time.js';
import type { Sighting } from './jobs.js';
import { PATIENCE, type Scene, sighted } from './scene.js';

const HEARTBEAT_INTERVAL = 5000;
const HEARTBEAT_TIMEOUT = 300_000;
const AFTER_KILL = 25_000;
const BLOCK = 120_000;
const OUTAGE = 20_000;
const BLIP = 15_000;
const AFTER_LOSS = 60_000;

/** Waits until the node in another process has sent a heartbeat. */
async function nextHeartbeat(nexjob: NexJob) {
  const beatOf = async () => (await nexjob.insights.nodes()).find(({ pid }) => pid !== process.pid)!.lastSeenAt;
  const before = await beatOf();
  await until('a heartbeat', PATIENCE, async () => (await beatOf()) > before);
}

async function kill(scene: Scene) {
  const nexjob = await scene.survivor();
  const [first, second] = await nexjob.enqueueMany('limited', [1, 2], { queue: 'default' });
  const child = scene.spawn();
  await sighted(child.messages, 'started', first!.id);
  await nexjob.start();
  // Just after a heartbeat, the lease has longest to run.
  await sleep(HEARTBEAT_INTERVAL);
  await nextHeartbeat(nexjob);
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

/** One node cannot reach the store for a while, as when its sidecar proxy restarts. */
async function blip(scene: Scene) {
  const { address, proxy } = await scene.site.route!(scene.namespace);
  try {
    const nexjob = await scene.survivor();
    const { id } = await nexjob.enqueue('wait', null, { queue: 'default' });
    await sighted(scene.spawn(address).messages, 'started', id);
    await nexjob.start();
    // Just before a heartbeat, the node has been silent for longest.
    await nextHeartbeat(nexjob);
    await sleep(HEARTBEAT_INTERVAL - 500);
    proxy.cut();
    await sleep(BLIP);
    proxy.resume();
    await sleep(AFTER_KILL - BLIP);
    scene.release();
    const { result, attempts } = await scene.ended(id);
    assert.deepEqual({ result, attempts }, { result: 'child', attempts: 1 });
    return `cut off for ${seconds(BLIP)}, and its job ran once`;
  } finally {
    await proxy.stop();
  }
}

/** The store fails over to a replica that missed the outcomes of two nodes, and the graceful stop of one of them. */
async function forget(scene: Scene) {
  const { address, proxy } = await scene.site.route!(scene.namespace);
  let replica: Server | undefined;
  try {
    const nexjob = await scene.survivor({}, address);
    const enqueue = (name: string, count: number) =>
      nexjob.enqueueMany(name, Array(count).fill(null), { queue: 'default' });
    const plain = await enqueue('wait', 10);
    const child = scene.spawn(address);
    for (const { id } of plain) await sighted(child.messages, 'started', id);
    const [limited, ordered] = [await enqueue('limited', 2), await enqueue('ordered', 2)];
    const dependant = await nexjob.enqueue('wait', null, { queue: 'default', after: [plain[0]!.id] });
    await nexjob.start();
    for (const [first] of [limited, ordered]) await sighted(scene.seen, 'started', first!.id);

    replica = await scene.site.startStaleReplica!();
    const all = [...plain, ...limited, ...ordered, dependant];
    scene.release();
    for (const { id } of all) await scene.ended(id);
    child.signal('SIGTERM');
    await until('the node to stop', PATIENCE, async () => (await nexjob.insights.nodes()).length === 1);

    const runs = scene.seen.length;
    const failedOverAt = monotonic();
    proxy.retarget(replica.url);
    proxy.cut();
    proxy.resume();
    const ranAgain = (id: string) => scene.seen.slice(runs).some((each) => each.id === id);
    await until('every job to run again', AFTER_LOSS, () => all.every(({ id }) => ranAgain(id))).catch(async () => {
      const left = await Promise.all(all.filter(({ id }) => !ranAgain(id)).map(({ id }) => nexjob.getJob(id)));
      assert.fail(`These did not run again: ${left.map((job) => `${job?.name} (${job?.status})`).join(', ')}`);
    });
    const took = monotonic() - failedOverAt;
    for (const { id } of all) assert.equal((await scene.ended(id)).status, 'succeeded');
    return `all ${all.length} jobs ran again within ${seconds(took)}`;
  } finally {
    await scene.close();
    await Promise.all([proxy.stop(), replica?.stop()]);
  }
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
export const CASES = { freeze, stall, poison, block, outage, kill, blip, forget };
