import { createNexJob, memoryStorage } from '@nexjob/core';
import { MovableClock } from '../src/testing/clock.js';
import { interceptable, mockLogger } from './harness.js';

/** One process's view of the time. It can be frozen, its wall clock set wrong, and its timers made to fire early. */
function ownClock(shared) {
  let pending;
  const unlessFrozen = (callback) => () => (pending ? pending.push(callback) : callback());
  const clock = {
    skew: 0,
    early: 0,
    now: () => shared.now() + clock.skew,
    elapsed: () => shared.elapsed(),
    random: () => shared.random(),
    after: (ms, callback) => shared.after(ms > clock.early ? ms - clock.early : ms, unlessFrozen(callback)),
    defer: (callback) => shared.defer(unlessFrozen(callback)),
    freeze() {
      pending = [];
    },
    thaw() {
      for (const callback of pending) shared.defer(callback);
      pending = undefined;
    },
  };
  return clock;
}

/** Instances on one memory store, whose time starts at `now` and moves only during `pass`. */
export function cluster(shared = {}, now = 0) {
  const time = new MovableClock(now, 1);
  const memory = memoryStorage();
  const serverClock = ownClock(time);
  const server = { connect: (context) => memory.connect({ ...context, clock: serverClock }) };

  /** Each has its own `clock`, `logger` and interceptable `storage`. */
  function create({ skew = 0, early = 0, ...options } = {}) {
    const clock = Object.assign(ownClock(time), { skew, early });
    const own = { clock, logger: mockLogger(), storage: interceptable(server) };
    return Object.assign(createNexJob({ ...own, handleSignals: false, ...shared, ...options }), own);
  }

  async function start(options?) {
    const node = create(options);
    await node.start();
    return node;
  }

  async function pass(ms) {
    const until = time.now() + ms;
    for (await time.settle(); time.now() < until; await time.settle()) time.step(until);
  }

  return { client: create(), create, start, pass, time, serverClock };
}
