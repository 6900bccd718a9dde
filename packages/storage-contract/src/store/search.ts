import {
  FINISHED_STATES,
  type JobQuery,
  type JobState,
  LIVE_STATES,
  type Store,
  type StoredJob,
} from '@nexjob/core/storage';
import { expect } from 'vitest';
import { apply, findIds, readAll, searchAll } from '../harness/calls.js';
import { claim, idsOf, job, jobIn, LANE, QUEUE, T, take, times, token } from '../harness/rows.js';
import type { StoreTest } from '../harness/sandbox.js';

/** `processing` comes first, since its jobs are claimed and must not find others waiting. */
const STATES = ['processing', 'awaiting', 'held', 'scheduled', 'enqueued', 'succeeded', 'deadLetter'] as const;

/** Brings fresh jobs into a state and answers with them as stored. */
async function place(store: Store, state: JobState, fields: Partial<StoredJob>[]): Promise<StoredJob[]> {
  const rows = fields.map((each) => jobIn(state === 'processing' ? 'enqueued' : state, each));
  await apply(store, { inserts: rows });
  if (state === 'processing') {
    for (const { queue, lane, partition, node } of rows) {
      await store.claim({ ...claim(take(1, { queue, lane, partition })), node: node || token() });
    }
  }
  return readAll(store, rows);
}

/** The order must be the same for any page size. */
async function expectOrder(store: Store, query: Partial<JobQuery>, expected: readonly StoredJob[]): Promise<void> {
  for (const limit of [1, 2, expected.length, 1000]) {
    expect(await searchAll(store, { ...query, limit }), `${query.state} by ${limit}`).toEqual(expected);
  }
}

export function searching(test: StoreTest): void {
  test('applies every filter, alone and together, in every state', async (store) => {
    const node = token();
    for (const state of STATES) {
      const lane = jobIn(state).lane && 'side';
      const all = { name: 'report', tags: ['x', 'red'], partition: 'acme', lane, node, input: 'a needle' };
      const rows = await place(store, state, [
        { name: 'report' },
        { tags: ['red', 'y'] },
        { partition: 'acme', lane: lane && 'tenants' },
        { node },
        { error: 'no needle here' },
        all,
        { name: 'reports', tags: ['reddish', 're'], partition: 'acme2', lane: lane && 'side2', meta: 'needle' },
      ]);
      await place(store, state, [{ ...all, queue: 'other' }]);
      const ids = idsOf(rows);
      const cases: [Partial<JobQuery>, number[]][] = [
        [{}, [0, 1, 2, 3, 4, 5, 6]],
        [{ name: 'report' }, [0, 5]],
        [{ tag: 'red' }, [1, 5]],
        [{ partition: 'acme' }, [2, 5]],
        [{ partition: '' }, [0, 1, 3, 4]],
        [{ lane: 'side' }, lane ? [5] : []],
        [{ node }, [3, 5]],
        [{ text: 'needle' }, [4, 5]],
        [{ idFrom: ids[5] }, [5, 6]],
        [{ idBelow: ids[2] }, [0, 1]],
        [{ idFrom: ids[1], idBelow: ids[3] }, [1, 2]],
        [{ name: 'report', tag: 'red', partition: 'acme', node, text: 'needle', idFrom: ids[0] }, [5]],
        [{ name: 'report', tag: 'y' }, []],
      ];
      for (const [filter, expected] of cases) {
        const found = await findIds(store, { state, limit: 3, ...filter });
        expect(found, `${state} ${JSON.stringify(filter)}`).toEqual(expected.map((index) => ids[index]));
      }
    }
  });

  test('finds text in the input or the error, ignoring the case of ASCII letters', async (store) => {
    const rows = await place(store, 'failed', [
      { input: '{"city":"Zürich HB"}' },
      { error: 'No route to zürich hb' },
      { name: 'zürich hb', tags: ['zürich hb'], result: 'zürich hb', meta: 'zürich hb' },
      { input: 'zürich', error: ' hb' },
    ]);
    expect(await findIds(store, { state: 'failed', text: 'züRICH hB' })).toEqual(idsOf(rows.slice(0, 2)));
  });

  test('lists finished jobs newest first, by time and then id', async (store) => {
    for (const state of FINISHED_STATES) {
      const rows = await place(
        store,
        state,
        [5, 9, 5, 1, 5].map((offset) => ({ finishedAt: T + offset })),
      );
      await expectOrder(
        store,
        { state },
        [1, 4, 2, 0, 3].map((index) => rows[index]!),
      );
    }
  });

  test('lists scheduled jobs by time and then id', async (store) => {
    const rows = await place(
      store,
      'scheduled',
      [5, 9, 5, 1, 5].map((n, i) => ({ runAt: T + n, lane: `l${9 - i}` })),
    );
    await expectOrder(
      store,
      { state: 'scheduled' },
      [3, 0, 2, 4, 1].map((index) => rows[index]!),
    );
  });

  test('lists the enqueued jobs of one lane and partition by due time and then id', async (store) => {
    const rows = times(12, (index) => job({ partition: `p${index % 3}`, runAt: T - Math.floor(index / 6) }));
    await store.insert([...rows.toReversed(), job({ lane: 'side', partition: 'p1' })]);
    const expected = [7, 10, 1, 4].map((index) => rows[index]!);
    await expectOrder(store, { state: 'enqueued', lane: LANE, partition: 'p1' }, expected);
    expect(await findIds(store, { lane: LANE, limit: 5 })).toEqual(idsOf(rows));
  });

  test('pages in a fixed order, and goes on past a job that is gone', async (store) => {
    for (const state of STATES) {
      const lane = jobIn(state).lane;
      const rows = await place(
        store,
        state,
        times(8, (n) => ({ lane: lane && `l${n % 2}`, partition: `p${n % 3}`, runAt: T - n })),
      );
      const order = await searchAll(store, { state });
      expect(idsOf(order).sort()).toEqual(idsOf(rows));
      await expectOrder(store, { state }, order);

      const page = await store.search({ queue: QUEUE, state, limit: 3 });
      expect(page.jobs).toEqual(order.slice(0, 3));
      expect(page.next?.id).toBe(order[2]!.id);
      await apply(store, { moves: [{ job: order[2]!, remove: true }] });
      // Core keeps a position in a cursor, so it comes back as plain data.
      const after = JSON.parse(JSON.stringify(page.next));
      expect(await searchAll(store, { state, after }), state).toEqual(order.slice(3));
      expect(await searchAll(store, { state, after: order[4]! }), state).toEqual(order.slice(5));
    }
  });

  test('ends at once where there is nothing', async (store) => {
    for (const state of [...LIVE_STATES, ...FINISHED_STATES]) {
      expect(await store.search({ queue: QUEUE, state, limit: 10 })).toEqual({ jobs: [], next: undefined });
    }
  });

  test('finds rare jobs among thousands, however often it stops to bound its work', async (store) => {
    const isRare = (index: number) => [0, 999, 1000, 1999, 2000, 2001, 5199].includes(index);
    for (const state of ['enqueued', 'failed'] as const) {
      const rows = times(5200, (n) => jobIn(state, isRare(n) ? { tags: ['rare'], input: 'a needle' } : {}));
      await apply(store, { inserts: rows });
      const rare = idsOf(rows.filter((_, index) => isRare(index)));
      expect(await findIds(store, { state, tag: 'rare' })).toEqual(rare);
      expect(await findIds(store, { state, text: 'needle', limit: 4 })).toEqual(rare);
      expect(await findIds(store, { state, name: 'nobody' })).toEqual([]);
    }
  });
}
