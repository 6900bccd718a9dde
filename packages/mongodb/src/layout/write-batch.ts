import { randomUUID } from 'node:crypto';
import { applyMove, chunks, type JobMove, type RecordChange, relabels, type StoredJob } from '@nexjob/core/storage';
import type { AnyBulkWriteOperation, BulkWriteOptions, BulkWriteResult } from 'mongodb';
import type { Scope } from '../connection/database.js';
import {
  hasTexts,
  inline,
  isLarge,
  type JobDocument,
  type RecordDocument,
  rankOf,
  recordId,
  SEPARATOR,
  shelfOf,
  type TextDocument,
  toDocument,
} from './documents.js';
import { NOTE, piecesOf } from './texts.js';
import { IDS_PER_STATEMENT, statementsOf, type Update } from './updates.js';

const BODIES = ['input', 'result'] as const;
/** In characters, which take up to three bytes each. */
const LARGEST_INLINE_VALUE = 1024 * 1024;

/** Whether a move changes texts as well as the job's own document. */
export const touchesTexts = (move: JobMove): boolean =>
  move.remove === true ||
  move.notes !== undefined ||
  BODIES.some((body) => move[body] !== undefined && (isLarge(move[body]) || isLarge(move.job[body])));

const affected = (result: BulkWriteResult) => result.insertedCount + result.matchedCount + result.deletedCount;

/** Turns changes into statements, each of which carries its guard. */
export class WriteBatch {
  /** How many jobs and records it changes. */
  size = 0;
  private readonly jobs: AnyBulkWriteOperation<JobDocument>[] = [];
  private readonly updates: Update[] = [];
  private readonly records: AnyBulkWriteOperation<RecordDocument>[] = [];
  private readonly texts: TextDocument[] = [];
  /** Owners that lose the same texts share a statement. */
  private readonly oldTexts = new Map<string, { owners: string[]; names: string[] | undefined }>();
  private readonly touch = randomUUID();

  /** Whether it writes one document, which is atomic without a transaction. */
  get single(): boolean {
    return this.size === 1 && this.texts.length + this.oldTexts.size === 0;
  }

  insert(job: StoredJob): void {
    this.size++;
    this.jobs.push({ insertOne: { document: toDocument(job) } });
    if (hasTexts(job)) this.addTextsOf(job.id, job);
  }

  move(move: JobMove, revision: string): void {
    const { job } = move;
    if (move.remove) {
      this.size++;
      this.jobs.push({ deleteOne: { filter: { _id: job.id, state: job.state, revision: job.revision } } });
      this.deleteTexts(job.id);
      return;
    }
    const texts = touchesTexts(move) || undefined;
    if (texts) {
      const bodies = BODIES.filter((body) => move[body] !== undefined);
      const names = [...bodies, ...Object.keys(move.notes ?? {}).map((name) => NOTE + name)];
      this.deleteTexts(job.id, names);
      this.addTextsOf(job.id, move);
    }
    this.update(job, move.state ? changesOf(move, revision, texts) : { touch: this.touch, texts });
  }

  /** Sets fields of a job, unless it has moved. */
  update(job: StoredJob, fields: Update['fields']): void {
    this.size++;
    this.updates.push({ job, fields });
  }

  /** `replacesText` says that the record's present value is among the texts. Without it, such a record fails its guard. */
  record({ kind, key, expected, value, dueAt = 0 }: RecordChange, revision: string, replacesText = false): void {
    this.size++;
    const _id = recordId(kind, key);
    const large = value !== null && value.length > LARGEST_INLINE_VALUE;
    if (replacesText) this.deleteTexts(_id);
    if (large) this.texts.push(...piecesOf(_id, 'value', value));

    const fields = { kind, value: large ? null : value, revision, dueAt };
    const filter = { _id, revision: expected!, value: replacesText ? null : { $ne: null } };
    if (expected === null) this.records.push({ insertOne: { document: { _id, ...fields } } });
    else if (value === null) this.records.push({ deleteOne: { filter } });
    else this.records.push({ updateOne: { filter, update: { $set: fields } } });
  }

  /** Runs the statements, and says whether every guard held. */
  async run({ jobs, records, texts, within }: Scope, options?: BulkWriteOptions): Promise<boolean> {
    const statements = [...this.jobs, ...statementsOf(this.updates)];
    // Unordered statements travel together, in one command for each kind.
    const unordered = { ...within, ...options, ordered: false };
    let count = 0;
    if (this.records.length > 0) count += affected(await records.bulkWrite(this.records, unordered));
    if (statements.length > 0) count += affected(await jobs.bulkWrite(statements, unordered));
    // Old texts are deleted before their replacements are inserted.
    const deletions = Array.from(this.oldTexts.values(), ({ owners, names }) =>
      chunks(owners, IDS_PER_STATEMENT).map((some) => ({
        deleteMany: { filter: { owner: { $in: some }, ...(names && { name: { $in: names } }) } },
      })),
    ).flat();
    if (deletions.length > 0) await texts.bulkWrite(deletions, unordered);
    if (this.texts.length > 0) await texts.insertMany(this.texts, unordered);
    return count === this.size;
  }

  /** Deletes the texts of these names, or else all. */
  private deleteTexts(owner: string, names?: string[]): void {
    const key = names?.join(SEPARATOR) ?? SEPARATOR;
    const alike = this.oldTexts.get(key);
    if (alike) alike.owners.push(owner);
    else this.oldTexts.set(key, { owners: [owner], names });
  }

  private addTextsOf(id: string, source: StoredJob | JobMove): void {
    for (const body of BODIES) {
      const text = source[body];
      if (text !== undefined && isLarge(text)) this.texts.push(...piecesOf(id, body, text));
    }
    for (const [name, text] of Object.entries(source.notes ?? {})) this.texts.push(...piecesOf(id, NOTE + name, text));
  }
}

function changesOf(move: JobMove, revision: string, texts: true | undefined): Update['fields'] {
  const moved = applyMove(move, revision);
  const { queue, partition, tags, state, lane } = moved;
  const { input, result } = move;
  return {
    shelf: shelfOf(queue, state, lane),
    rank: rankOf(state, moved),
    state,
    revision,
    lane,
    attempts: move.attempts,
    startedAt: move.startedAt,
    finishedAt: move.finishedAt,
    node: move.node,
    result: result === undefined ? undefined : inline(result),
    error: move.error,
    meta: move.meta,
    texts,
    ...(move.runAt !== undefined && { runAt: move.runAt }),
    ...(relabels(move) && { queue, partition, tags }),
    ...(input !== undefined && { input: inline(input) }),
  };
}
