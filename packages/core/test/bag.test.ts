import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Bag } from '../src/support/bag.js';

test('a bag holds what a set would, however often something is deleted', () => {
  fc.assert(
    fc.property(fc.array(fc.tuple(fc.boolean(), fc.nat(7))), (steps) => {
      const items = Array.from({ length: 8 }, (_, n) => ({ n, place: 0 }));
      const bag = new Bag();
      const set = new Set();
      for (const [adding, n] of steps) {
        if (adding && set.has(items[n])) continue;
        for (const each of [bag, set]) each[adding ? 'add' : 'delete'](items[n]);
        expect(new Set(bag.all)).toEqual(set);
        expect(bag.size).toBe(set.size);
      }
    }),
    { seed: 1 },
  );
});
