import { type Claim, groupBy } from '@nexjob/core/storage';
import type { Collection } from 'mongodb';
import type { Database } from '../connection/database.js';
import { SPANS_ID } from '../layout/documents.js';

/** How long a span is respected, in milliseconds: longer than a claim takes on a busy server. */
const SPAN_LASTS = 1000;
/** How long after the last sign of a rival claims go on announcing their spans. */
const RIVALRY_LASTS = 1000;

/** The jobs of one lane and partition that a claim is about to take. */
export interface Span {
  readonly place: string;
  readonly first: string;
  readonly last: string;
}

/** Other nodes' spans, by place. */
export type Spans = ReadonlyMap<string, readonly Span[]>;

interface SpansDocument {
  _id: string;
  nodes: Record<string, { at: number; spans: readonly Span[] }>;
}

/**
 * Stands in for SQL's `SKIP LOCKED`. Nodes that work through one backlog would all read the same first jobs, so once
 * they have met, each announces what it is about to take, and the others pass over that. It is only advice: the guard
 * on each job decides who has it.
 */
export class Rivals {
  private readonly board: Collection<SpansDocument>;
  private seenAt = -Infinity;
  private departed: string[] = [];

  constructor({ db, scope }: Database) {
    this.board = db.collection(scope.hints.collectionName, { writeConcern: { w: 1 } });
  }

  /** Whether there has lately been a sign of any. */
  get near(): boolean {
    return performance.now() - this.seenAt < RIVALRY_LASTS;
  }

  met(): void {
    this.seenAt = performance.now();
  }

  async spans(claim: Claim): Promise<Spans> {
    return this.othersIn(await this.board.findOne({ _id: SPANS_ID }), claim);
  }

  /** Replaces the node's spans, and answers with those that were announced first. */
  async announce(claim: Claim, spans: readonly Span[]): Promise<Spans> {
    const $set = { [`nodes.${claim.node}`]: { at: claim.startedAt, spans } };
    const gone = this.departed.filter((node) => node !== claim.node);
    const $unset = Object.fromEntries(gone.map((node) => [`nodes.${node}`, true as const]));
    return this.othersIn(
      await this.board.findOneAndUpdate({ _id: SPANS_ID }, { $set, $unset }, { upsert: true }),
      claim,
    );
  }

  private othersIn(document: SpansDocument | null, { node, startedAt }: Claim): Spans {
    const others = Object.entries(document?.nodes ?? {}).filter(([other]) => other !== node);
    const isLive = (at: number) => at > startedAt - SPAN_LASTS;
    this.departed = others.flatMap(([other, { at }]) => (isLive(at) ? [] : other));
    return groupBy(
      others.flatMap(([, { at, spans }]) => (isLive(at) ? spans : [])),
      ({ place }) => place,
    );
  }
}
