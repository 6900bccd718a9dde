import { expect, test } from 'vitest';
import { opened, phaseOf, reopened } from '../../src/cluster/circuit-state.js';
import { DEFAULT_BREAKER } from '../../src/config/options.js';

test('the defaults', () => {
  expect(DEFAULT_BREAKER).toMatchObject({
    consecutiveFailuresThreshold: 5,
    recoveryConcurrency: 2,
    recoveryDuration: 120_000,
  });
});

test('phases follow from the record and the time', () => {
  const open = opened('mail', 100, 1000);
  const recovering = { ...open, recoverUntil: 2000 };
  expect([
    phaseOf(undefined, 0),
    phaseOf(open, 1099),
    phaseOf(open, 1100),
    phaseOf(recovering, 1999),
    phaseOf(recovering, 2000),
  ]).toEqual([
    { state: 'closed', until: Infinity },
    { state: 'open', until: 1100 },
    { state: 'halfOpen', until: Infinity },
    { state: 'recovering', until: 2000 },
    { state: 'closed', until: Infinity },
  ]);
});

test('each reopening lasts twice as long, up to a quarter of an hour', () => {
  let record = { ...opened('mail', DEFAULT_BREAKER.openDuration, 0), recoverUntil: 1 };
  const minutes = Array.from({ length: 5 }, () => {
    record = reopened(record, DEFAULT_BREAKER, 0);
    return phaseOf(record, 0).until / 60_000;
  });
  expect(minutes).toEqual([2, 4, 8, 15, 15]);
});

test('a long openDuration is not cut short by the default maximum', () => {
  const config = { ...DEFAULT_BREAKER, openDuration: 3_600_000 };
  expect(reopened(opened('mail', config.openDuration, 0), config, 0).openFor).toBe(3_600_000);
});
