import {
  isFinished,
  type JobMove,
  type JobState,
  type RecordChange,
  type Store,
  type StoredJob,
} from '@nexjob/core/storage';
import { expect } from 'vitest';
import { allPartitions, laneNames, readAll, searchAll } from '../harness/calls.js';
import { claim, job, sortBy, T, token, write } from '../harness/rows.js';
import type { Change, Move, NewJob, Operation } from './operations.js';

const SLOT = 100_000;

const toBody = (body: string | number | undefined) => (typeof body === 'number' ? 'z'.repeat(body) : body);

/** Plays one sequence on a store and on the model, in queues and a record kind that no other sequence uses. */
export class Run {
  readonly #store: Store;
  readonly #model: Store;
  readonly #queues: string[];
  readonly #kind: string;
  /** Every job that was made, as it was made. */
  readonly #made: StoredJob[] = [];
  /** Each job as it was first claimed. */
  readonly #claimed = new Map<string, StoredJob>();
  #ticks = 0;

  constructor(store: Store, model: Store, number: number) {
    this.#store = store;
    this.#model = model;
    this.#queues = [`first-${number}`, `second-${number}`];
    this.#kind = String(number).replace(/\d/g, (digit) => 'abcdefghij'[Number(digit)]!);
  }

  async play(operation: Operation): Promise<void> {
    const queue = 'queue' in operation ? this.#queues[operation.queue]! : '';
    const kind = this.#kind;
    switch (operation.type) {
      case 'insert': {
        const fresh = operation.jobs.map(({ job, later }) => this.#job(job, later ? 'scheduled' : 'enqueued'));
        this.#made.push(...fresh);
        return this.#agree((store) => store.insert(fresh));
      }
      case 'claim': {
        const request = claim(...operation.places.map((place) => ({ queue, ...place, limit: operation.limit })));
        for (const row of (await this.#agree((store) => store.claim(request))).flat()) {
          if (!this.#claimed.has(row.id)) this.#claimed.set(row.id, row);
        }
        return;
      }
      case 'settle': {
        const moves = await this.#moves(operation.moves, [...this.#claimed.values()].reverse(), 'processing');
        const revision = token();
        if (moves.length > 0) await this.#agree((store) => store.settle(moves, revision), operation.twice);
        return;
      }
      case 'commit': {
        const whole = write({
          inserts: operation.inserts.map(({ job, state, notes }) => ({ ...this.#job(job, state), notes })),
          moves: await this.#moves(
            operation.moves.map(({ move, remove }) => ({ ...move, remove })),
            this.#made,
          ),
          records: await Promise.all(operation.records.map((change) => this.#change(change))),
        });
        if (whole.inserts.length + whole.moves.length + whole.records.length === 0) return;
        this.#made.push(...whole.inserts.map((row) => ({ ...row, notes: undefined })));
        await this.#agree((store) => store.commit(whole), operation.twice);
        return;
      }
      case 'promote':
        await this.#agree(async (store) => {
          const { lanes, nextRunAt } = await store.promote([queue], T + operation.slot * SLOT, operation.limit);
          return [laneNames(lanes), nextRunAt];
        });
        return;
      case 'purge':
        // Which jobs a small limit spares is the store's choice.
        await this.#agree((store) => store.purge(queue, operation.state, T + operation.slot * SLOT, 1000));
        return;
      case 'search': {
        const { state, name, tag, text, limit, place } = operation;
        const isOrdered = state === 'scheduled' || isFinished(state) || (state === 'enqueued' && place);
        await this.#agree(async (store) => {
          const found = await searchAll(store, { queue, state, name, tag, text, limit, ...place });
          return isOrdered ? found : sortBy(found, ({ id }) => id);
        });
        return;
      }
      case 'records': {
        const { prefixes, after, reverse, limit, slot } = operation;
        await this.#agree((store) => store.records({ kind, prefixes, after, reverse, limit }));
        await this.#agree((store) => store.records({ kind, dueBy: T + slot * SLOT, limit }));
      }
    }
  }

  /** Compares everything that the sequence left behind. */
  async compareAll(): Promise<void> {
    const queues = this.#queues;
    await this.#agree(async (store) => ({
      jobs: this.#made.length > 0 && (await readAll(store, this.#made, { bodies: true, notes: true })),
      counts: sortBy(
        (await store.counts()).filter(({ queue }) => queues.includes(queue)),
        (row) => row.queue + row.state,
      ),
      lanes: sortBy(await store.lanes(queues, { sizes: true }), (row) => row.queue + row.lane),
      partitions: await Promise.all(
        queues.map(async (queue) => (await allPartitions(store, queue, 'tenants', 1)).sort()),
      ),
      records: await store.records({ kind: this.#kind, prefixes: [''], limit: 100 }),
    }));
  }

  async #agree<Answer>(call: (store: Store) => Promise<Answer>, twice = false): Promise<Answer> {
    if (twice) await this.#agree(call);
    const expected = await call(this.#model);
    expect(await call(this.#store)).toEqual(expected);
    return expected;
  }

  /** No two times are equal, since the contract leaves some ties to the store. */
  #time(slot: number): number {
    return T + (slot - 1) * SLOT + ++this.#ticks;
  }

  #job({ queue, place, name, tags, slot, input }: NewJob, state: JobState): StoredJob {
    const ending = isFinished(state) && { lane: '', finishedAt: this.#time(slot) };
    const runAt = this.#time(slot);
    return job({ queue: this.#queues[queue]!, ...place, name, tags, state, runAt, input: toBody(input), ...ending });
  }

  /** Aims moves at jobs, each at most once. A guard is the job as it is now, or else its old copy from `copies`. */
  async #moves(
    moves: readonly (Move & { remove?: boolean | undefined })[],
    copies: readonly StoredJob[],
    only?: JobState,
  ): Promise<JobMove[]> {
    const aimed = new Map<string, JobMove>();
    for (const { target, stale, remove, state, side, slot, keepsPlace, input, result, notes, ...fields } of moves) {
      const copy = copies[target % copies.length];
      if (!copy) break;
      const [current] = await this.#model.get([copy.id]);
      const job = stale || !current || (only && current.state !== only) ? copy : current;
      if (remove || !state) {
        aimed.set(job.id, remove ? { job, remove } : { job, notes: { log: 'line', ...notes } });
        continue;
      }
      const lane = job.partition ? 'tenants' : side ? 'side' : 'main';
      const time = this.#time(slot);
      // A job that is given back keeps its due time, and so its place in the lane.
      const runAt = keepsPlace ? undefined : time;
      const place = isFinished(state) ? { lane: '', finishedAt: time } : { lane, finishedAt: 0, runAt };
      aimed.set(job.id, { job, state, ...place, ...fields, input: toBody(input), result: toBody(result), notes });
    }
    return [...aimed.values()];
  }

  async #change({ key, stale, value, due }: Change): Promise<RecordChange> {
    const kind = this.#kind;
    const [current] = await this.#model.records({ kind, keys: [key] });
    const expected = stale ? (current ? null : token()) : (current?.revision ?? null);
    const dueAt = due === undefined ? undefined : this.#time(due);
    return { kind, key, expected, value: expected === null ? (value ?? '') : value, dueAt };
  }
}
