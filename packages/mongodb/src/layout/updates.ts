import { chunks, groupBy, type StoredJob } from '@nexjob/core/storage';
import type { AnyBulkWriteOperation, Document } from 'mongodb';
import { type JobDocument, shelfOf } from './documents.js';

export const IDS_PER_STATEMENT = 10_000;
/** Fewer jobs than this are not worth a statement of their own. */
const FEW = 4;
/** Keeps a statement within 16 MiB, even if it sets every job's input and result. */
const LOOKUPS_PER_STATEMENT = 64;

/** What an update sets. A new state brings a new shelf, which is left out so that jobs of many queues can be alike. */
export type Fields = Partial<Omit<JobDocument, 'shelf'>>;

/** Jobs that have the same guard and get the same fields. */
interface Group {
  readonly fields: Fields;
  readonly jobs: StoredJob[];
}

const guardOf = ({ state, revision }: StoredJob) => state + revision;

const inQueue = (queue: string, fields: Fields): Partial<JobDocument> =>
  fields.state ? { ...fields, shelf: shelfOf(queue, fields.state, fields.lane) } : fields;

const merging = (...changes: Document[]) => [{ $replaceWith: { $mergeObjects: ['$$ROOT', ...changes] } }];

function statement(jobs: readonly StoredJob[], update: Document): AnyBulkWriteOperation<JobDocument> {
  const { state, revision } = jobs[0]!;
  return { updateMany: { filter: { _id: { $in: jobs.map(({ id }) => id) }, state, revision }, update } };
}

function setting({ jobs, fields }: Group) {
  const { queue } = jobs[0]!;
  const update =
    fields.state && jobs.some((job) => job.queue !== queue)
      ? merging({ $literal: fields }, { shelf: { $concat: ['$queue', shelfOf('', fields.state, fields.lane)] } })
      : { $set: inQueue(queue, fields) };
  return chunks(jobs, IDS_PER_STATEMENT).map((some) => statement(some, update));
}

/** For groups that have one guard: each job looks up its own fields. */
function lookingUp(groups: readonly Group[]) {
  const changes = groups.flatMap(({ jobs, fields }) =>
    jobs.map((job) => ({ job, fields: inQueue(job.queue, fields) })),
  );
  return chunks(changes, LOOKUPS_PER_STATEMENT).map((some) => {
    const jobs = some.map(({ job }) => job);
    const position = { $indexOfArray: [jobs.map(({ id }) => id), '$_id'] };
    return statement(jobs, merging({ $arrayElemAt: [{ $literal: some.map(({ fields }) => fields) }, position] }));
  });
}

/** Gathers updates of jobs into few statements, since the server spends more on planning one than on changing a job. */
export class Updates {
  private readonly groups = new Map<string, Group>();

  add(jobs: readonly StoredJob[], fields: Fields): void {
    const text = JSON.stringify(fields);
    for (const job of jobs) {
      const key = guardOf(job) + text;
      const group = this.groups.get(key);
      if (group) group.jobs.push(job);
      else this.groups.set(key, { fields, jobs: [job] });
    }
  }

  statements(): AnyBulkWriteOperation<JobDocument>[] {
    const pools = groupBy(this.groups.values(), (group) => (group.jobs.length < FEW ? guardOf(group.jobs[0]!) : group));
    return [...pools.values()].flatMap((pool) => (pool.length === 1 ? setting(pool[0]!) : lookingUp(pool)));
  }
}
