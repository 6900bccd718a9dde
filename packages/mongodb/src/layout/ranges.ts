import { chunks, type StoredJob } from '@nexjob/core/storage';
import type { Collection, Document, Filter } from 'mongodb';
import type { Scope } from '../connection/database.js';
import { type JobDocument, toJob } from './documents.js';

/** Atlas's Free and Flex clusters allow 50 stages. A range has four, and each but the first needs a `$unionWith`. */
const RANGES_PER_COMMAND = 10;

type Sort = Readonly<Record<string, 1 | -1>>;

/** The first `limit` documents that match a filter. */
interface Range {
  readonly filter: Document;
  readonly limit: number;
}

/** Reads several ranges of an index in few commands. Each list is in the order of `sort`. */
export async function readRanges<T extends Document>(
  collection: Collection<T>,
  ranges: readonly Range[],
  sort: Sort,
  within: Scope['within'],
): Promise<T[][]> {
  const lists = ranges.map((): T[] => []);
  // A transaction cannot use `$unionWith`, or run two commands at once.
  if (ranges.length === 1 || within.session) {
    for (const [index, { filter, limit }] of ranges.entries()) {
      const options = { ...within, sort, limit, batchSize: limit + 1 };
      lists[index] = await collection.find<T>(filter as Filter<T>, options).toArray();
    }
    return lists;
  }

  const pipelines = ranges.map(({ filter, limit }, range) => [
    { $match: filter },
    { $sort: sort },
    { $limit: limit },
    { $set: { range } },
  ]);
  const commands = chunks(pipelines, RANGES_PER_COMMAND).values();
  async function readSome(): Promise<void> {
    for (const [first, ...rest] of commands) {
      const unions = rest.map((pipeline) => ({ $unionWith: { coll: collection.collectionName, pipeline } }));
      const found = await aggregate<T & { range: number }>(collection, [...first!, ...unions], within);
      for (const document of found) lists[document.range]!.push(document);
    }
  }
  await fewAtOnce(readSome);
  return lists;
}

/** Runs four copies of a loop that takes its work from a shared iterator, so that it needs only four connections. */
export const fewAtOnce = (loop: () => Promise<void>) => Promise.all(Array.from({ length: 4 }, loop));

export const aggregate = <T extends Document>(
  collection: Pick<Collection, 'aggregate'>,
  pipeline: Document[],
  within: Scope['within'] = {},
) => collection.aggregate<T>(pipeline, { ...within, batchSize: 10_000 }).toArray();

/** Reads the first job of each shelf or rank that matches. The server skips from one to the next in the index. */
export async function firstJobOfEach({ jobs }: Scope, field: 'shelf' | 'rank', filter: Document, sort: Sort) {
  const $group = { _id: `$${field}`, first: { $first: '$$ROOT' } };
  const found = await aggregate<{ first: JobDocument }>(jobs, [{ $match: filter }, { $sort: sort }, { $group }]);
  return new Map<unknown, StoredJob>(found.map(({ first }) => [first[field], toJob(first)]));
}
