import type { Migration } from '@nexjob/core/storage';

/** Creates or drops one index of a collection, which is named as in `Scope`. Either is safe to repeat. */
export interface Step {
  readonly collection: 'jobs' | 'records' | 'texts' | 'notifications';
  readonly index: string;
  /** The definition of the index. A step without one drops it. */
  readonly create?: { readonly key: Record<string, number>; readonly partialFilterExpression?: object };
}

/** A released migration never changes, and a test holds its checksum. */
export const MIGRATIONS: readonly Migration<Step>[] = [
  {
    breaking: true,
    steps: [
      { collection: 'jobs', index: 'shelf_1_rank_1__id_1', create: { key: { shelf: 1, rank: 1, _id: 1 } } },
      {
        collection: 'records',
        index: 'kind_1_dueAt_1',
        create: { key: { kind: 1, dueAt: 1 }, partialFilterExpression: { dueAt: { $gt: 0 } } },
      },
      { collection: 'texts', index: 'owner_1_name_1', create: { key: { owner: 1, name: 1 } } },
      { collection: 'notifications', index: '_id_', create: { key: { _id: 1 } } },
    ],
  },
  // Lanes are ordered by due time. No document changes, so whatever a format 1 package still writes is in order too.
  {
    breaking: true,
    steps: [
      {
        collection: 'jobs',
        index: 'ready',
        create: { key: { shelf: 1, rank: 1, runAt: 1, _id: 1 }, partialFilterExpression: { rank: { $gte: '' } } },
      },
      // Format 1 names its index by key. With the same key here, its searches would miss ready jobs instead of failing.
      {
        collection: 'jobs',
        index: 'others',
        create: { key: { shelf: -1, rank: 1, _id: 1 }, partialFilterExpression: { rank: { $gte: 0 } } },
      },
      { collection: 'jobs', index: 'shelf_1_rank_1__id_1' },
    ],
  },
];
