import { type Claim, groupBy, type StoredJob } from '@nexjob/core/storage';
import type { Collection, Document } from 'mongodb';
import type { Database } from '../connection/database.js';
import { RESERVATIONS_ID } from '../layout/documents.js';

/** How long a reservation or a collision counts, in milliseconds: longer than a claim takes on a busy server. */
const LIFETIME = 1000;

type Bounds<T> = readonly [lowest: T, highest: T];

/** Bounds around the jobs that a claim is about to take from one lane and partition, which `key` names. */
export interface Reservation {
  readonly key: string;
  readonly runAt: Bounds<number>;
  readonly id: Bounds<string>;
}

export function reservationOf(key: string, jobs: readonly StoredJob[]): Reservation {
  const ids = jobs.map(({ id }) => id).sort();
  return { key, runAt: [jobs[0]!.runAt, jobs.at(-1)!.runAt], id: [ids[0]!, ids.at(-1)!] };
}

export const covers = ({ runAt, id }: Reservation, job: StoredJob): boolean =>
  job.runAt >= runAt[0] && job.runAt <= runAt[1] && job.id >= id[0] && job.id <= id[1];

/** `covers` as a query. */
export const filterOf = ({ runAt, id }: Reservation): Document => ({
  runAt: { $gte: runAt[0], $lte: runAt[1] },
  _id: { $gte: id[0], $lte: id[1] },
});

interface ReservationsDocument {
  _id: string;
  byNode?: Record<string, { at: number; reservations: readonly Reservation[] }>;
}

/**
 * Stands in for SQL's `SKIP LOCKED`. Nodes that work through one backlog would all read the same first jobs, so after a
 * collision each reserves what it is about to take, and the others skip that. A reservation is only advice: the guard
 * on each job decides who gets it.
 */
export class Reservations {
  private readonly collection: Collection<ReservationsDocument>;
  private collidedAt = -Infinity;
  private expiredNodes: string[] = [];

  constructor({ db, scope }: Database) {
    this.collection = db.collection(scope.notifications.collectionName, { writeConcern: { w: 1 } });
  }

  /** Whether a claim has lately wanted the same jobs as another node's. */
  get needed(): boolean {
    return performance.now() - this.collidedAt < LIFETIME;
  }

  noteCollision(): void {
    this.collidedAt = performance.now();
  }

  /** Reads the other nodes' reservations, by key. */
  async read(claim: Claim) {
    return this.othersIn(await this.collection.findOne({ _id: RESERVATIONS_ID }), claim);
  }

  /** Replaces this node's reservations, and answers with those that other nodes made first. */
  async replace(claim: Claim, reservations: readonly Reservation[]) {
    const $set = { [`byNode.${claim.node}`]: { at: claim.startedAt, reservations } };
    const expired = this.expiredNodes.filter((node) => node !== claim.node);
    const $unset = Object.fromEntries(expired.map((node) => [`byNode.${node}`, true as const]));
    const before = await this.collection.findOneAndUpdate({ _id: RESERVATIONS_ID }, { $set, $unset }, { upsert: true });
    return this.othersIn(before, claim);
  }

  private othersIn(document: ReservationsDocument | null, { node, startedAt }: Claim) {
    const others = Object.entries(document?.byNode ?? {}).filter(([other]) => other !== node);
    const isLive = (at: number) => at > startedAt - LIFETIME;
    this.expiredNodes = others.flatMap(([other, { at }]) => (isLive(at) ? [] : other));
    const live = others.flatMap(([, { at, reservations }]) => (isLive(at) ? reservations : []));
    return groupBy(live, ({ key }) => key);
  }
}
