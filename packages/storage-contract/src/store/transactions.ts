import { applyMove } from '@nexjob/core/storage';
import { expect } from 'vitest';
import type { StorageFactory } from '../factory.js';
import { apply, listen, read, readAll, readRecord, running, runningJob, tally } from '../harness/calls.js';
import {
  claim,
  finish,
  idsOf,
  job,
  jobIn,
  KIND,
  keysOf,
  QUEUE,
  record,
  T,
  take,
  token,
  write,
} from '../harness/rows.js';
import { eventually, type StoreTest } from '../harness/sandbox.js';

export function transactions(test: StoreTest, factory: StorageFactory): void {
  for (const end of ['commit', 'rollback'] as const) {
    test(`writes are seen inside the transaction, and follow its ${end}`, async (store, sandbox) => {
      expect(sandbox.storage.transactions).toBe(true);
      const row = await runningJob(store);
      const [inserted, committed] = [job(), jobIn('awaiting')];
      const rows = [row, inserted, committed];
      const transaction = await sandbox.begin();
      const { tx } = transaction;

      await store.insert([inserted], tx);
      const move = finish(row, { result: 'r', notes: { log: 'l' } });
      const revision = await apply(store, { inserts: [committed], moves: [move], records: [record('k')] }, tx);
      const written = [applyMove(move, revision), inserted, committed];
      expect(await readAll(store, rows, { tx })).toEqual(written);
      expect(await readRecord(store, 'k', tx)).toMatchObject({ revision });
      expect(keysOf(await store.records({ kind: KIND, prefixes: [''], limit: 5 }, tx))).toEqual(['k']);

      await transaction[end]();
      const kept = end === 'commit';
      expect(await readAll(store, rows)).toEqual(kept ? written : [row]);
      expect((await read(store, row, { notes: true }))?.notes).toEqual(kept ? { log: 'l' } : {});
      expect((await readRecord(store, 'k'))?.revision).toBe(kept ? revision : undefined);
      expect(await tally(store)).toEqual(
        kept ? { 'default/succeeded': 1, 'default/enqueued': 1, 'default/awaiting': 1 } : { 'default/processing': 1 },
      );
    });
  }

  test('a failed guard writes nothing and leaves the transaction usable', async (store, sandbox) => {
    const row = await runningJob(store);
    await apply(store, { records: [record('taken')] });
    const [before, refused, after] = [job(), job(), job()];
    const { tx, commit } = await sandbox.begin();

    await store.insert([before], tx);
    const failing = [
      write({ inserts: [refused], moves: [finish(row)], records: [record('free'), record('taken')] }),
      write({ inserts: [refused], moves: [finish({ ...row, revision: token() })], records: [record('free')] }),
    ];
    for (const whole of failing) expect(await store.commit(whole, tx)).toBe(false);
    await apply(store, { inserts: [after] }, tx);
    await commit();

    expect(await readAll(store, [row, before, refused, after])).toEqual([row, before, after]);
    expect(await readRecord(store, 'free')).toBeUndefined();
  });

  test('something that is not a transaction is refused', async (store, { storage }) => {
    const isRefusal = (error: unknown) => error instanceof Error && storage.faultOf(error) === undefined;
    await expect(async () => store.insert([job()], {})).rejects.toSatisfy(isRefusal);
    await expect(async () => store.commit(write({ inserts: [job()] }), 'tx')).rejects.toSatisfy(isRefusal);
    expect(await store.counts()).toEqual([]);
  });

  if (factory.hints !== false) {
    test('a notification is sent at the commit, and not after a rollback', async (store, sandbox) => {
      const { messages } = await listen(store, token());
      const abandoned = await sandbox.begin();
      await store.notify('rolled back', abandoned.tx);
      await abandoned.rollback();

      const { tx, commit } = await sandbox.begin();
      await store.notify('committed', tx);
      if (factory.concurrentWriters !== false) {
        await store.notify('meanwhile');
        await eventually(() => expect(messages).toEqual(['meanwhile']));
      }
      await commit();
      await eventually(() => expect(messages).toContain('committed'));
      expect(messages).not.toContain('rolled back');
    });
  }

  if (factory.concurrentWriters !== false) besideOpenTransactions(test);
}

/** Each transaction here stays open until the calls beside it have answered, so a call that waits for it hangs. */
function besideOpenTransactions(test: StoreTest): void {
  test('other work neither sees nor waits for an open transaction', async (store, sandbox) => {
    const hidden = [job(), job({ state: 'scheduled' })];
    const { tx, commit } = await sandbox.begin();
    await store.insert(hidden, tx);
    await apply(store, { records: [record('hidden')] }, tx);

    const visible = [job(), job({ state: 'scheduled' })];
    await store.insert(visible);
    await apply(store, { records: [record('visible')] });
    await store.promote([QUEUE], T, 10);
    expect((await store.claim(claim(take(10)))).map(idsOf)).toEqual([idsOf(visible)]);
    expect(await readAll(store, hidden)).toEqual([]);
    expect(await readRecord(store, 'hidden')).toBeUndefined();
    expect(await tally(store)).toEqual({ 'default/processing': 2 });

    await commit();
    await store.promote([QUEUE], T, 10);
    expect((await store.claim(claim(take(10)))).map(idsOf)).toEqual([idsOf(hidden)]);
  });

  test('a commit answers false sooner than wait for an open transaction', async (store, sandbox) => {
    const row = await runningJob(store);
    const expected = await apply(store, { records: [record('old')] });
    const contested = [
      { records: [record('new')] },
      { records: [record('old', { expected })] },
      { moves: [finish(row)] },
    ];
    const { tx, rollback } = await sandbox.begin();
    for (const parts of contested) await apply(store, parts, tx);

    const answers = contested.map((parts) => store.commit(write({ ...parts, inserts: [job()] })));
    expect(await Promise.all(answers)).toEqual([false, false, false]);

    await rollback();
    expect(await tally(store)).toEqual({ 'default/processing': 1 });
    for (const parts of contested) await apply(store, parts);
  });

  test('a transaction that finishes one job of a claim does not hold up the others', async (store, sandbox) => {
    const [first, own, last] = await running(store, 3);
    const { tx, commit } = await sandbox.begin();
    await apply(store, { moves: [finish(own!)] }, tx);

    expect(await store.settle([finish(first!), { job: last!, state: 'enqueued' }], token())).toEqual([true, true]);
    expect((await store.claim(claim(take(5)))).map(idsOf)).toEqual([[last!.id]]);
    expect(await read(store, own!)).toEqual(own);

    await commit();
    expect(await tally(store)).toEqual({ 'default/succeeded': 2, 'default/processing': 1 });
  });

  test('two transactions cannot both create one record', async (store, sandbox) => {
    const [first, second] = [await sandbox.begin(), await sandbox.begin()];
    const revision = await apply(store, { records: [record('key')] }, first.tx);
    // A server that never waits, such as MongoDB, ends the later transaction with a conflict instead.
    const rival = store.commit(write({ records: [record('key')] }), second.tx).catch(() => false);
    await first.commit();
    expect(await rival).toBe(false);
    await second.rollback();
    expect(await readRecord(store, 'key')).toMatchObject({ revision });
  });
}
