import type { Engine } from '../engine/engine.js';
import type { Entry } from '../engine/records.js';
import type { Change } from '../engine/writer.js';
import { JobAbortedError, JobNotFoundError, StaleSnapshotError } from '../errors.js';
import { lineOf } from '../jobs/effects.js';
import type { Enqueued } from '../jobs/enqueue-types.js';
import { metaOf } from '../jobs/meta.js';
import { createdNote } from '../jobs/notes.js';
import type { Transition } from '../jobs/transitions.js';
import type { RecordChange, StoredJob } from '../storage/rows.js';
import { truncate } from '../support/abridge.js';
import { isId } from '../support/ids.js';
import { groupBy, unique } from '../support/lists.js';
import type { Dependencies, Edge } from '../workflows/dependencies.js';
import type { OrderedPartitions } from '../workflows/ordered-partitions.js';
import { DebounceKeys } from './debounce-keys.js';
import {
  debounceKeyOf,
  erasedWith,
  type IdempotencyKeys,
  INSERT,
  jobsOf,
  type KeyHolder,
  type KeyVerdict,
  keyOf,
  type TakenKey,
  verdictOn,
} from './keys.js';
import { failedRow, type NewJob, rowOf } from './new-job.js';

/** If a transaction still sees a key differently after this many tries, the cause is its snapshot and not a race. */
const RACES_ALLOWED = 3;

/** One job of a guarded write. */
export interface Candidate {
  readonly job: NewJob;
  /** The same in every try, so that a try whose reply was lost is recognised. */
  readonly id: string;
  /** In a graph: the positions of its parents in the same write, all before it. They replace its `after`. */
  readonly parents?: readonly number[];
  /** In a graph: the ids of its children. */
  readonly children?: readonly string[] | undefined;
  /** The running job that is enqueuing it, and must still be held. */
  readonly fence?: StoredJob | undefined;
  /** It is stored as a job that has already failed with this error. */
  readonly failure?: Error | undefined;
  /** The key of its debounce record, if that has been worked out. */
  readonly debounceKey?: string | undefined;
  /** Written with it, even if it is a duplicate. */
  readonly records?: readonly RecordChange[];
}

export interface GuardedParts {
  readonly keys: IdempotencyKeys;
  readonly dependencies: Dependencies;
  readonly lines: OrderedPartitions;
}

/**
 * Stores jobs that have a key or parents, are ordered, or are enqueued by a running job. It reads what they depend on,
 * decides, and writes under guards that fail if any of that has changed.
 */
export class GuardedWrite {
  private holders = new Map<string, Entry<KeyHolder>>();
  private jobs = new Map<string, StoredJob>();
  /** Keys whose latest record the caller's transaction cannot see. */
  private readonly hidden = new Set<string>();
  private tries = 0;
  /** Some job that it depends on is newer than the snapshot of the caller's transaction. */
  private behind = false;
  private readonly keyNames: (string | undefined)[];
  private readonly debounceKeys: (string | undefined)[];
  readonly debounced: DebounceKeys;

  constructor(
    private readonly engine: Pick<Engine, 'store' | 'writer' | 'events'>,
    private readonly parts: GuardedParts,
    private readonly candidates: readonly Candidate[],
    private readonly tx: unknown,
  ) {
    const scopes = new Map<string, string>();
    this.keyNames = candidates.map(({ job }) => keyOf(job, scopes));
    this.debounceKeys = candidates.map(({ job, debounceKey }) => debounceKey ?? debounceKeyOf(job));
    this.debounced = new DebounceKeys(engine, parts.lines.holds, tx);
  }

  /** One try. It gives no answer if a guard failed. */
  readonly attempt = async (): Promise<Enqueued[] | undefined> => {
    await this.read();
    const { change, answers } = await this.decide();
    this.tries++;
    const { store, writer } = this.engine;
    const revision = store.newId();
    if (!(await writer.commit(change, { tx: this.tx, revision }))) return undefined;
    this.debounced.onStored(revision);
    return answers;
  };

  /** What one try would write, for a caller that stores it along with changes of its own. */
  async plan(): Promise<Change> {
    await this.read();
    return (await this.decide()).change;
  }

  private async read(): Promise<void> {
    const { candidates, tx } = this;
    const { records } = this.parts.keys;
    // Most keys are new, so the first try reads none. In a transaction it must, since a clash can end the transaction.
    const idempotencyKeys = this.tries > 0 || tx !== undefined ? this.keyNames : [];
    const keys = [...idempotencyKeys, ...this.debounceKeys].filter((key) => key !== undefined);
    const parents = candidates
      .filter(({ job, parents }) => !parents && job.options.after)
      .flatMap(({ job }) => job.options.after!);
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
      ...[...this.holders.values()].flatMap(({ value }) => jobsOf(value)),
    ];
    this.jobs = await this.engine.store.get(ids, { tx });
    const missing = tx === undefined ? [] : ids.filter((id) => !this.jobs.has(id));
    this.behind = missing.length > 0;
    for (const [id, job] of await this.engine.store.get(missing)) this.jobs.set(id, job);
    const debounced = this.debounceKeys.flatMap((key) => (key !== undefined && this.holders.get(key)) || []);
    await this.debounced.begin(debounced, this.jobs);
    for (const key of alsoOutside ? await this.debounced.hidden() : []) this.hidden.add(key);

    const unknown = parents.find((id) => !this.jobs.has(id));
    if (unknown !== undefined) throw new JobNotFoundError(truncate(unknown, 200));
    const lost = fences.find((job) => this.jobs.get(job.id)?.revision !== job.revision);
    if (lost) throw new JobAbortedError(`This run no longer holds job ${lost.id}, so it cannot enqueue`);
  }

  private async decide(): Promise<{ change: Change; answers: Enqueued[] }> {
    const { keys, dependencies, lines } = this.parts;
    const now = this.engine.store.now();
    const inserts: StoredJob[] = [];
    const edges: Edge[] = [];
    const answers: Enqueued[] = [];
    const ordered: StoredJob[] = [];
    const outsideParents = new Set<string>();
    /** The keys that earlier jobs of this write take. */
    const taken = new Map<string, TakenKey>();
    /** New jobs whose `followed` mark is set from the start. */
    const marked = new Set<string>();

    for (const [index, candidate] of this.candidates.entries()) {
      const { job, id, parents: positions, children, failure } = candidate;
      const key = this.keyNames[index];
      const verdict = key === undefined ? INSERT : this.judge(candidate, key, taken, now);
      if (verdict.kind === 'duplicate') {
        answers.push({ id: verdict.of, duplicate: verdict.of !== id });
        continue;
      }
      const parents = positions ? positions.map((position) => answers[position]!.id) : (job.options.after ?? []);
      const { meta, notes, awaited } = dependencies.relationsOf(id, parents, children, this.jobs);
      const debounceKey = this.debounceKeys[index];
      if (debounceKey !== undefined) this.checkSnapshot(debounceKey, job.debounce!.key);
      const answer =
        debounceKey === undefined ? { id, duplicate: false } : this.debounced.add(debounceKey, job, id, now, meta);
      answers.push(answer);
      if (key !== undefined) {
        const { idempotencyWindow: window } = job.options;
        const holder = { job: answer.id, until: window && Math.ceil(now + window) };
        taken.set(key, { key, seen: this.holders.get(key), holder, partition: erasedWith(job.partition, job.meta) });
      }
      if (debounceKey !== undefined) continue;

      const row = rowOf(meta ? { ...job, meta: { ...job.meta, ...meta } } : job, id, now);
      inserts.push(failure ? failedRow(row, failure, now) : notes ? { ...row, notes } : row);
      for (const edge of awaited) {
        edges.push(edge);
        if (!marked.has(edge.parent)) outsideParents.add(edge.parent);
      }
      if (children) marked.add(id);
      if (job.policy.ordered && !failure) ordered.push(row);
    }

    const moves: Transition[] = this.fenceMoves(answers);
    for (const [key, debouncing] of this.debounced.debouncings) {
      const { move } = debouncing;
      if (move) {
        moves.push(move);
        continue;
      }
      const row = debouncing.row!;
      const meta = metaOf(row);
      inserts.push(row);
      taken.set(key, { key, seen: this.holders.get(key), holder: { job: row.id, after: meta.debounce!.after } });
      if (meta.ordered) ordered.push(row);
      for (const edge of debouncing.edges) {
        edges.push(edge);
        outsideParents.add(edge.parent);
      }
    }
    // Debounced jobs were added last, but join their lines in the order of the calls.
    if (this.debounced.debouncings.size > 0) ordered.sort((a, b) => (a.id < b.id ? -1 : 1));

    const change = {
      inserts,
      moves,
      records: keys
        .take([...taken.values()], now)
        .concat(dependencies.link(edges), await lines.join(ordered, this.tx, this.behind))
        .concat(this.candidates.flatMap((each) => each.records ?? [])),
      followUp: { parents: [...outsideParents], lines: ordered.map(lineOf) },
    };
    return { change, answers };
  }

  /** A job that an earlier try stored, though its reply was lost, is a duplicate of itself. */
  private judge({ job, id }: Candidate, key: string, taken: ReadonlyMap<string, TakenKey>, now: number): KeyVerdict {
    const holder = this.holders.get(key)?.value;
    const earlier = holder?.job === id ? id : taken.get(key)?.holder.job;
    if (earlier) return { kind: 'duplicate', of: earlier };
    const verdict = holder ? verdictOn(job.options, holder, this.jobs.get(holder.job), now) : INSERT;
    if (verdict.kind === 'insert') this.checkSnapshot(key, job.options.idempotencyKey!);
    return verdict;
  }

  private checkSnapshot(key: string, given: string): void {
    if (this.tries > RACES_ALLOWED && this.hidden.has(key)) throw new StaleSnapshotError(given);
  }

  /** Guards the write with each job that is enqueuing, and notes there which jobs it has made. */
  private fenceMoves(answers: readonly Enqueued[]): Transition[] {
    const fenced = this.candidates.flatMap(({ fence }, index) => (fence ? { fence, ...answers[index]! } : []));
    return [...groupBy(fenced, ({ fence }) => fence)].map(([job, own]) => ({ job, notes: createdNote(own) }));
  }

  private fences(): StoredJob[] {
    return unique(this.candidates.filter(({ fence }) => fence).map(({ fence }) => fence!));
  }
}
