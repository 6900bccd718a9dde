import { expect, test } from 'vitest';
import { planClaim } from '../src/claiming/planner.js';
import { laneFor, parseLane } from '../src/jobs/lanes.js';
import { range } from './harness.js';

const lane = (name, fields = {}) =>
  Object.freeze({ name, credit: 0, priority: 50, main: true, allowsPrefetch: true, expected: Infinity, ...fields });
const queue = (lanes, fields = {}) =>
  Object.freeze({
    sharer: Object.freeze({ credit: 0 }),
    weight: 1,
    room: Infinity,
    prefetchLimit: 0,
    lanes,
    ...fields,
  });
const shares = (queues, free, prefetch = 0) =>
  Object.fromEntries([...planClaim(queues, { free, prefetch }).shares].map(([{ name }, count]) => [name, count]));

test('queues share the free workers by weight, within their own limits', () => {
  expect(shares([queue([lane('a')], { weight: 3 }), queue([lane('b')])], 8)).toEqual({ a: 6, b: 2 });
  expect(shares([queue([lane('a')], { room: 3 })], 8)).toEqual({ a: 3 });
  expect(shares([queue([lane('a')])], 0)).toEqual({});
});

test('the most urgent lanes get everything, and the main lane half of that', () => {
  const sides = ['x', 'y'].map((name) => lane(name, { main: false }));
  expect(shares([queue([lane('low', { priority: 51 }), lane('main'), ...sides])], 8)).toEqual({ main: 4, x: 2, y: 2 });
});

test('what an urgent lane is not expected to use goes to the next', () => {
  expect(shares([queue([lane('low'), lane('high', { priority: 1, expected: 3 })])], 10)).toEqual({ high: 3, low: 7 });
});

test('jobs are prefetched only while every queue and its most urgent lanes allow it', () => {
  const quick = queue([lane('quick')], { prefetchLimit: 40 });
  expect(shares([quick], 2, 100)).toEqual({ quick: 42 });
  expect(shares([quick, queue([lane('slow')])], 2, 100)).toEqual({ quick: 1, slow: 1 });
  const throttled = lane('throttled', { allowsPrefetch: false, priority: 70 });
  expect(shares([quick, queue([throttled], { prefetchLimit: 40 })], 0, 100)).toEqual({});
  const trickle = lane('trickle', { expected: 1 });
  expect(shares([queue([trickle, throttled], { prefetchLimit: 40 })], 2, 100)).toEqual({ trickle: 1, throttled: 2 });
});

test('a claim has at most 2,000 jobs, and takes several from each of very many queues', () => {
  const many = range(500).map((n) => queue([lane(`q${n}`)], { prefetchLimit: 1000 }));
  const counts = Object.values(shares(many, 100, 4000));
  expect(counts.reduce((sum, count) => sum + count)).toBeLessThanOrEqual(2000);
  expect(new Set(counts)).toEqual(new Set([32]));
});

test('the credits of one plan give the next turn to whoever missed this one', () => {
  const queues = [queue([lane('a')]), queue([lane('b')])];
  const { credits } = planClaim(queues, { free: 1, prefetch: 0 });
  const next = queues.map((each) => ({ ...each, sharer: { credit: credits.get(each.sharer) } }));
  expect([shares(queues, 1), shares(next, 1)]).toEqual([{ a: 1 }, { b: 1 }]);
});

test("a lane's name gives back what it was made from, and format 1's names are still read", () => {
  const job = { name: 'a:b-1', partition: 'tenant' };
  for (const priority of range(100)) {
    const parsed = { priority, suspect: true, partitioned: true, job: { name: job.name, version: 12 } };
    expect(parseLane(laneFor(job, { priority, version: 12, rescues: 2 }, false))).toEqual(parsed);
  }
  expect(parseLane('3c')).toEqual({ priority: 70, suspect: false, partitioned: false, job: undefined });
  expect(parseLane('2z')).toBeUndefined();
});
