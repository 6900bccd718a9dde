import { expect } from 'vitest';
import type { StorageFactory } from '../factory.js';
import { apply, readRecord, tally } from '../harness/calls.js';
import { claim, job, record, take, token } from '../harness/rows.js';
import { eventually, type StoreTest, sandboxTest } from '../harness/sandbox.js';

export function connections(test: StoreTest, factory: StorageFactory): void {
  sandboxTest(factory, 'twenty first connections at once all get a working store', async (sandbox) => {
    const stores = await sandbox.connectMany(20);
    await Promise.all(stores.map((store) => store.insert([job()])));
    expect(await tally(stores[0]!)).toEqual({ 'default/enqueued': 20 });
  });

  test('closing one leaves the data and the others alone', async (store, sandbox) => {
    const other = await sandbox.connect();
    await store.insert([job()]);
    await store.close();
    await other.insert([job()]);
    await other.close();
    expect(await tally(await sandbox.connect())).toEqual({ 'default/enqueued': 2 });
  });

  test('another namespace shares nothing', async (store, sandbox) => {
    await apply(store, { inserts: [job()], records: [record('k')] });
    const other = await (await sandbox.sibling()).connect();
    expect(await other.counts()).toEqual([]);
    expect(await readRecord(other, 'k')).toBeUndefined();
  });

  test('a pulse gives a running clock in milliseconds, the format, and the same server to all', async (store, sandbox) => {
    const first = await store.pulse([]);
    expect(first).toMatchObject({ now: expect.any(Number), server: expect.any(String), connected: [] });
    expect(first.format).toEqual({ format: expect.any(Number), oldestUsable: expect.any(Number) });
    expect(first.format.oldestUsable).toBeGreaterThan(0);
    // Wide enough for a server whose clock is off, but not for another unit.
    expect(Math.abs(first.now - Date.now())).toBeLessThan(30 * 60_000);
    await eventually(async () => expect((await store.pulse([])).now).toBeGreaterThan(first.now));
    expect((await (await sandbox.connect()).pulse([])).server).toBe(first.server);
  });

  test('an error that is not a passing fault is a refusal', async (_store, { storage }) => {
    for (const error of [new Error('no'), new TypeError('no'), 'no', null, undefined]) {
      expect(storage.faultOf(error)).toBeUndefined();
    }
  });

  if (!factory.recipe) return;

  test('a process can exit once it has closed its store', async (_store, sandbox) => {
    const child = await sandbox.spawn();
    await child.call('listen', token());
    await child.call('claim', claim(take(1)));
    await child.call('close');
    expect(await child.release()).toBe(0);
  });
}
