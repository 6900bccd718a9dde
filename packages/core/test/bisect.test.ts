import { expect, test } from 'vitest';
import { bisect } from '../src/support/bisect.js';

test('bisect deals with every good item once, in order, and gives the bad ones', async () => {
  const items = Array.from({ length: 1000 }, (_, index) => index);
  const bad = [3, 999];
  const done = [];
  let calls = 0;
  const failed = await bisect(items, async (some) => {
    calls++;
    if (some.some((item) => bad.includes(item))) return false;
    done.push(...some);
    return true;
  });
  expect(failed).toEqual(bad);
  expect(done).toEqual(items.filter((item) => !bad.includes(item)));
  expect(calls).toBeLessThan(45);
});
