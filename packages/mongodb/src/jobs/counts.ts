import type { StateCount } from '@nexjob/core/storage';
import type { Document } from 'mongodb';
import type { Database } from '../connection/database.js';
import { type Place, readShelf, shelfOf } from '../layout/documents.js';

const COUNTS_AT_ONCE = 4;
/** With more shelves than this, there are enough counts to run side by side without cutting any up. */
const FEW_SHELVES = 16;

/** Filters that cut a shelf into equal stretches of time, since the server gives each count only one core. */
function stretchesOf(shelf: string, first: Place['rank'], last: Place['rank'] | undefined): Document[] {
  if (typeof first !== 'number' || typeof last !== 'number' || first === last) return [{ shelf }];
  const cut = (index: number) => first + Math.ceil(((last + 1 - first) * index) / COUNTS_AT_ONCE);
  return Array.from({ length: COUNTS_AT_ONCE }, (_, index) => ({
    shelf,
    rank: { $gte: cut(index), $lt: cut(index + 1) },
  }));
}

/** Counts each shelf by its keys alone. The counts run side by side, all as of one moment, so none misses a moving job. */
export async function countJobs({ db, scope }: Database, sizes = true): Promise<StateCount[]> {
  let moment: Document | undefined;
  async function aggregate(pipeline: Document[]): Promise<Document[]> {
    const command = { aggregate: scope.jobs.collectionName, pipeline, cursor: { batchSize: 1_000_000 } };
    const { cursor } = await db.command({ ...command, readConcern: { level: 'snapshot', ...moment } });
    moment ??= { atClusterTime: cursor.atClusterTime };
    return cursor.firstBatch;
  }
  /** The first or last rank of each shelf. */
  async function ends(order: 1 | -1): Promise<Map<string, Place['rank']>> {
    const group = { _id: '$shelf', rank: { $first: '$rank' } };
    const found = await aggregate([{ $sort: { shelf: order, rank: order } }, { $group: group }]);
    return new Map(found.map(({ _id, rank }) => [_id, rank]));
  }

  const firsts = await ends(1);
  const lasts = sizes && firsts.size <= FEW_SHELVES ? await ends(-1) : undefined;
  const stretches = [...firsts].flatMap(([shelf, first]) => stretchesOf(shelf, first, lasts?.get(shelf))).values();
  const counts = new Map<string, StateCount>();
  async function countSome(): Promise<void> {
    for (const filter of stretches) {
      const size = sizes ? ((await aggregate([{ $match: filter }, { $count: 'size' }]))[0]?.size ?? 0) : 1;
      const { queue, state } = readShelf(filter.shelf);
      const key = shelfOf(queue, state);
      counts.set(key, { queue, state, count: (counts.get(key)?.count ?? 0) + size });
    }
  }
  await Promise.all(Array.from({ length: COUNTS_AT_ONCE }, countSome));
  return [...counts.values()];
}
