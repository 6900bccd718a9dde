import type { GlanceQuery, Store } from '@nexjob/core/storage';
import { expect } from 'vitest';
import { apply, runningJob } from '../harness/calls.js';
import { job, jobIn, jobs, KIND, QUEUE, record, T } from '../harness/rows.js';
import type { StoreTest } from '../harness/sandbox.js';

const glanceAt = (store: Store, query: Partial<GlanceQuery> = {}) =>
  store.glance!({ queues: ['empty', QUEUE], kinds: [], dueBy: T, listed: 'none', ...query });

/** `glance` is optional, so these are skipped for a store without it. */
export function glancing(test: StoreTest): void {
  test('sees jobs that are enqueued or due, in the queues asked about', async (store, sandbox) => {
    sandbox.skipUnless(store.glance);
    await runningJob(store);
    await apply(store, {
      inserts: [
        ...(['awaiting', 'held', 'succeeded'] as const).map((state) => jobIn(state)),
        job({ state: 'scheduled', runAt: T + 1 }),
        job({ queue: `${QUEUE} too`, lane: 'side', partition: 'p' }),
      ],
    });
    await store.insert(jobs(100, { queue: 'bulk' }));
    expect(await glanceAt(store)).toEqual({ jobs: false, due: [], revisions: [] });
    expect((await glanceAt(store, { queues: [] })).jobs).toBe(false);
    for (const query of [{ dueBy: T + 1 }, { queues: [`${QUEUE} too`] }, { queues: [QUEUE, 'bulk'] }]) {
      expect((await glanceAt(store, query)).jobs, JSON.stringify(query)).toBe(true);
    }
  });

  test('sees which kinds have a record due, and the revisions of one kind', async (store, sandbox) => {
    sandbox.skipUnless(store.glance);
    const dueAts = { never: 0, early: 1, now: T, later: T + 1, unasked: T };
    await apply(store, { records: Object.entries(dueAts).map(([kind, dueAt]) => record('key', { kind, dueAt })) });
    await apply(store, { records: [record('a'), record('b')] });
    await apply(store, { records: [record('c')] });
    const stored = await store.records({ kind: KIND, prefixes: [''], limit: 9 });

    const { due, revisions } = await glanceAt(store, {
      kinds: ['never', 'early', 'now', 'later', 'none'],
      listed: KIND,
    });
    expect(due.toSorted()).toEqual(['early', 'now']);
    expect(revisions.toSorted()).toEqual(stored.map(({ revision }) => revision).sort());
  });
}
