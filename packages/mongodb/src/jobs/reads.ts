import type { GetOptions, Lane, StateCount, StoredJob } from '@nexjob/core/storage';
import type { Document } from 'mongodb';
import { confirmed } from '../connection/confirmed.js';
import type { Database, Scope } from '../connection/database.js';
import { indexOf, type JobDocument, OTHERS, READY, readShelf, shelfOf, shelvesOf, toJob } from '../layout/documents.js';
import { aggregate, fewAtOnce } from '../layout/ranges.js';
import { NOTE, withTexts } from '../layout/texts.js';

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

/** Lists the shelves of an index. The server answers this shape of pipeline by skipping from one to the next. */
const distinctShelves = ({ key, ranks }: typeof READY | typeof OTHERS, shelf: Document = { $gte: '' }) => [
  { $match: { shelf, rank: ranks } },
  { $sort: { shelf: key.shelf } },
  { $group: { _id: '$shelf' } },
];

/** Lists the lanes that have jobs. Skipping the lanes of other queues costs far less than a command for each queue. */
export async function listLanes({ jobs }: Scope, queues: readonly string[], sizes = false): Promise<Lane[]> {
  const range = queues.length === 1 ? shelvesOf(queues[0]!, 'enqueued') : undefined;
  const wanted = new Set(queues);
  const all = await aggregate<{ _id: string }>(jobs, distinctShelves(READY, range));
  let found = all.filter(({ _id }) => wanted.has(readShelf(_id).queue));
  if (sizes && found.length > 0) {
    const $match = { shelf: { $in: found.map(({ _id }) => _id) }, rank: READY.ranks };
    const $group = { _id: '$shelf', size: { $sum: 1 }, oldestRunAt: { $min: '$runAt' } };
    found = await aggregate(jobs, [{ $match }, { $group }]);
  }
  return found.map(({ _id, ...totals }) => {
    const { queue, lane } = readShelf(_id);
    return { queue, lane, ...totals };
  });
}

/** Lists the partitions of a lane that have jobs. */
export async function listPartitions({ jobs }: Scope, queue: string, lane: string, after: string, limit: number) {
  const found = await aggregate<{ _id: string }>(jobs, [
    { $match: { shelf: shelfOf(queue, 'enqueued', lane), rank: { $gt: after } } },
    { $sort: { shelf: 1, rank: 1 } },
    { $group: { _id: '$rank' } },
    { $limit: limit },
  ]);
  return found.map(({ _id }) => _id);
}

/** Counts each shelf by its keys alone. All the counts are as of one moment, so none misses a job that is moving. */
export async function countJobs({ db, scope }: Database, sizes = true): Promise<StateCount[]> {
  let moment: Document | undefined;
  async function read(pipeline: Document[]): Promise<Document[]> {
    const command = { aggregate: scope.jobs.collectionName, pipeline, cursor: { batchSize: 1_000_000 } };
    const { cursor } = await db.command({ ...command, readConcern: { level: 'snapshot', ...moment } });
    moment ??= { atClusterTime: cursor.atClusterTime };
    return cursor.firstBatch;
  }

  const shelves = [...(await read(distinctShelves(READY))), ...(await read(distinctShelves(OTHERS)))].values();
  const counts = new Map<string, StateCount>();
  await fewAtOnce(async () => {
    for (const { _id: shelf } of shelves) {
      const { queue, state } = readShelf(shelf);
      const $match = { shelf, rank: indexOf(state).ranks };
      const size = sizes ? ((await read([{ $match }, { $count: 'size' }]))[0]?.size ?? 0) : 1;
      const key = shelfOf(queue, state);
      counts.set(key, { queue, state, count: (counts.get(key)?.count ?? 0) + size });
    }
  });
  return [...counts.values()];
}
