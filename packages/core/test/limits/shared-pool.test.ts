import { expect, test } from 'vitest';
import { grant } from '../../src/limits/permit-table.js';
import { SharedPool } from '../../src/limits/shared-pool.js';

const rule = { resource: 'api', limit: 1, per: 0, perPartition: false, scope: 'cluster' };
const source = { reachable: true, nodeCount: 1, scheduleReview() {} };
const free = { per: 0, accounts: {}, spent: [] };
const taken = { ...free, accounts: { other: { held: 1, want: 1, ticket: 0, limit: 1, at: 0 } } };

/** A pool whose request for one permit is being written. */
function asking(table) {
  const pool = new SharedPool(source, rule);
  pool.ask(1, 1, 0);
  const request = pool.request('me');
  const outcome = grant(table, request, 0);
  pool.beforeWrite(outcome, request);
  return { pool, hearReply: () => pool.afterWrite(outcome, request, 0) };
}

test('a refused pool waits until another node returns permits', () => {
  const { pool, hearReply } = asking(taken);
  hearReply();
  expect(pool.isRefusing(1)).toBe(true);
  pool.onPermitsFreed();
  expect(pool.isRefusing(1)).toBe(false);
});

test('a notification that overtakes the reply is not lost', () => {
  const { pool, hearReply } = asking(taken);
  pool.onPermitsFreed();
  hearReply();
  expect(pool.isRefusing(1)).toBe(false);
});

test('a permit whose write had no reply is not used, and keeps being handed back', () => {
  const { pool } = asking(free);
  expect(pool.room(0)).toBe(0);
  expect([pool.needsSync(100), pool.needsSync(200)]).toEqual([true, true]);
});

test('a reserved permit goes back once the reservation lapses', () => {
  const { pool, hearReply } = asking(free);
  hearReply();
  pool.reserve({ ticket: 1, wake() {} }, 0, 2000);
  expect([pool.needsSync(100), pool.needsSync(2000)]).toEqual(['later', true]);
  expect(pool.request('me').want).toBe(0);
});
