import { chunks, groupBy, type StoredJob } from '@nexjob/core/storage';
import type { AnyBulkWriteOperation, Document } from 'mongodb';
import type { JobDocument } from './documents.js';

export const IDS_PER_STATEMENT = 10_000;
/** Fewer jobs than this are not worth a statement of their own. */
const FEW = 4;
/** Keeps a statement within 16 MiB, even if it sets every job's input and result. */
const LOOKUPS_PER_STATEMENT = 64;

/** Sets fields of a job that has not moved. The driver leaves out those that are `undefined`. */
export interface Update {
  readonly job: StoredJob;
  readonly fields: Partial<JobDocument>;
}

const guardOf = ({ job }: Update) => job.state + job.revision;
const idsOf = (updates: readonly Update[]) => updates.map(({ job }) => job.id);

function statement(updates: readonly Update[], update: Document): AnyBulkWriteOperation<JobDocument> {
  const { state, revision } = updates[0]!.job;
  return { updateMany: { filter: { _id: { $in: idsOf(updates) }, state, revision }, update } };
}

const sameFields = (updates: readonly Update[]) => statement(updates, { $set: updates[0]!.fields });

/** Each job looks up its own fields. */
function ownFields(updates: readonly Update[]) {
  const all = { $literal: updates.map(({ fields }) => fields) };
  const own = { $arrayElemAt: [all, { $indexOfArray: [idsOf(updates), '$_id'] }] };
  return statement(updates, [{ $replaceWith: { $mergeObjects: ['$$ROOT', own] } }]);
}

/** Gathers updates into few statements, since the server spends more on planning one than on changing a job. */
export function statementsOf(updates: readonly Update[]): AnyBulkWriteOperation<JobDocument>[] {
  const alike = groupBy(updates, (update) => guardOf(update) + JSON.stringify(update.fields)).values();
  const merged = groupBy(alike, (group) => (group.length < FEW ? guardOf(group[0]!) : group)).values();
  return [...merged].flatMap((groups) =>
    groups.length === 1
      ? chunks(groups[0]!, IDS_PER_STATEMENT).map(sameFields)
      : chunks(groups.flat(), LOOKUPS_PER_STATEMENT).map(ownFields),
  );
}
