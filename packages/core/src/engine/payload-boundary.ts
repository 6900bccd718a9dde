import type { Transition } from '../jobs/transitions.js';
import type { Store } from '../storage/contract.js';
import type { JobMove, StoredJob } from '../storage/rows.js';
import { chunks } from '../support/lists.js';
import type { Codecs } from './codecs.js';
import { type Convert, mapJob, mapRecord } from './payload-fields.js';

const READ_SIZE = 2000;

/** A transition carries these too, and they hold plain values. */
const NOT_FOR_THE_STORE = { outcome: undefined, effects: undefined };

/** Under this key, a job that was handed to the engine has its row as it is stored. */
const ROW = Symbol('row');
type DecodedJob = StoredJob & { [ROW]?: StoredJob | undefined };
const rowOf = (job: DecodedJob) => job[ROW];

/** Makes a copy of a call's arguments or answer, with each payload converted. It visits them in a fixed order. */
type Walk<T> = (convert: Convert) => T;

/** Walks once to gather the payloads, converts them as one batch, and walks again to put them in. */
async function converted<T>(walk: Walk<T>, convertAll: (texts: string[]) => Promise<string[]>): Promise<T> {
  const texts: string[] = [];
  const unchanged = walk((text) => {
    texts.push(text);
    return text;
  });
  if (texts.length === 0) return unchanged;
  const results = await convertAll(texts);
  let next = 0;
  return walk(() => results[next++]!);
}

/**
 * The one boundary that payloads cross. It wraps a store, encodes them in every write (an enqueue or an outcome) and
 * decodes them in every read (a claim, a load or a query), so the rest of the engine sees plain text. A payload that it
 * cannot decode keeps its tag. An instance without a codec uses its store unwrapped, and pays nothing.
 */
export function withCodecs(store: Store, codecs: Codecs): Store {
  if (!codecs.active) return store;
  /** What each write became. A repeat must have the same arguments, and a codec may never give the same bytes twice. */
  const encodedWrites = new WeakMap<object, unknown>();

  async function decode(rows: readonly StoredJob[]): Promise<StoredJob[]> {
    const jobs: DecodedJob[] = await converted(
      (convert) => rows.map((row) => mapJob(row, convert)),
      (texts) => codecs.decode(texts),
    );
    return jobs.map((job, index) => Object.assign(job === rows[index] ? { ...job } : job, { [ROW]: rows[index] }));
  }

  async function encodeOnce<T extends object>(write: T, rows: number, prepare: () => Promise<Walk<T>>): Promise<T> {
    if (!encodedWrites.has(write)) {
      encodedWrites.set(write, await converted(await prepare(), (texts) => codecs.encode(texts, rows > 1)));
    }
    return encodedWrites.get(write) as T;
  }

  /**
   * A store may write a move's `job` back, or judge by its sizes where its bodies are, so it must be given the payloads
   * that it holds. Those of a job that the engine has derived from a move are read again.
   */
  async function walkOf(moves: readonly Transition[], tx?: unknown): Promise<Walk<JobMove[]>> {
    const unknown = moves.filter(({ job }) => !rowOf(job)).map(({ job }) => job.id);
    const read = new Map<string, StoredJob>();
    for (const ids of chunks(unknown, READ_SIZE)) for (const row of await store.get(ids, { tx })) read.set(row.id, row);
    const asStored = (job: StoredJob): StoredJob => {
      const row = rowOf(job);
      if (row?.revision === job.revision && row.state === job.state) return row;
      // The guard of a job that is gone fails, whatever these are.
      const { input, result, error, meta } = row ?? read.get(job.id) ?? { input: '', result: '', error: '', meta: '' };
      return { ...job, input, result, error, meta, notes: undefined };
    };
    const stored = moves.map((move) => Object.assign({}, move, NOT_FOR_THE_STORE, { job: asStored(move.job) }));
    return (convert) => stored.map((move) => mapJob(move, convert));
  }

  const boundary: Pick<Store, 'insert' | 'settle' | 'commit' | 'claim' | 'get' | 'search' | 'records'> = {
    async insert(jobs, ...rest) {
      const walk: Walk<readonly StoredJob[]> = (convert) => jobs.map((job) => mapJob(job, convert, true));
      return store.insert(await encodeOnce(jobs, jobs.length, async () => walk), ...rest);
    },
    async settle(moves, revision) {
      return store.settle(await encodeOnce(moves, moves.length, () => walkOf(moves)), revision);
    },
    async commit(write, tx) {
      const encoded = await encodeOnce(write, write.inserts.length + write.moves.length, async () => {
        const moves = await walkOf(write.moves, tx);
        return (convert) => ({
          ...write,
          inserts: write.inserts.map((job) => mapJob(job, convert, true)),
          moves: moves(convert),
          records: write.records.map((record) => mapRecord(record.kind, record, convert)),
        });
      });
      return store.commit(encoded, tx);
    },
    async claim(claim) {
      const lists = await store.claim(claim);
      const jobs = await decode(lists.flat());
      return lists.map((list) => jobs.splice(0, list.length));
    },
    get: async (ids, options) => decode(await store.get(ids, options)),
    async search(query) {
      const page = await store.search(query);
      return { ...page, jobs: await decode(page.jobs) };
    },
    async records(query, tx) {
      const records = await store.records(query, tx);
      return converted(
        (convert) => records.map((record) => mapRecord(query.kind, record, convert)),
        (texts) => codecs.decode(texts),
      );
    },
  };
  // The other methods carry no payloads. They are bound, since a store may have private fields.
  return new Proxy(store, {
    get(_, name) {
      const member: unknown = Object.hasOwn(boundary, name) ? Reflect.get(boundary, name) : Reflect.get(store, name);
      return typeof member === 'function' ? member.bind(store) : member;
    },
  });
}
