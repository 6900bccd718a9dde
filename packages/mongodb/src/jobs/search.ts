import type { JobPage, JobPosition, JobQuery, StoredJob } from '@nexjob/core/storage';
import { foldAscii, hasText, isFinished } from '@nexjob/core/storage';
import { type Document, type FindOptions, MaxKey, MinKey } from 'mongodb';
import type { Scope } from '../connection/database.js';
import { indexOf, isOurs, rankOf, SEPARATOR, shelfOf, shelvesOf, toJob } from '../layout/documents.js';
import { readTexts } from '../layout/texts.js';

/** One search looks at no more jobs than this, and stops once it has read this many characters of large inputs. */
const MOST_ROWS = 5000;
const MOST_CHARACTERS = 8_000_000;

const BACKWARDS = { shelf: 1, rank: -1, _id: -1 } as const;
const [LOWEST, HIGHEST] = [new MinKey(), new MaxKey()];

/** A key of the state's index. A scan includes its `min` and not its `max`. */
const keyOf = ({ state }: JobQuery, shelf: string, rank: unknown, runAt = rank, _id = runAt): Document =>
  state === 'enqueued' ? { shelf, rank, runAt, _id } : { shelf, rank, _id };

const keyAt = (query: JobQuery, job: JobPosition) =>
  keyOf(query, shelfOf(query.queue, query.state, job.lane), rankOf(query.state, job), job.runAt, job.id);

const keyPast = (query: JobQuery, job: JobPosition) => keyAt(query, { ...job, id: job.id + SEPARATOR });

/** The range of the index that is left to search, and the filters that it does not answer. */
function narrow(query: JobQuery): { min: Document; max: Document; rest: JobQuery } {
  const { queue, state, lane, partition, after } = query;
  if (state === 'enqueued' && lane !== undefined) {
    const shelf = shelfOf(queue, state, lane);
    const position = after && { ...after, lane, partition: partition ?? after.partition };
    return {
      min: position ? keyPast(query, position) : keyOf(query, shelf, partition ?? LOWEST, LOWEST),
      max: keyOf(query, shelf, partition ?? HIGHEST, HIGHEST),
      rest: { ...query, lane: undefined, partition: undefined },
    };
  }
  const { $gte: first, $lt: end } = shelvesOf(queue, state);
  const min = keyOf(query, first, LOWEST);
  const max = keyOf(query, state === 'enqueued' ? end : first, HIGHEST);
  if (after && isFinished(state)) return { min, max: keyAt(query, after), rest: query };
  return { min: after ? keyPast(query, after) : min, max, rest: query };
}

/** Matches the jobs that are wanted, and those whose large inputs have yet to be searched. */
function conditionsOf({ name, tag, partition, lane, node, idFrom, idBelow, text }: JobQuery): Document[] {
  const equal = Object.entries({ name, tags: tag, partition, lane, node }).filter(([, value]) => value !== undefined);
  const conditions: Document[] = equal.map(([field, value]) => ({ [field]: value || { $in: ['', null] } }));
  if (idFrom !== undefined) conditions.push({ _id: { $gte: idFrom } });
  if (idBelow !== undefined) conditions.push({ _id: { $lt: idBelow } });
  if (text !== undefined) {
    const has = (input: string) => {
      // A damaged field would otherwise fail the whole search.
      const lower = { $toLower: { $convert: { input, to: 'string', onError: '' } } };
      return { $expr: { $gte: [{ $indexOfBytes: [lower, { $literal: foldAscii(text) }] }, 0] } };
    };
    conditions.push({ $or: [has('$input'), has('$error'), { input: null }] });
  }
  return conditions;
}

/** Filters a bounded range of the index on the server. */
export async function searchJobs(scope: Scope, query: JobQuery): Promise<JobPage> {
  const { limit, text } = query;
  const backwards = isFinished(query.state);
  const { key } = indexOf(query.state);
  const { min, max, rest } = narrow(query);
  const scan: FindOptions = { hint: key, sort: backwards ? BACKWARDS : key, min, max };
  const conditions = conditionsOf(rest);

  const farthest = conditions.length > 0 ? await scope.jobs.findOne({}, { ...scan, skip: MOST_ROWS - 1 }) : null;
  const edge = farthest ? toJob(farthest) : undefined;
  const bound = edge && (backwards ? { min: keyAt(query, edge) } : { max: keyPast(query, edge) });
  const filter = conditions.length > 0 ? { $and: conditions } : {};
  const found = (await scope.jobs.find(filter, { ...scan, ...bound, limit, batchSize: limit + 1 }).toArray()).map(
    toJob,
  );

  const jobs: StoredJob[] = [];
  let characters = 0;
  for (const job of found.filter(isOurs)) {
    if (text !== undefined && job.input === undefined) {
      const input = (await readTexts(scope, [job.id], /^input/)).get(job.id)!.get('input') ?? '';
      characters += input.length;
      if (hasText({ input, error: job.error }, text)) jobs.push(job);
      if (characters >= MOST_CHARACTERS) return { jobs, next: job };
    } else jobs.push(job);
  }
  return { jobs, next: found.length === limit ? found.at(-1) : edge };
}
