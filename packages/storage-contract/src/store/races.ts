import type { Claim, Store, StoredJob, Write } from '@nexjob/core/storage';
import { expect } from 'vitest';
import type { StorageFactory } from '../factory.js';
import { apply, insertAll, read, readAll, runningJob, searchAll } from '../harness/calls.js';
import {
  claim,
  finish,
  idsOf,
  job,
  jobs,
  LANE,
  QUEUE,
  record,
  sortBy,
  T,
  take,
  times,
  token,
  write,
} from '../harness/rows.js';
import type { StoreTest } from '../harness/sandbox.js';

type Claimer = (request: Claim) => Promise<StoredJob[][]>;

/** Has everyone claim from the same two lanes until they are empty, and checks that each job went to one of them. */
async function expectExclusiveClaims(store: Store, claimers: readonly Claimer[]): Promise<void> {
  const fresh = times(1200, (index) => job(index % 2 ? { lane: 'side', partition: 'p' } : {}));
  await insertAll(store, fresh);
  const drain = async (claimer: Claimer, index: number) => {
    const takes = [take(7), take(7, { lane: 'side', partition: 'p' })];
    // Opposite orders invite a deadlock.
    if (index % 2) takes.reverse();
    const mine: StoredJob[] = [];
    while (mine.length <= fresh.length) {
      const lists = await claimer(claim(...takes));
      for (const list of lists) expect(list.length).toBeLessThanOrEqual(7);
      if (lists.flat().length === 0) break;
      mine.push(...lists.flat());
    }
    return mine;
  };
  const claimed = sortBy((await Promise.all(claimers.map(drain))).flat(), ({ id }) => id);
  expect(idsOf(claimed)).toEqual(idsOf(fresh));
  expect(claimed.filter(({ attempts }) => attempts !== 1)).toEqual([]);
  expect(await readAll(store, fresh)).toEqual(claimed);
}

export function races(test: StoreTest, factory: StorageFactory): void {
  test('claims from several connections never share a job', async (store, sandbox) => {
    const stores = await sandbox.connectMany(4);
    await expectExclusiveClaims(
      store,
      [...stores, ...stores].map((each) => (request) => each.claim(request)),
    );
  });

  if (factory.recipe) {
    test('claims from several processes never share a job', async (store, sandbox) => {
      const children = await Promise.all(times(3, () => sandbox.spawn()));
      await expectExclusiveClaims(
        store,
        children.map((child) => (request) => child.call('claim', request)),
      );
    });
  }

  test('of commits with the same guards, exactly one applies', async (store, sandbox) => {
    const rivals = await sandbox.connectMany(4);
    const race = async (parts: (index: number) => Partial<Write>) => {
      const writes = rivals.map((_, index) => write({ inserts: [job({ queue: 'prize' })], ...parts(index) }));
      const answers = await Promise.all(
        rivals.map((each, index) => sandbox.persist(() => each.commit(writes[index]!))),
      );
      const winners = writes.filter((_, index) => answers[index]);
      expect(winners).toHaveLength(1);
      expect(
        await readAll(
          store,
          writes.flatMap(({ inserts }) => inserts),
        ),
      ).toEqual(winners[0]!.inserts);
      return winners[0]!.revision;
    };
    // Opposite orders invite a deadlock.
    const turn = <V>(values: V[], index: number) => (index % 2 ? values.toReversed() : values);

    for (let round = 0; round < 5; round++) {
      const keys = [`a${round}`, `b${round}`];
      const created = await race((n) => ({ records: turn(keys, n).map((key) => record(key)) }));
      const changed = await race((n) => ({ records: turn(keys, n).map((key) => record(key, { expected: created })) }));
      await race((n) => ({ records: turn(keys, n).map((key) => record(key, { expected: changed, value: null })) }));

      // Here each rival deletes the record that the next one changes.
      const both = await race((n) => ({ records: turn(keys, n).map((key) => record(key)) }));
      await race((n) => ({
        records: turn(keys, n).map((key, at) => record(key, { expected: both, value: at === 0 ? null : 'kept' })),
      }));

      const last = await race(() => ({ records: [record(`d${round}`)] }));
      const mixed = [record(`c${round}`), record(`d${round}`, { expected: last }), record(`e${round}`)];
      await race((n) => ({ records: turn(mixed, n) }));

      const rows = jobs(2, { state: 'held' });
      await apply(store, { inserts: rows });
      await race((n) => ({
        moves: turn(rows, n).map((row) => (n < 2 ? finish(row) : { job: row, state: 'awaiting' })),
      }));
    }
  });

  test('a job goes to a claim or a commit, and to a settle or a commit, never both', async (store, sandbox) => {
    const rival = await sandbox.connect();
    const cancel = (row: StoredJob) => {
      const whole = write({ moves: [finish(row, { state: 'cancelled' })] });
      return sandbox.persist(() => rival.commit(whole));
    };
    for (let round = 0; round < 15; round++) {
      const waiting = job({ lane: `lane${round}` });
      await store.insert([waiting]);
      const [stopped, claimed] = await Promise.all([
        cancel(waiting),
        store.claim(claim(take(1, { lane: waiting.lane }))),
      ]);
      expect(claimed.flat()).toHaveLength(stopped ? 0 : 1);
      expect((await read(store, waiting))?.state).toBe(stopped ? 'cancelled' : 'processing');

      const row = await runningJob(store);
      const revision = token();
      const settling = sandbox.persist(() => store.settle([finish(row)], revision));
      const [settled, cancelled] = await Promise.all([settling, cancel(row)]);
      expect(settled).toEqual([!cancelled]);
      expect((await readAll(store, [row])).map(({ state }) => state)).toEqual([cancelled ? 'cancelled' : 'succeeded']);
    }
  });

  test('a get never misses or doubles a job that is moving', async (store, sandbox) => {
    const reader = await sandbox.connect();
    const rows = jobs(40);
    await store.insert(rows);
    let moving = true;
    const move = async () => {
      for (let round = 0; round < 15; round++) {
        const claimed = (await store.claim(claim(take(40)))).flat();
        await store.settle(
          claimed.map((row) => finish(row, { state: 'failed' })),
          token(),
        );
        const failed = await readAll(store, rows);
        await apply(store, {
          moves: failed.map((row) => ({ job: row, state: 'scheduled', lane: LANE, finishedAt: 0 })),
        });
        await store.promote([QUEUE], T, 40);
      }
    };
    const watch = async () => {
      while (moving) expect(idsOf(await readAll(reader, rows))).toEqual(idsOf(rows));
    };
    const stop = () => {
      moving = false;
    };
    await Promise.all([move().finally(stop), watch(), watch()]);
  });

  test('counts stay exact when several connections promote, run and purge', async (store, sandbox) => {
    const stores = await sandbox.connectMany(3);
    const work = async (each: Store) => {
      let purged = 0;
      for (let round = 0; round < 8; round++) {
        const fresh = jobs(25, { state: 'scheduled' });
        await sandbox.persist(() => each.insert(fresh));
        await sandbox.persist(() => each.promote([QUEUE], T, 20));
        const moves = (await each.claim(claim(take(15)))).flat().map((row) => finish(row));
        const revision = token();
        if (moves.length > 0) expect(await sandbox.persist(() => each.settle(moves, revision))).not.toContain(false);
        purged += await sandbox.persist(() => each.purge(QUEUE, 'succeeded', T + 100, 10));
      }
      return purged;
    };
    const purged = await Promise.all(stores.map(work));
    const counts = await store.counts();
    expect([...purged, ...counts.map(({ count }) => count)].reduce((a, b) => a + b)).toBe(3 * 8 * 25);
    for (const { state, count } of counts) expect(await searchAll(store, { state }), state).toHaveLength(count);
  });
}
