import { chunks, type FinishedState, type JobMove, type StoredJob, type Write } from '@nexjob/core/storage';
import type { Document, FindCursor } from 'mongodb';
import { type Database, MOMENT, type Scope } from '../connection/database.js';
import { CODE, Contention, codeOf, MongoFault } from '../connection/faults.js';
import { hasTexts, type JobDocument, OTHERS, recordId, shelfOf, toDocument } from '../layout/documents.js';
import { touchesTexts, WriteBatch } from '../layout/write-batch.js';

const IDS_PER_READ = 10_000;
/** From this many moves, one entry in the oplog for them all saves more than a transaction costs. */
const MANY_MOVES = 100;

/** A new job's id exists already, so this insert has been made before. */
class Repeat extends Error {}

type Guard = Pick<JobDocument, '_id' | 'state' | 'revision'>;

async function readById<T extends { _id: string }>(ids: string[], find: (filter: Document) => FindCursor<T>) {
  const found = new Map<string, T>();
  for (const some of chunks(ids, IDS_PER_READ)) {
    const cursor = find({ _id: { $in: some } }).batchSize(some.length + 1);
    for (const document of await cursor.toArray()) found.set(document._id, document);
  }
  return found;
}

/** Reads the state and revision of those of the jobs that exist. */
export function readGuards({ jobs, within }: Scope, wanted: readonly StoredJob[]) {
  const ids = wanted.map(({ id }) => id);
  return readById(ids, (filter) => jobs.find(filter, within).project<Guard>({ state: 1, revision: 1 }));
}

const jobOf = ({ job }: JobMove) => job;

const holds = (guard: Guard | undefined, job: StoredJob) =>
  guard?.state === job.state && guard.revision === job.revision;

/** The statements of a write. `largeRecords` are the ids of those records whose values are now among the texts. */
function batchOf({ revision, inserts, moves, records }: Write, largeRecords?: ReadonlySet<string>): WriteBatch {
  const batch = new WriteBatch();
  for (const job of inserts) batch.insert(job);
  for (const move of moves) batch.move(move, revision);
  for (const change of records) batch.record(change, revision, largeRecords?.has(recordId(change.kind, change.key)));
  return batch;
}

const writeOf = (inserts: readonly StoredJob[]): Write => ({ revision: '', inserts, moves: [], records: [] });

/** Stores fresh jobs in a transaction. */
export const insertIn = async (scope: Scope, jobs: readonly StoredJob[]) =>
  void (await batchOf(writeOf(jobs)).run(scope));

/** Stores fresh jobs, all or none. */
export async function insert(database: Database, jobs: readonly StoredJob[]): Promise<void> {
  const repeatOr = (error: unknown) => (codeOf(error) === CODE.duplicateKey ? new Repeat() : error);
  try {
    if (jobs.length === 1 && !hasTexts(jobs[0]!)) {
      await database.scope.jobs
        .insertOne(toDocument(jobs[0]!))
        .catch((error) => Promise.reject(database.firstWriteFailure(repeatOr(error))));
    } else {
      await database.transaction((scope) => insertIn(scope, jobs).catch((error) => Promise.reject(repeatOr(error))));
    }
  } catch (error) {
    if (!(error instanceof Repeat)) throw error;
    // The first call may not have reached a majority yet, and this waits until it has.
    await database.transaction((scope) => commitIn(scope, writeOf(jobs))).catch(mayHaveApplied);
  }
}

function mayHaveApplied(error: unknown): never {
  throw error instanceof MongoFault ? new MongoFault(error.message, 'unknown') : error;
}

/** Applies a write in a transaction. Any error would end that, so the guards are read before anything is written. */
export async function commitIn(scope: Scope, write: Write): Promise<boolean> {
  const { revision, inserts, moves, records: changes } = write;
  const jobs = await readGuards(scope, [...inserts, ...moves.map(jobOf)]);
  const ids = changes.map(({ kind, key }) => recordId(kind, key));
  const records = await readById(ids, (filter) =>
    scope.records
      .find(filter, scope.within)
      .project<{ _id: string; revision: string; large: boolean }>({ revision: 1, large: { $eq: ['$value', null] } }),
  );

  const isRepeat =
    inserts.some(({ id }) => jobs.has(id)) ||
    [...jobs.values(), ...records.values()].some((guard) => guard.revision === revision);
  if (isRepeat) return true;
  if (!moves.every(({ job }) => holds(jobs.get(job.id), job))) return false;
  if (!changes.every(({ expected }, index) => (records.get(ids[index]!)?.revision ?? null) === expected)) return false;
  return batchOf(write, new Set(ids.filter((id) => records.get(id)?.large))).run(scope);
}

/** Applies a write whole or not at all. One of a single document, such as a heartbeat, usually takes one command. */
export async function commit(database: Database, write: Write): Promise<boolean> {
  const batch = write.inserts.length + write.moves.length + write.records.length === 1 ? batchOf(write) : undefined;
  let timedOut = false;
  try {
    // Outside a transaction, a write waits for as long as another transaction has its document.
    if (batch?.single && (await batch.run(database.scope, { maxTimeMS: MOMENT }))) return true;
  } catch (error) {
    timedOut = codeOf(error) === CODE.timeLimit;
    if (!timedOut && codeOf(error) !== CODE.duplicateKey) throw database.firstWriteFailure(error);
  }
  try {
    return await database.transaction((scope) => commitIn(scope, write));
  } catch (error) {
    if (error instanceof Contention) return false;
    if (timedOut) mayHaveApplied(error);
    throw error;
  }
}

/**
 * Applies each move by itself. Only those that have notes or large bodies need a transaction. Many plain moves share one
 * too, which halves a busy server's work, but only if it is `watched`, meaning that other nodes would end it should this
 * process die. Its locks would otherwise delay the rescue of its jobs.
 */
export async function settle(database: Database, moves: readonly JobMove[], revision: string, watched: boolean) {
  const batchFor = (some: readonly JobMove[]) => batchOf({ revision, inserts: [], moves: some, records: [] });

  async function refusedOfPlain(some: readonly JobMove[]): Promise<JobMove[]> {
    const run = (scope: Scope) => batchFor(some).run(scope);
    const together = watched && some.length >= MANY_MOVES;
    if (await (together ? database.transaction(run).catch(mayHaveApplied) : run(database.scope))) return [];
    const guards = await readGuards(database.scope, some.map(jobOf));
    return some.filter(({ job }) => guards.get(job.id)?.revision !== revision);
  }

  async function refusedOfRest(scope: Scope, some: readonly JobMove[]): Promise<JobMove[]> {
    const guards = await readGuards(scope, some.map(jobOf));
    const fresh = some.filter(({ job }) => guards.get(job.id)?.revision !== revision);
    await batchFor(fresh.filter(({ job }) => holds(guards.get(job.id), job))).run(scope);
    return fresh.filter(({ job }) => !holds(guards.get(job.id), job));
  }

  const isPlain = (move: JobMove) => move.state !== undefined && !touchesTexts(move);
  const rest = moves.filter((move) => !isPlain(move));
  const [plainRefused, restRefused] = await Promise.all([
    refusedOfPlain(moves.filter(isPlain)),
    rest.length > 0 ? database.transaction((scope) => refusedOfRest(scope, rest)).catch(mayHaveApplied) : [],
  ]);
  const refused = new Set([...plainRefused, ...restRefused]);
  return moves.map((move) => !refused.has(move));
}

/** Deletes the oldest finished jobs, with their texts. */
export function purge(database: Database, queue: string, state: FinishedState, before: number, limit: number) {
  const old = { shelf: shelfOf(queue, state), rank: { ...OTHERS.ranks, $lt: before } };
  const most = Math.min(limit, IDS_PER_READ);
  return database.transaction(async ({ jobs, texts, within }) => {
    const options = { ...within, sort: OTHERS.key, limit: most, batchSize: most + 1, projection: { _id: 1 } };
    const ids = { $in: (await jobs.find(old, options).toArray()).map(({ _id }) => _id) };
    if (ids.$in.length === 0) return 0;
    await texts.deleteMany({ owner: ids }, within);
    return (await jobs.deleteMany({ _id: ids }, within)).deletedCount;
  });
}
