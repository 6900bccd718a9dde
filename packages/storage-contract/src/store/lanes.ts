import { expect } from 'vitest';
import { allPartitions, apply, laneNames, runningJob } from '../harness/calls.js';
import { claim, finish, job, jobs, LANE, QUEUE, sortBy, T, take, times, token } from '../harness/rows.js';
import type { StoreTest } from '../harness/sandbox.js';

export function lanesAndPartitions(test: StoreTest): void {
  test('lists each lane that has enqueued jobs once, with its size and oldest due time if asked', async (store) => {
    expect(await store.lanes([QUEUE])).toEqual([]);
    await runningJob(store, { lane: 'busy' });
    await apply(store, {
      inserts: [
        ...[3, 1, 2].map((offset) => job({ runAt: T + offset })),
        ...['a', 'b', 'b', 'c'].map((partition, index) =>
          job({ lane: 'side', partition, runAt: T + [7, 8, 5, 6][index]! }),
        ),
        job({ queue: 'b' }),
        job({ queue: 'unasked' }),
        ...(['awaiting', 'held', 'scheduled'] as const).flatMap((state) => [
          job({ state }),
          job({ state, lane: state }),
        ]),
      ],
    });
    const queues = [QUEUE, 'b', 'empty'];
    expect(laneNames(await store.lanes(queues))).toEqual(['b/main', 'default/main', 'default/side']);
    expect(sortBy(await store.lanes(queues, { sizes: true }), ({ queue, lane }) => queue + lane)).toEqual([
      { queue: 'b', lane: LANE, size: 1, oldestRunAt: T },
      { queue: QUEUE, lane: LANE, size: 3, oldestRunAt: T + 1 },
      { queue: QUEUE, lane: 'side', size: 4, oldestRunAt: T + 5 },
    ]);
    const shelves = async (sizes: boolean) =>
      (await store.counts({ sizes })).map(({ queue, state }) => `${queue}/${state}`).sort();
    expect(await shelves(false)).toEqual(await shelves(true));
  });

  test('a lane or partition is listed exactly while it has an enqueued job', async (store) => {
    const rows = ['claimed', 'moved', 'ended', 'removed'].map((partition) => job({ partition }));
    await store.insert(rows);
    const listed = async () => [
      laneNames(await store.lanes([QUEUE])),
      (await allPartitions(store, QUEUE, LANE, 10)).sort(),
    ];

    const claimed = (await store.claim(claim(take(1, { partition: 'claimed' })))).flat();
    expect(await listed()).toEqual([['default/main'], ['ended', 'moved', 'removed']]);
    await apply(store, {
      moves: [{ job: rows[1]!, state: 'enqueued', lane: 'side' }, finish(rows[2]!), { job: rows[3]!, remove: true }],
    });
    expect(await listed()).toEqual([['default/side'], []]);
    await store.settle([{ job: claimed[0]!, state: 'enqueued' }], token());
    expect(await listed()).toEqual([['default/main', 'default/side'], ['claimed']]);
  });

  test('pages through the partitions of one lane in a fixed order', async (store) => {
    const names = times(25, (index) => `tenant-${index}`);
    await store.insert([
      ...names.flatMap((partition) => jobs(3, { partition })),
      job({ partition: 'not-due', state: 'scheduled' }),
      job({ partition: 'other-lane', lane: `${LANE}2` }),
      job({ partition: 'other-queue', queue: 'b' }),
    ]);
    const order = await allPartitions(store, QUEUE, LANE, 100);
    expect(order.toSorted()).toEqual(names.toSorted());
    for (const limit of [1, 5, 7]) expect(await allPartitions(store, QUEUE, LANE, limit)).toEqual(order);

    await store.claim(claim(take(3, { partition: order[10]! })));
    expect(await store.partitions(QUEUE, LANE, order[10]!, 2), 'past one that is gone').toEqual(order.slice(11, 13));
    expect(await store.partitions(QUEUE, 'empty', '', 10)).toEqual([]);
  });
}
