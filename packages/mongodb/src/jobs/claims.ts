import { type Claim, groupBy, type StoredJob } from '@nexjob/core/storage';
import type { Scope } from '../connection/database.js';
import { explain } from '../connection/faults.js';
import { SEPARATOR, shelfOf } from '../layout/documents.js';
import { Plan } from '../layout/plan.js';
import { firstJobs, headsBy } from './heads.js';
import type { Rivals, Span } from './rivals.js';
import { readGuards } from './writes.js';

/** Every rival reads what a claim announces, so one with more takes than this announces nothing. */
const MOST_SPANS = 100;

/** A take, and how far it has got. */
interface Want {
  readonly shelf: string;
  readonly rank: string;
  readonly place: string;
  readonly won: StoredJob[];
  left: number;
  /** Its last read came short, so there is no backlog to share. */
  scarce: boolean;
  /** The rivals' spans that its last read passed over. */
  skipped: readonly Span[] | undefined;
}

/** Reads the first jobs of each want. Those of one job share a scan: of a lane's partitions, or of lanes without any. */
async function read(scope: Scope, wants: readonly Want[]): Promise<Map<Want, StoredJob[]>> {
  const scanOf = (want: Want) => (want.left > 1 || want.skipped ? want : want.rank && want.shelf);
  const groups = [...groupBy(wants, scanOf).values()];
  const rest = groups.filter((group) => group.length === 1).flat();
  const ranges = rest.map(({ shelf, rank, left, skipped }) => ({
    filter: { shelf, rank, $nor: skipped?.map(({ first, last }) => ({ _id: { $gte: first, $lte: last } })) },
    limit: left,
  }));
  const found = new Map<Want, StoredJob[]>();
  const readRest = async () => {
    for (const [index, jobs] of (await firstJobs(scope, ranges)).entries()) found.set(rest[index]!, jobs);
  };
  const readHeads = async (group: Want[]) => {
    const { shelf, rank } = group[0]!;
    const field = rank ? 'rank' : 'shelf';
    const heads = await headsBy(scope, field, { shelf, rank, [field]: { $in: group.map((want) => want[field]) } });
    for (const want of group) found.set(want, heads.has(want[field]) ? [heads.get(want[field])!] : []);
  };
  await Promise.all([readRest(), ...groups.filter((group) => group.length > 1).map(readHeads)]);
  return found;
}

/** Chooses the jobs to try for, leaving to rivals what they have announced while there are enough others. */
async function choose(scope: Scope, rivals: Rivals, request: Claim, wants: readonly Want[]) {
  const sharing = rivals.near && wants.length <= MOST_SPANS ? wants.filter((want) => !want.scarce) : [];
  const known = sharing.length > 0 ? await rivals.spans(request) : undefined;
  for (const want of wants) want.skipped = want.scarce ? undefined : known?.get(want.place);
  const found = await read(scope, wants);
  for (const [want, jobs] of found) want.scarce = jobs.length < want.left;

  const filled = sharing.filter((want) => !want.scarce);
  if (filled.length === 0) return found;
  const spanOf = (want: Want) => ({
    place: want.place,
    first: found.get(want)![0]!.id,
    last: found.get(want)!.at(-1)!.id,
  });
  const earlier = await rivals.announce(request, filled.map(spanOf));
  for (const want of filled) {
    const spans = earlier.get(want.place);
    if (!spans) continue;
    rivals.met();
    const isFree = ({ id }: StoredJob) => spans.every(({ first, last }) => id < first || id > last);
    found.set(want, found.get(want)!.filter(isFree));
  }
  return found;
}

/**
 * MongoDB cannot update "the first hundred", so a claim reads them and then updates those that have not moved. Core
 * takes a short answer for an empty lane, so jobs that went to a rival are made up for in another round.
 */
export async function claim(scope: Scope, rivals: Rivals, request: Claim): Promise<StoredJob[][]> {
  const { node, revision, startedAt, takes } = request;
  const claimed = { state: 'processing', node, revision, startedAt } as const;
  const wants = takes.map(({ queue, lane, partition: rank, limit }): Want => {
    const shelf = shelfOf(queue, 'enqueued', lane);
    return { shelf, rank, place: shelf + SEPARATOR + rank, won: [], left: limit, scarce: false, skipped: undefined };
  });
  for (let open = wants, round = 0; open.length > 0; round++) {
    const chosen = await choose(scope, rivals, request, open).catch((error) =>
      Promise.reject(explain(error, round === 0 ? 'notApplied' : 'unknown')),
    );

    const all = [...chosen.values()].flat();
    const plan = new Plan();
    for (const [before, alike] of groupBy(all, (job) => job.attempts))
      plan.update(alike, { ...claimed, rank: 0, attempts: before + 1 });
    const ids = () => all.map(({ id }) => id);
    const guards = (await plan.run(scope)) ? undefined : await readGuards(scope, ids());

    open = open.filter((want) => {
      const jobs = chosen.get(want)!;
      const ours = jobs.filter(({ id }) => !guards || (guards.get(id)?.revision === revision && guards.delete(id)));
      for (const job of ours) want.won.push({ ...job, ...claimed, attempts: job.attempts + 1 });
      want.left -= ours.length;
      const lost = ours.length < jobs.length;
      if (lost && !want.scarce) rivals.met();
      // A span may hide jobs that have come back, so only a read that skipped nothing shows a lane to be empty.
      return want.left > 0 && (lost || !want.scarce || want.skipped !== undefined);
    });
  }
  return wants.map(({ won }) => won.sort((a, b) => (a.id < b.id ? -1 : 1)));
}
