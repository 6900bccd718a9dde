import type { RecordQuery } from '../storage/contract.js';
import type { RecordChange, StoredRecord } from '../storage/rows.js';
import { chunks, halves, unique } from '../support/lists.js';
import { READ_SIZE, type StoreClient } from './store-client.js';

/** The latest time that a store holds. */
export const END_OF_TIME = Date.UTC(9999, 11, 31);

/** A record with its value parsed. */
export type Entry<T> = Omit<StoredRecord, 'value'> & { readonly value: T };

/** Enough of a record to guard a change to it. */
type Seen = Pick<StoredRecord, 'key' | 'revision'>;

/**
 * The records of one kind, with JSON values. It reads them, and describes changes for the writer to commit. A record
 * that cannot be read counts as absent, so that it harms no other, and the next write of its key replaces it.
 */
export class Records<T> {
  /** The revisions of the records that could not be read, by key. */
  private readonly unreadable = new Map<string, string>();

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

  /** Yields the records under a prefix, `limit` at a time. The last page may be empty. */
  async *pages(prefix: string, limit: number, { after, tx }: { after?: string; tx?: unknown } = {}) {
    let page: Entry<T>[] = [];
    do {
      page = await this.under([prefix], { limit, after: page.at(-1)?.key ?? after, tx });
      yield page;
    } while (page.length === limit);
  }

  /** Every record under a prefix. */
  async all(prefix = '', tx?: unknown): Promise<Entry<T>[]> {
    const found: Entry<T>[] = [];
    for await (const page of this.pages(prefix, 1000, { tx })) found.push(...page);
    return found;
  }

  /** The records that are due by a time, earliest first. */
  due(dueBy: number, limit: number): Promise<Entry<T>[]> {
    return this.read({ kind: this.kind, dueBy: Math.floor(dueBy), limit });
  }

  /**
   * The same, for records that are never put off by more than `longestWait`. One that is due later than that was written
   * before the store's clock stepped back, and counts as due.
   */
  async dueOrMisdated(now: number, longestWait: number, limit: number): Promise<Entry<T>[]> {
    const earliest = await this.due(END_OF_TIME, limit);
    return earliest.filter(({ dueAt }) => dueAt <= now || dueAt > now + longestWait);
  }

  /** Writes a record, provided that it is still as `seen`, or still absent. */
  put(key: string, seen: Pick<Seen, 'revision'> | undefined, value: T, dueAt = 0): RecordChange {
    const { kind, traits } = this;
    const expected = seen?.revision ?? this.unreadable.get(key) ?? null;
    return { kind, key, expected, value: JSON.stringify(value), dueAt: Math.floor(dueAt), unlisted: traits.unlisted };
  }

  /** Deletes a record, provided that it is still as `seen`. */
  delete(seen: Seen): RecordChange {
    return { kind: this.kind, key: seen.key, expected: seen.revision, value: null };
  }

  /** `extra` is how many unreadable records are known to stand among those that a query with a limit finds. */
  private async read(query: RecordQuery, tx?: unknown, extra = 0): Promise<Entry<T>[]> {
    const widened = 'limit' in query ? { ...query, limit: query.limit + extra } : query;
    const records = await this.store.call((store) => store.records(widened, tx), { once: tx !== undefined });
    if ('keys' in query && this.unreadable.size > 0) {
      const found = new Set(records.map(({ key }) => key));
      for (const key of query.keys) if (!found.has(key)) this.unreadable.delete(key);
    }
    const entries = records.map((record) => this.parse(record)).filter((entry) => entry !== undefined);
    const skipped = records.length - entries.length;
    if (!('limit' in query) || skipped + extra === 0) return entries;
    // Callers take a short page for the last one, so the page is filled up.
    if ('prefixes' in query && query.prefixes.length > 1) {
      const pages: Entry<T>[][] = [];
      for (const prefixes of halves(query.prefixes)) pages.push(await this.read({ ...query, prefixes }, tx));
      return pages.flat();
    }
    return skipped > extra ? this.read(query, tx, 2 * skipped) : entries.slice(0, query.limit);
  }

  private parse({ key, revision, dueAt, value: text }: StoredRecord): Entry<T> | undefined {
    let value: T | null = null;
    try {
      value = JSON.parse(text);
    } catch {
      // It is reported below. The parser's own message would quote the value.
    }
    if (value !== null) {
      this.unreadable.delete(key);
      return { key, revision, dueAt, value };
    }
    if (!this.unreadable.has(key)) {
      this.store.logger.error(`The ${this.kind} record ${key} is damaged, so it is treated as absent`);
    }
    this.unreadable.set(key, revision);
    return undefined;
  }
}
