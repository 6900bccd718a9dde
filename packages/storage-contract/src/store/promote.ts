import { applyMove, type JobMove, type StoredJob } from '@nexjob/core/storage';
import { expect } from 'vitest';
import { apply, laneNames, read, readAll, runningJob, tally } from '../harness/calls.js';
import { claim, idsOf, job, QUEUE, T, take, times, token } from '../harness/rows.js';
import type { StoreTest } from '../harness/sandbox.js';

const scheduled = (offset: number, fields: Partial<StoredJob> = {}) =>
  job({ state: 'scheduled', runAt: T + offset, ...fields });

export function promotion(test: StoreTest): void {
  test('enqueues the jobs of these queues that are due, and says what is next', async (store) => {
    expect(await store.promote([QUEUE], T, 10)).toEqual({ lanes: [], nextRunAt: undefined });
    const due = [
      scheduled(-5),
      scheduled(0),
      scheduled(-1, { lane: 'side', partition: 'p' }),
      scheduled(-2, { queue: 'b' }),
    ];
    const left = [
      scheduled(9),
      scheduled(1, { queue: 'b' }),
      scheduled(-9, { queue: 'c' }),
      scheduled(-9, { state: 'held' }),
    ];
    await apply(store, { inserts: [...due, ...left] });

    const { lanes, nextRunAt } = await store.promote([QUEUE, 'b', 'empty'], T, 100);
    expect(laneNames(lanes)).toEqual(['b/main', 'default/main', 'default/side']);
    expect(nextRunAt).toBe(T + 1);
    expect(await readAll(store, due)).toEqual(due.map((row) => ({ ...row, state: 'enqueued' })));
    expect(await readAll(store, left)).toEqual(left);

    expect(await store.promote([QUEUE], T, 100)).toEqual({ lanes: [], nextRunAt: T + 9 });
    const claimed = await store.claim(claim(take(9), take(9, { lane: 'side', partition: 'p' })));
    expect(claimed.map(idsOf)).toEqual([idsOf(due.slice(0, 2)), [due[2]!.id]]);
  });

  test('a promoted job takes its place in the lane by its due time', async (store) => {
    const rows = [scheduled(-1), job({ runAt: T - 2 }), scheduled(-3), job(), scheduled(0)];
    await store.insert(rows);
    await store.promote([QUEUE], T, 10);
    const inOrder = [2, 1, 0, 3, 4].map((index) => rows[index]!);
    expect((await store.claim(claim(take(9)))).map(idsOf)).toEqual([idsOf(inOrder)]);
  });

  test('takes the earliest first, up to the limit', async (store) => {
    const rows = [-1, -4, -2, -3].map((offset) => scheduled(offset, { lane: `lane${offset}` }));
    await store.insert(rows);
    const { lanes, nextRunAt } = await store.promote([QUEUE], T, 2);
    expect(laneNames(lanes)).toEqual(['default/lane-3', 'default/lane-4']);
    expect(nextRunAt).toBe(T - 2);
    expect((await store.promote([QUEUE], T, 2)).nextRunAt).toBeUndefined();
    expect(await tally(store)).toEqual({ 'default/enqueued': 4 });
  });

  test('the limit covers all the queues together', async (store) => {
    await store.insert(['a', 'b', 'c'].flatMap((queue) => times(3, () => scheduled(0, { queue }))));
    expect((await store.promote(['a', 'b', 'c'], T, 4)).nextRunAt).toBe(T);
    const enqueued = (await store.counts()).filter(({ state }) => state === 'enqueued');
    const promoted = enqueued.reduce((sum, { count }) => sum + count, 0);
    expect(promoted).toBeGreaterThan(0);
    expect(promoted).toBeLessThanOrEqual(4);
  });

  test('follows the time and lane of the last move, and keeps its revision', async (store) => {
    const row = await runningJob(store);
    const move: JobMove = { job: row, state: 'scheduled', runAt: T + 100 };
    const first = token();
    await store.settle([move], first);
    const later: JobMove = { job: applyMove(move, first), state: 'scheduled', runAt: T + 200, lane: 'side' };
    const second = await apply(store, { moves: [later] });

    expect(await store.promote([QUEUE], T + 199, 10)).toEqual({ lanes: [], nextRunAt: T + 200 });
    expect(laneNames((await store.promote([QUEUE], T + 200, 10)).lanes)).toEqual(['default/side']);
    expect(await read(store, row)).toEqual({ ...applyMove(later, second), state: 'enqueued' });
  });
}
