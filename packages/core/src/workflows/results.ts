import type { Engine } from '../engine/engine.js';
import { Records } from '../engine/records.js';
import type { JobMeta } from '../jobs/meta.js';
import { NOTE, parentsOf, readNotes } from '../jobs/notes.js';
import { decodeValue } from '../jobs/values.js';
import type { Notes, StoredJob } from '../storage/rows.js';
import { digest, timeOf } from '../support/ids.js';

/** Copies of one result may add up to this many characters, beyond which its children share one. */
const MOST_COPIED = 64 * 1024;
/** A result this short is always copied: pointing at it would save little. */
export const SHORT_RESULT = 256;
const SWEEP_SIZE = 20;

/** A parent's result as a child keeps it: the text itself, or the key of a shared copy. */
export type ParentResult = string | { readonly shared: string };

/** A parent's result, with that parent's position in the child's `after`, and its partition if it has one. */
export type PositionedResult = readonly [position: number, kept: ParentResult, partition?: string];

/** A result as a child keeps it. The partition lets an erasure find it after the parent has gone. */
export const positioned = (position: number, kept: ParentResult, { partition }: StoredJob): PositionedResult =>
  partition ? [position, kept, partition] : [position, kept];

/** The keys of a partition's shared copies start with this, and end with an id. */
const prefixOf = (partition: string) => (partition ? `${digest(partition)}:` : '');

/** Keeps parents' results for their children, so that purging or deleting a parent takes nothing away from them. */
export class ParentResults {
  private readonly shared: Records<string>;
  /** Under the same key as each shared copy, the children that it is kept for. */
  private readonly readers: Records<readonly string[]>;

  constructor(private readonly engine: Pick<Engine, 'store' | 'writer' | 'config'>) {
    this.shared = new Records(engine.store, 'result');
    this.readers = new Records(engine.store, 'heirs');
  }

  /** The notes that add these results to a child's. Each has a new name, so that none replaces an earlier one. */
  notesOf(results: readonly PositionedResult[]): Notes | undefined {
    if (results.length === 0) return undefined;
    return { [NOTE.parentResults + this.engine.store.newId()]: JSON.stringify(results) };
  }

  /** Gives what each of these children should keep of a result, and stores a shared copy if that saves much. */
  async keepFor(result: string, partition: string, children: readonly string[]): Promise<ParentResult> {
    if (result.length <= SHORT_RESULT || result.length * (children.length - 1) <= MOST_COPIED) return result;
    const { store, writer, config } = this.engine;
    const key = prefixOf(partition) + store.newId();
    const readers = this.readers.put(key, undefined, children, store.now() + config.retention.interval);
    return (await writer.commit({ records: [this.shared.put(key, undefined, result), readers] }))
      ? { shared: key }
      : result;
  }

  /** A job's parents' results, in the order of its `after`. */
  async of(meta: JobMeta, notes: Notes | undefined): Promise<unknown[]> {
    const parents = parentsOf(meta, notes);
    const results = readNotes<PositionedResult[]>(notes, NOTE.parentResults).flat();
    const copies = await this.shared.get(results.flatMap(([, each]) => (typeof each === 'string' ? [] : each.shared)));
    const textOf = (kept: ParentResult) => (typeof kept === 'string' ? kept : copies.get(kept.shared)?.value);
    const texts = new Map(results.map(([position, kept]) => [parents[position], textOf(kept)]));
    return parents.map((parent) => decodeValue(texts.get(parent) ?? '', this.engine.config));
  }

  /** Deletes the shared copies of a partition's results, and those with these keys. */
  async forget(partition: string, others: Iterable<string>): Promise<void> {
    const { writer } = this.engine;
    const own = (await this.readers.all(prefixOf(partition))).map(({ key }) => key);
    for (const key of new Set([...own, ...others])) {
      await writer.update(this.shared, key, () => undefined);
      await writer.update(this.readers, key, () => undefined);
    }
  }

  /** Deletes some shared copies whose children have all gone, and says whether more may be due. */
  async sweep(dueBy: number): Promise<boolean> {
    const { store, writer, config } = this.engine;
    const due = await this.readers.due(dueBy, SWEEP_SIZE);
    for (const entry of due) {
      const left = [...(await store.get(entry.value)).keys()];
      const now = store.now();
      const dueAt = now + config.retention.interval + (now - timeOf(entry.key.slice(entry.key.indexOf(':') + 1))) / 2;
      const copy = left.length === 0 && (await this.shared.one(entry.key));
      const readers = left.length > 0 ? this.readers.put(entry.key, entry, left, dueAt) : this.readers.delete(entry);
      await writer.commit({ records: copy ? [readers, this.shared.delete(copy)] : [readers] });
    }
    return due.length === SWEEP_SIZE;
  }
}
