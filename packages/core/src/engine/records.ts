import type { RecordQuery } from '../storage/contract.js';
import type { RecordChange, StoredRecord } from '../storage/rows.js';
import { chunks, unique } from '../support/lists.js';
import { READ_SIZE, type StoreClient } from './store-client.js';

/** A record with its value parsed. */
export type Entry<T> = Omit<StoredRecord, 'value'> & { readonly value: T };

/** Enough of a record to guard a change to it. */
type Seen = Pick<StoredRecord, 'key' | 'revision'>;

/** The records of one kind, with JSON values. It reads them, and describes changes for the writer to commit. */
export class Records<T> {
  constructor(
    private readonly store: StoreClient,
    readonly kind: string,
    /** `unlisted` promises that `under` and `all` are never called. */
    private readonly traits: Pick<RecordChange, 'unlisted'> = {},
  ) {}

  async get(keys: Iterable<string>, tx?: unknown): Promise<Map<string, Entry<T>>> {
    const found = new Map<string, Entry<T>>();
    for (const some of chunks(unique(keys), READ_SIZE)) {
      for (const entry of await this.read({ kind: this.kind, keys: some }, tx)) found.set(entry.key, entry);
    }
    return found;
  }

  async one(key: string): Promise<Entry<T> | undefined> {
    return (await this.get([key])).get(key);
  }

  /** The first `limit` records, or the last, under each prefix. */
  async under(
    prefixes: readonly string[],
    { tx, ...range }: { limit: number; after?: string | undefined; reverse?: boolean; tx?: unknown },
  ): Promise<Entry<T>[]> {
    const pages: Entry<T>[][] = [];
    for (const some of chunks(prefixes, READ_SIZE)) {
      pages.push(await this.read({ kind: this.kind, prefixes: some, ...range }, tx));
    }
    return pages.flat();
  }

  /** Every record under a prefix. */
  async all(prefix = '', tx?: unknown): Promise<Entry<T>[]> {
    const found: Entry<T>[] = [];
    for (;;) {
      const page = await this.under([prefix], { limit: 1000, after: found.at(-1)?.key, tx });
      found.push(...page);
      if (page.length < 1000) return found;
    }
  }

  /** The records that are due by a time, earliest first. */
  due(dueBy: number, limit: number): Promise<Entry<T>[]> {
    return this.read({ kind: this.kind, dueBy: Math.floor(dueBy), limit });
  }

  /** Writes a record, provided that it is still as `seen`, or still absent. */
  put(key: string, seen: Pick<Seen, 'revision'> | undefined, value: T, dueAt = 0): RecordChange {
    return this.putText(key, seen, JSON.stringify(value), dueAt);
  }

  /** The same, for a value that is JSON already. */
  putText(key: string, seen: Pick<Seen, 'revision'> | undefined, value: string, dueAt = 0): RecordChange {
    const { kind, traits } = this;
    return { kind, key, expected: seen?.revision ?? null, value, dueAt: Math.floor(dueAt), unlisted: traits.unlisted };
  }

  /** Deletes a record, provided that it is still as `seen`. */
  delete(seen: Seen): RecordChange {
    return { kind: this.kind, key: seen.key, expected: seen.revision, value: null };
  }

  private async read(query: RecordQuery, tx?: unknown): Promise<Entry<T>[]> {
    const records = await this.store.call((store) => store.records(query, tx), { once: tx !== undefined });
    return records.map(({ key, revision, dueAt, value }) => ({ key, revision, dueAt, value: JSON.parse(value) }));
  }
}
