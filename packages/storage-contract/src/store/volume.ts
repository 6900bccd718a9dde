import { expect } from 'vitest';
import { apply, insertAll, tally } from '../harness/calls.js';
import { claim, finish, jobs, KIND, keysOf, LANE, QUEUE, record, T, take, token, write } from '../harness/rows.js';
import type { StoreTest } from '../harness/sandbox.js';

/** More than one Lua `unpack` or one statement's parameters can carry. A store may do less in a call. */
const BATCH = 10_000;

export function volume(test: StoreTest): void {
  test('50,000 jobs are inserted, promoted, run and purged', async (store) => {
    await insertAll(store, jobs(50_000, { state: 'scheduled' }));
    for (let calls = 1; (await store.promote([QUEUE], T, BATCH)).nextRunAt !== undefined; calls++) {
      expect(calls, 'calls to promote').toBeLessThan(51);
    }
    expect(await store.lanes([QUEUE], { sizes: true })).toEqual([
      { queue: QUEUE, lane: LANE, size: 50_000, oldestRunAt: T },
    ]);

    for (let left = 50_000; left > 0; left -= 2000) {
      const claimed = (await store.claim(claim(take(2000)))).flat();
      await store.settle(
        claimed.map((row) => finish(row)),
        token(),
      );
    }
    expect(await tally(store)).toEqual({ 'default/succeeded': 50_000 });

    let purged = 0;
    while (purged < 50_000) {
      const count = await store.purge(QUEUE, 'succeeded', T + 100, BATCH);
      expect(count).toBeGreaterThan(0);
      purged += count;
    }
    expect(purged).toBe(50_000);
    expect(await store.counts()).toEqual([]);
  });

  test('one commit of 20,000 jobs and 20,000 records is all or nothing', async (store) => {
    const expected = await apply(store, { records: [record('zz')] });
    const inserts = jobs(20_000, { state: 'awaiting' });
    const records = inserts.map(({ id }) => record(id));
    const stored = async () => {
      const keys = keysOf(records.filter((_, index) => index % 10 === 9));
      return [await tally(store), (await store.records({ kind: KIND, keys })).length];
    };

    expect(await store.commit(write({ inserts, records: [...records, record('zz')] }))).toBe(false);
    expect(await stored()).toEqual([{}, 0]);
    await apply(store, { inserts, records: [...records, record('zz', { expected })] });
    expect(await stored()).toEqual([{ 'default/awaiting': 20_000 }, 2000]);

    await apply(store, { moves: inserts.slice(0, BATCH).map((row) => ({ job: row, state: 'enqueued' })) });
    expect(await tally(store)).toEqual({ 'default/awaiting': 10_000, 'default/enqueued': 10_000 });
  });
}
