import fc from 'fast-check';
import { expect, test } from 'vitest';
import { apportion, interleave } from '../../src/claiming/apportion.js';

const sum = (numbers) => numbers.reduce((total, each) => total + each, 0);
const weights = fc.array(fc.constantFrom(0.1, 1, 2, 3, 50), { minLength: 1, maxLength: 8 });

test('shares stay within a turn or two of the weights, however the total is cut up', () => {
  const fair = (given, totals) => {
    const sharers = given.map((weight) => ({ weight, credit: 0, turns: 0 }));
    const credits = new Map();
    for (const total of totals) {
      for (const [sharer, count] of apportion(total, sharers, ({ weight }) => weight, credits)) sharer.turns += count;
    }
    for (const { weight, turns } of sharers)
      expect(Math.abs(turns - (sum(totals) * weight) / sum(given))).toBeLessThan(2);
  };
  fc.assert(fc.property(weights, fc.array(fc.constantFrom(0, 1, 1, 1, 7, 500), { size: 'medium' }), fair), { seed: 1 });
});

test('the whole total is given out while sharers come and go', () => {
  const whole = (given, rounds) => {
    const sharers = given.map((weight) => ({ weight, credit: 0 }));
    const credits = new Map();
    for (const [total, mask] of rounds) {
      const present = sharers.filter((_, index) => index === 0 || mask & (1 << index));
      expect(sum([...apportion(total, present, ({ weight }) => weight, credits).values()])).toBe(total);
    }
  };
  fc.assert(fc.property(weights, fc.array(fc.tuple(fc.nat(9), fc.nat(255)), { size: 'medium' }), whole), { seed: 1 });
});

test('interleaving spreads each list evenly, in its order', () => {
  expect(interleave([['a', 'b', 'c', 'd'], [], [1, 2]])).toEqual(['a', 1, 'b', 'c', 2, 'd']);
});
