import { chunks, FINISHED_STATES } from '@nexjob/core/storage';
import { expect } from 'vitest';
import { apply, insertAll, read, running, runningJob, tally } from '../harness/calls.js';
import { claim, finish, idsOf, job, jobIn, jobs, T, take, times, token } from '../harness/rows.js';
import type { StoreTest } from '../harness/sandbox.js';

export function claims(test: StoreTest): void {
  test('takes jobs by due time and then id, up to the limit, whatever order they came in', async (store) => {
    for (const place of [{}, { lane: 'tenants', partition: 'a' }]) {
      // One time has fewer digits than the rest, and one has more.
      const fresh = [T + 5, T + 9, T + 5, 999, T + 5, T * 10, T + 7].map((runAt) => job({ runAt, ...place }));
      await store.insert(fresh.slice(4).reverse());
      await store.insert(fresh.slice(0, 4).reverse());
      const inOrder = [3, 0, 2, 4, 6, 1, 5].map((index) => fresh[index]!);
      const next = async () => (await store.claim(claim(take(3, place)))).map(idsOf);
      for (const expected of [...chunks(inOrder, 3), []]) expect(await next()).toEqual([idsOf(expected)]);
    }
  });

  test('interleaves batches whose times overlap', async (store) => {
    const [early, late] = [0, 1].map((offset) => times(40, (index) => job({ runAt: T + 2 * index + offset })));
    await store.insert(late!);
    await store.insert(early!);
    const inOrder = early!.flatMap((row, index) => [row, late![index]!]);
    for (const expected of chunks(inOrder, 30)) {
      expect((await store.claim(claim(take(30)))).map(idsOf)).toEqual([idsOf(expected)]);
    }
  });

  test('a job that comes back with a later due time stands behind those that fell due before it', async (store) => {
    const [settled, committed] = await running(store, 2);
    const waiting = [1, 3, 5].map((offset) => job({ runAt: T + offset }));
    await store.insert(waiting);
    await store.settle([{ job: settled!, state: 'enqueued', runAt: T + 4 }], token());
    await apply(store, {
      moves: [
        { job: committed!, state: 'enqueued', runAt: T + 2 },
        { job: waiting[2]!, state: 'enqueued', runAt: T - 1 },
      ],
    });
    const inOrder = [waiting[2]!, waiting[0]!, committed!, waiting[1]!, settled!];
    expect((await store.claim(claim(take(9)))).map(idsOf)).toEqual([idsOf(inOrder)]);
  });

  test('marks each job as processing and counts the attempt', async (store) => {
    const fresh = job({ tags: ['a'], meta: 'm' });
    await store.insert([fresh]);
    const request = claim(take(5));
    const { node, revision, startedAt } = request;
    const expected = { ...fresh, state: 'processing', node, revision, startedAt, attempts: 1 };
    expect(await store.claim(request)).toEqual([[expected]]);
    expect(await read(store, fresh)).toEqual(expected);
  });

  test('counts attempts past where a script would write an exponent, and up to 2^31', async (store) => {
    await store.insert([299_999_999, 2 ** 31 - 2].map((attempts) => job({ attempts })));
    const claimed = (await store.claim(claim(take(2)))).flat();
    await store.settle(
      claimed.map((row) => finish(row)),
      token(),
    );
    const finished = await Promise.all(claimed.map((row) => read(store, row)));
    expect(finished).toMatchObject([{ attempts: 300_000_000 }, { attempts: 2 ** 31 - 1 }]);
  });

  test('answers each take from its own queue, lane and partition', async (store) => {
    const places = [{}, { queue: 'other' }, { lane: 'side', partition: 'a' }, { lane: 'side', partition: 'ab' }];
    const groups = places.map((place) => jobs(3, place));
    await store.insert(groups.flat());
    const answer = await store.claim(
      claim(take(1, places[3]), take(9, { lane: 'empty' }), take(9, places[2]), take(2), take(9, places[1])),
    );
    expect(answer.map(idsOf)).toEqual(
      [groups[3]!.slice(0, 1), [], groups[2]!, groups[0]!.slice(0, 2), groups[1]!].map(idsOf),
    );
  });

  test('answers takes of one job each, among larger ones', async (store) => {
    const places = [{}, { queue: 'other' }, { lane: 'side', partition: '1' }, { lane: 'side', partition: '"\\é😀' }];
    const groups = places.map((place) => jobs(3, place));
    await store.insert(groups.flat());
    const takes = [take(1, places[3]), take(1, { lane: 'empty' }), take(2), take(1, places[1]), take(1, places[2])];
    const answer = await store.claim(claim(...takes));
    const first = (group: number, count = 1) => groups[group]!.slice(0, count);
    expect(answer.map(idsOf)).toEqual([first(3), [], first(0, 2), first(1), first(2)].map(idsOf));
  });

  test('takes only enqueued jobs', async (store) => {
    await runningJob(store);
    const states = ['awaiting', 'held', 'scheduled', ...FINISHED_STATES] as const;
    await apply(store, { inserts: states.map((state) => jobIn(state, { runAt: 1 })) });
    expect(await store.claim(claim(take(20)))).toEqual([[]]);
  });

  test('a job that is given back keeps its place and its history', async (store) => {
    const older = jobs(2, { runAt: T + 1 });
    const first = await runningJob(store);
    await store.insert([...older, job()]);
    await store.settle([{ job: first, state: 'enqueued', error: 'boom', meta: 'm' }], token());
    const request = { ...claim(take(1)), startedAt: T + 77 };
    const { node, revision, startedAt } = request;
    expect(await store.claim(request)).toEqual([
      [{ ...first, node, revision, startedAt, attempts: 2, error: 'boom', meta: 'm' }],
    ]);
  });

  test('serves 1,000 takes and 2,000 jobs at once, and settles them at once', async (store) => {
    const groups = times(1000, (index) => jobs(2, { partition: `p${index}` }));
    await insertAll(store, groups.flat());
    const answer = await store.claim(claim(...times(1000, (index) => take(2, { partition: `p${index}` }))));
    expect(answer.map(idsOf)).toEqual(groups.map(idsOf));
    const moves = answer.flat().map((row) => finish(row));
    expect(await store.settle(moves, token())).toEqual(times(2000, () => true));
    expect(await tally(store)).toEqual({ 'default/succeeded': 2000 });
  });
}
