import type { GetOptions, Lane, StoredJob } from '@nexjob/core/storage';
import type { Document } from 'mongodb';
import { confirmed } from '../connection/confirmed.js';
import type { Database, Scope } from '../connection/database.js';
import { BY_PLACE, type JobDocument, readShelf, shelfOf, shelvesOf, toJob } from '../layout/documents.js';
import { NOTE, withTexts } from '../layout/texts.js';

const FEW_QUEUES = 2;

/** Reads jobs by id. */
export async function getJobs(database: Database, scope: Scope, ids: readonly string[], options: GetOptions = {}) {
  const { bodies = false, notes = false } = options;
  const [documents, texts] = await withTexts<JobDocument>(
    database,
    scope,
    confirmed(database, 'jobs', ({ jobs, within }) =>
      jobs.find({ _id: { $in: ids } }, { ...within, batchSize: ids.length + 1 }).toArray(),
    ),
    {
      need: ({ input, result, texts }) => (notes && texts === true) || (bodies && (input === null || result === null)),
      names: new RegExp(`^(${[...(bodies ? ['input', 'result'] : []), ...(notes ? [NOTE] : [])].join('|')})`),
    },
  );
  if (!bodies && !notes) return documents.map(toJob);
  return documents.map(toJob).map((job): StoredJob => {
    const own = texts.get(job.id) ?? new Map<string, string>();
    const noted = [...own].flatMap(([name, text]) => (name.startsWith(NOTE) ? [[name.slice(NOTE.length), text]] : []));
    return {
      ...job,
      input: job.input ?? own.get('input'),
      result: job.result ?? own.get('result'),
      ...(notes && { notes: Object.fromEntries(noted) }),
    };
  });
}

/** The server answers this shape of pipeline in index order, leaping from one value to the next. */
async function distinct({ jobs, within }: Scope, field: 'shelf' | 'rank', filter: Document, limit?: number) {
  const sort = field === 'shelf' ? { shelf: 1 } : { shelf: 1, rank: 1 };
  const pipeline: Document[] = [{ $match: filter }, { $sort: sort }, { $group: { _id: `$${field}` } }];
  if (limit !== undefined) pipeline.push({ $limit: limit });
  const found = await jobs.aggregate<{ _id: string }>(pipeline, { ...within, batchSize: 10_000 }).toArray();
  return found.map(({ _id }) => _id);
}

const sizeOf = ({ jobs, within }: Scope, shelf: string) =>
  jobs.countDocuments({ shelf }, { ...within, hint: BY_PLACE });

/** Lists the lanes that have jobs. */
export async function listLanes(scope: Scope, queues: readonly string[], sizes = false): Promise<Lane[]> {
  // Leaping over the shelves of other states and queues costs far less than a command for each of many queues.
  const filters = queues.length > FEW_QUEUES ? [{}] : queues.map((queue) => ({ shelf: shelvesOf(queue, 'enqueued') }));
  const shelves = await Promise.all(filters.map((filter) => distinct(scope, 'shelf', filter)));
  const wanted = new Set(queues);
  const ready = shelves
    .flat()
    .map((shelf) => ({ shelf, ...readShelf(shelf) }))
    .filter(({ queue, state }) => state === 'enqueued' && wanted.has(queue));
  return Promise.all(
    ready.map(async ({ shelf, queue, lane }) => {
      return sizes ? { queue, lane, size: await sizeOf(scope, shelf) } : { queue, lane };
    }),
  );
}

/** Lists the partitions of a lane that have jobs. */
export const listPartitions = (scope: Scope, queue: string, lane: string, after: string, limit: number) =>
  distinct(scope, 'rank', { shelf: shelfOf(queue, 'enqueued', lane), rank: { $gt: after } }, limit);
