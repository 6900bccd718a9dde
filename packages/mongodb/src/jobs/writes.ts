import { chunks, type FinishedState, type JobMove, type StoredJob, type Write } from '@nexjob/core/storage';
import type { Document, FindCursor } from 'mongodb';
import { type Database, MOMENT, type Scope } from '../connection/database.js';
import { CODE, Contention, codeOf, MongoFault } from '../connection/faults.js';
import { BY_PLACE, hasTexts, type JobDocument, recordId, shelfOf, toDocument } from '../layout/documents.js';
import { Plan, touchesTexts } from '../layout/plan.js';

const IDS_PER_READ = 10_000;
/** From this many moves, one entry in the oplog for them all saves more than a transaction costs. */
const MANY_MOVES = 100;

/** A fresh job's id is taken, so this insert has been made before. */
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
export const readGuards = ({ jobs, within }: Scope, ids: string[]) =>
  readById(ids, (filter) => jobs.find(filter, within).project<Guard>({ state: 1, revision: 1 }));

const holds = (guard: Guard | undefined, job: StoredJob) =>
  guard?.state === job.state && guard.revision === job.revision;

/** The statements of a write. `largeRecords` are the ids of those records whose values are now among the texts. */
export function planOf({ revision, inserts, moves, records }: Write, largeRecords?: ReadonlySet<string>): Plan {
  const plan = new Plan();
  for (const job of inserts) plan.insert(job);
  for (const move of moves) plan.move(move, revision);
  for (const change of records) plan.record(change, revision, largeRecords?.has(recordId(change.kind, change.key)));
  return plan;
}

/** Fresh jobs as a write. */
export const writeOf = (inserts: readonly StoredJob[]): Write => ({ revision: '', inserts, moves: [], records: [] });

/** Stores fresh jobs, all or none. */
export async function insert(database: Database, jobs: readonly StoredJob[]): Promise<void> {
  const repeatOr = (error: unknown) => (codeOf(error) === CODE.duplicateKey ? new Repeat() : error);
  try {
    if (jobs.length === 1 && !hasTexts(jobs[0]!)) {
      await database.scope.jobs
        .insertOne(toDocument(jobs[0]!))
        .catch((error) => Promise.reject(database.firstWriteFailure(repeatOr(error))));
    } else {
      const plan = planOf(writeOf(jobs));
      await database.transaction((scope) => plan.run(scope).catch((error) => Promise.reject(repeatOr(error))));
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
  const jobs = await readGuards(scope, [...inserts.map(({ id }) => id), ...moves.map(({ job }) => job.id)]);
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
  return planOf(write, new Set(ids.filter((id) => records.get(id)?.large))).run(scope);
}

/** Applies a write whole or not at all. One of a single document, such as a heartbeat, usually takes one command. */
export async function commit(database: Database, write: Write): Promise<boolean> {
  const plan = write.inserts.length + write.moves.length + write.records.length === 1 ? planOf(write) : undefined;
  let timedOut = false;
  try {
    // Outside a transaction, a write waits for as long as another transaction has its document.
    if (plan?.single && (await plan.run(database.scope, { maxTimeMS: MOMENT }))) return true;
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
 * Applies each move by itself. Only those that have notes or large bodies need a transaction. Many plain ones share one
 * too, which halves a busy server's work, but only if it is `watched`: a dead process's would keep its jobs from rescue.
 */
export async function settle(database: Database, moves: readonly JobMove[], revision: string, watched: boolean) {
  const planFor = (some: readonly JobMove[]) => planOf({ revision, inserts: [], moves: some, records: [] });
  const guardsOf = (scope: Scope, some: readonly JobMove[]) =>
    readGuards(
      scope,
      some.map(({ job }) => job.id),
    );

  async function refusedOfPlain(some: readonly JobMove[]): Promise<JobMove[]> {
    const run = (scope: Scope) => planFor(some).run(scope);
    const together = watched && some.length >= MANY_MOVES;
    if (await (together ? database.transaction(run).catch(mayHaveApplied) : run(database.scope))) return [];
    const guards = await guardsOf(database.scope, some);
    return some.filter(({ job }) => guards.get(job.id)?.revision !== revision);
  }

  async function refusedOfRest(scope: Scope, some: readonly JobMove[]): Promise<JobMove[]> {
    const guards = await guardsOf(scope, some);
    const fresh = some.filter(({ job }) => guards.get(job.id)?.revision !== revision);
    await planFor(fresh.filter(({ job }) => holds(guards.get(job.id), job))).run(scope);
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
  const old = { shelf: shelfOf(queue, state), rank: { $lt: before } };
  const most = Math.min(limit, IDS_PER_READ);
  return database.transaction(async ({ jobs, texts, within }) => {
    const options = { ...within, sort: BY_PLACE, limit: most, batchSize: most + 1, projection: { _id: 1 } };
    const ids = { $in: (await jobs.find(old, options).toArray()).map(({ _id }) => _id) };
    if (ids.$in.length === 0) return 0;
    await texts.deleteMany({ owner: ids }, within);
    return (await jobs.deleteMany({ _id: ids }, within)).deletedCount;
  });
}
