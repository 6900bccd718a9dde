import type { Engine } from '../engine/engine.js';
import type { Entry } from '../engine/records.js';
import { type Change, lineOf } from '../engine/writer.js';
import { JobAbortedError, JobNotFoundError, StaleSnapshotError } from '../errors.js';
import type { Enqueued } from '../jobs/enqueue-types.js';
import type { StoredJob } from '../storage/rows.js';
import { truncate } from '../support/abridge.js';
import { isId } from '../support/ids.js';
import { same, unique } from '../support/lists.js';
import type { Dependencies, Edge } from '../workflows/dependencies.js';
import type { OrderedPartitions } from '../workflows/ordered-partitions.js';
import { type Draft, failedRow, rowOf } from './draft.js';
import { isDuplicate, type KeyHolder, type Keys, keyOf, type Taking } from './keys.js';

/** A key that still looks different inside a transaction after this many tries is not merely being raced for. */
const RACES_ALLOWED = 3;

/** One job of a guarded write. */
export interface Candidate {
  readonly draft: Draft;
  /** The same in every try, so that a try whose reply was lost is recognised. */
  readonly id: string;
  /** In a graph: the places of its parents in the same write, all before it. They stand in for its `after`. */
  readonly parents?: readonly number[];
  /** In a graph: the ids of its children. */
  readonly children?: readonly string[] | undefined;
  /** The running job that is enqueuing it, and must still be held. */
  readonly fence?: StoredJob | undefined;
  /** It is stored as a job that has already failed with this error. */
  readonly failure?: Error | undefined;
}

export interface GuardedParts {
  readonly keys: Keys;
  readonly dependencies: Dependencies;
  readonly lines: OrderedPartitions;
}

/** Whether two jobs' rows differ only in id and input, as those of a fan-out's branches do. */
const isTwin = (a: Candidate, b: Candidate) =>
  a.draft.plan === b.draft.plan &&
  a.failure === b.failure &&
  a.draft.partition === b.draft.partition &&
  a.draft.meta === b.draft.meta &&
  same(a.parents, b.parents) &&
  same(a.children, b.children);

/** Stores jobs that have a key, a parent, a place in a line or a fence: read, decide, and write under guards. */
export class GuardedWrite {
  private holders = new Map<string, Entry<KeyHolder>>();
  private jobs = new Map<string, StoredJob>();
  /** Keys that the caller's transaction sees otherwise than everyone else does. */
  private readonly hidden = new Set<string>();
  private tries = 0;
  /** Some job that it depends on is newer than the snapshot of the caller's transaction. */
  private behind = false;
  private readonly keyNames: (string | undefined)[];

  constructor(
    private readonly engine: Engine,
    private readonly parts: GuardedParts,
    private readonly candidates: readonly Candidate[],
    private readonly tx: unknown,
  ) {
    this.keyNames = candidates.map(({ draft }) => keyOf(draft.plan));
  }

  /** One try. It gives no answer if a guard failed. */
  readonly attempt = async (): Promise<Enqueued[] | undefined> => {
    await this.read();
    const { change, answers } = await this.decide();
    this.tries++;
    return (await this.engine.writer.commit(change, { tx: this.tx })) ? answers : undefined;
  };

  private async read(): Promise<void> {
    const { candidates, tx } = this;
    const { records } = this.parts.keys;
    // Most keys are new, so the first try assumes so; but on some stores a clash would end the caller's transaction.
    const keys = this.tries > 0 || tx !== undefined ? this.keyNames.filter((key) => key !== undefined) : [];
    const parents = candidates
      .filter(({ draft, parents }) => !parents && draft.plan.options.after)
      .flatMap(({ draft }) => draft.plan.options.after!);
    const fences = this.tries > 0 ? this.fences() : [];
    // A transaction's snapshot can hide what others have committed since it began.
    const alsoOutside = tx !== undefined && this.tries > 0;

    this.holders = await records.get(keys, tx);
    this.hidden.clear();
    for (const [key, entry] of alsoOutside ? await records.get(keys) : []) {
      if (entry.revision === this.holders.get(key)?.revision) continue;
      this.holders.set(key, entry);
      this.hidden.add(key);
    }
    const ids = [
      ...parents.filter(isId),
      ...fences.map((job) => job.id),
      ...[...this.holders.values()].map(({ value }) => value.job),
    ];
    this.jobs = await this.engine.store.get(ids, { tx });
    const missing = tx === undefined ? [] : ids.filter((id) => !this.jobs.has(id));
    this.behind = missing.length > 0;
    for (const [id, job] of await this.engine.store.get(missing)) this.jobs.set(id, job);

    const unknown = parents.find((id) => !this.jobs.has(id));
    if (unknown !== undefined) throw new JobNotFoundError(truncate(unknown, 200));
    const lost = fences.find((job) => this.jobs.get(job.id)?.revision !== job.revision);
    if (lost) throw new JobAbortedError(`This run no longer holds job ${lost.id}, so it cannot enqueue`);
  }

  private async decide(): Promise<{ change: Change; answers: Enqueued[] }> {
    const { keys, dependencies, lines } = this.parts;
    const now = this.engine.store.now();
    const inserts: StoredJob[] = [];
    const takings: Taking[] = [];
    const edges: Edge[] = [];
    const answers: Enqueued[] = [];
    const ordered: StoredJob[] = [];
    const outsideParents = new Set<string>();
    const taken = new Map<string, string>();
    /** New jobs whose `followed` mark is set from the start. */
    const marked = new Set<string>();
    /** The last to be inserted, unless its row has more than a twin's would. */
    let twin: { candidate: Candidate; awaited: readonly Edge[] } | undefined;

    for (const candidate of this.candidates) {
      const { draft, id, parents: places, children, failure } = candidate;
      const { plan } = draft;
      const key = this.keyNames[answers.length];
      if (key !== undefined) {
        const holder = this.holders.get(key);
        const earlier = taken.get(key) ?? (holder && this.answeredBy(draft, id, holder.value, now));
        if (earlier) {
          answers.push({ id: earlier, duplicate: earlier !== id });
          continue;
        }
        if (this.tries > RACES_ALLOWED && this.hidden.has(key))
          throw new StaleSnapshotError(plan.options.idempotencyKey!);
        taken.set(key, id);
        takings.push({ key, seen: holder, job: id, window: plan.options.idempotencyWindow });
      }
      if (twin && isTwin(twin.candidate, candidate)) {
        inserts.push({ ...inserts.at(-1)!, id, input: draft.input });
        for (const edge of twin.awaited) edges.push({ ...edge, child: id });
      } else {
        const parents = places ? places.map((place) => answers[place]!.id) : (plan.options.after ?? []);
        const { meta, notes, awaited } = dependencies.lineage(id, parents, children, this.jobs);
        const row = rowOf(meta ? { ...draft, meta: { ...draft.meta, ...meta } } : draft, id, now);
        inserts.push(failure ? failedRow(row, failure, now) : notes ? { ...row, notes } : row);
        twin = notes || failure ? undefined : { candidate, awaited };
        for (const edge of awaited) {
          edges.push(edge);
          if (!marked.has(edge.parent)) outsideParents.add(edge.parent);
        }
      }
      if (children) marked.add(id);
      if (plan.policy.ordered && !failure) ordered.push(inserts.at(-1)!);
      answers.push({ id, duplicate: false });
    }

    const change = {
      inserts,
      moves: this.fences().map((job) => ({ job })),
      records: keys
        .take(takings, now)
        .concat(dependencies.link(edges), await lines.join(ordered, this.tx, this.behind)),
      followUp: { parents: [...outsideParents], lines: ordered.map(lineOf) },
    };
    return { change, answers };
  }

  /** The job that answers for this draft, if the key's holder does. */
  private answeredBy(draft: Draft, id: string, holder: KeyHolder, now: number): string | undefined {
    return holder.job === id || isDuplicate(draft.plan, holder, this.jobs.get(holder.job), now)
      ? holder.job
      : undefined;
  }

  private fences(): StoredJob[] {
    return unique(this.candidates.filter(({ fence }) => fence).map(({ fence }) => fence!));
  }
}
