import type { StoredJob } from '@nexjob/core/storage';
import type { Document } from 'mongodb';
import type { Scope } from '../connection/database.js';
import { BY_PLACE, type JobDocument, type Place, toJob } from '../layout/documents.js';
import { firstOfEach, type Range } from '../layout/ranges.js';

/** Reads the first jobs of each range of the index. */
export async function firstJobs({ jobs, within }: Scope, ranges: readonly Range[]): Promise<StoredJob[][]> {
  return (await firstOfEach(jobs, ranges, BY_PLACE, within)).map((documents) => documents.map(toJob));
}

/** Reads the first job of each shelf or rank that matches. The server leaps from one to the next under a single plan. */
export async function headsBy({ jobs, within }: Scope, field: keyof Place, filter: Document) {
  const pipeline = [
    { $match: filter },
    { $sort: BY_PLACE },
    { $group: { _id: `$${field}`, head: { $first: '$$ROOT' } } },
  ];
  const found = await jobs.aggregate<{ head: JobDocument }>(pipeline, { ...within, batchSize: 10_000 }).toArray();
  return new Map(found.map(({ head }) => [head[field], toJob(head)]));
}
