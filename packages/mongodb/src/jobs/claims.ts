import { type Claim, groupBy, type StoredJob } from '@nexjob/core/storage';
import type { Scope } from '../connection/database.js';
import { explain } from '../connection/faults.js';
import { isOurs, READY, SEPARATOR, shelfOf, toJob } from '../layout/documents.js';
import { firstJobOfEach, readRanges } from '../layout/ranges.js';
import { WriteBatch } from '../layout/write-batch.js';
import { covers, filterOf, type Reservation, type Reservations, reservationOf } from './reservations.js';
import { readGuards } from './writes.js';

/** Every other node reads what a claim reserves, so a claim with more takes than this reserves nothing. */
const MOST_RESERVATIONS = 100;

/** One take of a claim, and how far it has got. */
interface OpenTake {
  readonly shelf: string;
  readonly rank: string;
  readonly key: string;
  readonly claimed: StoredJob[];
  left: number;
  /** The jobs that it will try for in this round. */
  candidates: StoredJob[];
  /** Its last read found too few jobs, so there is no backlog to share. */
  short: boolean;
  /** The reservations that its last read skipped. */
  skipped?: readonly Reservation[] | undefined;
}

/** Reads the first jobs of each take. Takes of one job share a scan: of a lane's partitions, or of lanes without any. */
async function readCandidates(scope: Scope, takes: readonly OpenTake[]): Promise<void> {
  const scanOf = (take: OpenTake) => (take.left > 1 || take.skipped ? take : take.rank && take.shelf);
  const groups = [...groupBy(takes, scanOf).values()];

  async function readApart(some: OpenTake[]) {
    const ranges = some.map(({ shelf, rank, left, skipped }) => ({
      filter: { shelf, rank, $nor: skipped?.map(filterOf) },
      limit: left,
    }));
    const lists = await readRanges(scope.jobs, ranges, READY.key, {});
    for (const [index, take] of some.entries()) take.candidates = lists[index]!.map(toJob);
  }
  async function readTogether(group: OpenTake[]) {
    const { shelf, rank } = group[0]!;
    const field = rank ? 'rank' : 'shelf';
    const filter = { shelf, rank, [field]: { $in: group.map((take) => take[field]) } };
    const firsts = await firstJobOfEach(scope, field, filter, READY.key);
    for (const take of group) take.candidates = firsts.has(take[field]) ? [firsts.get(take[field])!] : [];
  }
  const alone = groups.filter((group) => group.length === 1).flat();
  await Promise.all([readApart(alone), ...groups.filter((group) => group.length > 1).map(readTogether)]);
}

/** Chooses the jobs to try for. While there are enough others, it leaves those that other nodes have reserved. */
async function chooseCandidates(scope: Scope, reservations: Reservations, request: Claim, takes: readonly OpenTake[]) {
  const shared = reservations.needed && takes.length <= MOST_RESERVATIONS ? takes.filter((take) => !take.short) : [];
  const known = shared.length > 0 ? await reservations.read(request) : undefined;
  for (const take of takes) take.skipped = take.short ? undefined : known?.get(take.key);
  await readCandidates(scope, takes);
  for (const take of takes) take.short = take.candidates.length < take.left;

  const filled = shared.filter((take) => !take.short);
  if (filled.length === 0) return;
  const ours = filled.map(({ key, candidates }) => reservationOf(key, candidates));
  const earlier = await reservations.replace(request, ours);
  for (const take of filled) {
    const theirs = earlier.get(take.key);
    if (!theirs) continue;
    reservations.noteCollision();
    take.candidates = take.candidates.filter((job) => !theirs.some((reservation) => covers(reservation, job)));
  }
}

/**
 * MongoDB cannot update "the first hundred", so a claim reads them and then updates those that have not moved. Core
 * takes a short answer for an empty lane, so jobs that went to another node are made up for in another round.
 */
export async function claim(scope: Scope, reservations: Reservations, request: Claim): Promise<StoredJob[][]> {
  const { node, revision, startedAt } = request;
  const changes = { state: 'processing', node, revision, startedAt } as const;
  const takes = request.takes.map(({ queue, lane, partition: rank, limit }): OpenTake => {
    const shelf = shelfOf(queue, 'enqueued', lane);
    return { shelf, rank, key: shelf + SEPARATOR + rank, claimed: [], left: limit, candidates: [], short: false };
  });
  for (let open = takes, round = 0; open.length > 0; round++) {
    await chooseCandidates(scope, reservations, request, open).catch((error) =>
      Promise.reject(explain(error, round === 0 ? 'notApplied' : 'unknown')),
    );

    const all = open.flatMap(({ candidates }) => candidates);
    const batch = new WriteBatch();
    for (const job of all)
      batch.update(job, { shelf: shelfOf(job.queue, 'processing'), rank: 0, attempts: job.attempts + 1, ...changes });
    const guards = (await batch.run(scope)) ? undefined : await readGuards(scope, all);
    const wasClaimed = ({ id }: StoredJob) => !guards || (guards.get(id)?.revision === revision && guards.delete(id));

    open = open.filter((take) => {
      const jobs = take.candidates.filter((job) => isOurs(job) && wasClaimed(job));
      for (const job of jobs) take.claimed.push({ ...job, ...changes, attempts: job.attempts + 1 });
      take.left -= jobs.length;
      const lost = jobs.length < take.candidates.length;
      if (lost && !take.short) reservations.noteCollision();
      // A reservation may hide jobs that have come back, so only a read that skipped nothing shows a lane to be empty.
      return take.left > 0 && (lost || !take.short || take.skipped !== undefined);
    });
  }
  return takes.map(({ claimed }) => claimed.sort((a, b) => a.runAt - b.runAt || (a.id < b.id ? -1 : 1)));
}
