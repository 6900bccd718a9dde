import { Decimal } from 'decimal.js';
import { expect, test, vi } from 'vitest';
import { echo } from './fixtures/jobs.mjs';
import { context, double, tenant, tenants, types } from './fixtures/typed.mjs';
import { start } from './support.js';

test('a child uses the types and the context that its entry exports, and onError hears of its crash', async () => {
  const onError = vi.fn();
  const nexjob = await start([double, tenant], { types, context, onError });
  const { next, ...result } = await tenants.run('acme', () => nexjob.run(double, new Decimal('0.1')));
  expect(result).toStrictEqual({ doubled: new Decimal('0.2'), live: undefined, tenant: 'acme' });
  expect(await nexjob.waitFor(next)).toBe('acme');
  expect(onError.mock.calls).toMatchObject([[expect.any(Error), { attempt: 1, input: new Decimal('0.1') }]]);
});

test('a child whose entry lacks a type says so, but only for values of that type', async () => {
  const nexjob = await start([echo], { types, maxAttempts: 1 });
  await expect(nexjob.run(echo, new Decimal(1))).rejects.toThrow('entry must export "types" that include "Decimal"');
  expect(await nexjob.run(echo, new Date(5))).toEqual(new Date(5));
});
