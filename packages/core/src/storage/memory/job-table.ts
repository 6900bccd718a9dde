import { OrderedMap } from '@js-sdsl/ordered-map';
import { compareText } from '../../support/lists.js';
import type { GetOptions, JobPosition, StateCount } from '../contract.js';
import { applyMove, INLINE_SIZE, isFinished, type JobMove, type JobState, type StoredJob } from '../rows.js';
import { ascending, descending, ensure } from './sorted.js';

type Order = (a: JobPosition, b: JobPosition) => number;

const byId: Order = (a, b) => compareText(a.id, b.id);
const byRunAt: Order = (a, b) => a.runAt - b.runAt || byId(a, b);
const byLane: Order = (a, b) => compareText(a.lane, b.lane) || compareText(a.partition, b.partition) || byRunAt(a, b);
const newestFirst: Order = (a, b) => b.finishedAt - a.finishedAt || byId(b, a);

/** The one order in which a state is kept. It serves searches and that state's own work alike. */
function orderOf(state: JobState): Order {
  if (state === 'enqueued') return byLane;
  if (state === 'scheduled') return byRunAt;
  return isFinished(state) ? newestFirst : byId;
}

/** The place just before the `enqueued` jobs of a lane and partition. */
export const startOf = (lane: string, partition: string): JobPosition => ({
  id: '',
  lane,
  partition,
  runAt: 0,
  finishedAt: 0,
});

/** The place just past them. */
export const endOf = (lane: string, partition: string): JobPosition => ({
  ...startOf(lane, partition),
  runAt: Infinity,
});

interface Queue {
  readonly states: Map<JobState, OrderedMap<JobPosition, StoredJob>>;
  readonly laneSizes: Map<string, number>;
}

const inline = (body: string | undefined) => (body !== undefined && body.length > INLINE_SIZE ? undefined : body);

/** Jobs by id, and by queue and state in order. Rows are replaced, never changed, and callers get copies. */
export class JobTable {
  readonly #rows = new Map<string, StoredJob>();
  readonly #notes = new Map<string, Map<string, string>>();
  readonly #queues = new Map<string, Queue>();

  find(id: string): StoredJob | undefined {
    return this.#rows.get(id);
  }

  ids(): Iterable<string> {
    return this.#rows.keys();
  }

  /** The jobs of a queue and state in their order, starting past `after`. */
  scan(queue: string, state: JobState, after?: JobPosition): Generator<StoredJob, undefined> {
    return ascending(this.#queues.get(queue)?.states.get(state), after);
  }

  /** The same jobs from the other end. */
  scanBackwards(queue: string, state: JobState): Generator<StoredJob, undefined> {
    return descending(this.#queues.get(queue)?.states.get(state));
  }

  /** How many `enqueued` jobs each lane of a queue has, if any. */
  laneSizes(queue: string): Iterable<[lane: string, size: number]> {
    return this.#queues.get(queue)?.laneSizes ?? [];
  }

  counts(): StateCount[] {
    return [...this.#queues].flatMap(([queue, { states }]) =>
      [...states].map(([state, jobs]) => ({ queue, state, count: jobs.size() })),
    );
  }

  /** A row as a read hands it out. */
  copy(row: StoredJob, options: GetOptions = {}): StoredJob {
    const job = { ...row, tags: [...row.tags] };
    if (!options.bodies) {
      job.input = inline(row.input);
      job.result = inline(row.result);
    }
    if (options.notes) job.notes = Object.fromEntries(this.#notes.get(row.id) ?? []);
    return job;
  }

  add(job: StoredJob): void {
    this.#place(applyMove({ job, result: job.result ?? '' }, job.revision));
    this.#addNotes(job.id, job.notes);
  }

  /** Whether the guard of a move holds. */
  allows({ job }: JobMove): boolean {
    const row = this.#rows.get(job.id);
    return row?.state === job.state && row.revision === job.revision;
  }

  /** Applies a move whose guard holds, and answers with the new row. */
  move(move: JobMove, revision: string): StoredJob {
    // The stored row, since `move.job` may lack its bodies.
    const row = this.#rows.get(move.job.id)!;
    this.#addNotes(row.id, move.notes);
    if (move.state === undefined) return row;
    const moved = applyMove({ ...move, job: row }, revision);
    this.#unplace(row);
    this.#place(moved);
    return moved;
  }

  remove(id: string): void {
    this.#unplace(this.#rows.get(id)!);
    this.#rows.delete(id);
    this.#notes.delete(id);
  }

  #addNotes(id: string, notes: StoredJob['notes']): void {
    if (!notes) return;
    for (const [name, text] of Object.entries(notes)) ensure(this.#notes, id, () => new Map()).set(name, text);
  }

  #place(row: StoredJob): void {
    const { states, laneSizes } = ensure(this.#queues, row.queue, () => ({ states: new Map(), laneSizes: new Map() }));
    this.#rows.set(row.id, row);
    ensure(states, row.state, () => new OrderedMap([], orderOf(row.state))).setElement(row, row);
    if (row.state === 'enqueued') laneSizes.set(row.lane, (laneSizes.get(row.lane) ?? 0) + 1);
  }

  #unplace(row: StoredJob): void {
    const { states, laneSizes } = this.#queues.get(row.queue)!;
    const jobs = states.get(row.state)!;
    jobs.eraseElementByKey(row);
    if (jobs.empty()) states.delete(row.state);
    if (states.size === 0) this.#queues.delete(row.queue);
    if (row.state !== 'enqueued') return;
    const left = laneSizes.get(row.lane)! - 1;
    if (left > 0) laneSizes.set(row.lane, left);
    else laneSizes.delete(row.lane);
  }
}
