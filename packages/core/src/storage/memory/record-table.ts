import { OrderedMap } from '@js-sdsl/ordered-map';
import { compareText } from '../../support/lists.js';
import type { RecordQuery } from '../contract.js';
import type { RecordChange, StoredRecord } from '../rows.js';
import { ascending, descending, ensure, takeWhile } from './sorted.js';

/** Sort before and after every character that a key may have. */
const BEFORE_KEYS = ' ';
const PAST_KEYS = '~';

class Kind {
  readonly byKey = new OrderedMap<string, StoredRecord>([], compareText);
  /** Only the records that have a due time. */
  readonly byDueAt = new OrderedMap<StoredRecord, StoredRecord>(
    [],
    (a, b) => a.dueAt - b.dueAt || compareText(a.key, b.key),
  );
}

/** Records by kind, in key order and in due order. */
export class RecordTable {
  readonly #kinds = new Map<string, Kind>();

  /** The revision of the record that a change names, or `null` if there is none. */
  revisionOf({ kind, key }: RecordChange): string | null {
    return this.#kinds.get(kind)?.byKey.getElementByKey(key)?.revision ?? null;
  }

  /** Applies a change whose guard holds. */
  change({ kind, key, value, dueAt = 0 }: RecordChange, revision: string): void {
    const { byKey, byDueAt } = ensure(this.#kinds, kind, () => new Kind());
    const old = byKey.getElementByKey(key);
    if (old) byDueAt.eraseElementByKey(old);
    if (value === null) {
      byKey.eraseElementByKey(key);
      return;
    }
    const record = { key, value, revision, dueAt };
    byKey.setElement(key, record);
    if (dueAt > 0) byDueAt.setElement(record, record);
  }

  kinds(): string[] {
    return [...this.#kinds.keys()];
  }

  read(query: RecordQuery): StoredRecord[] {
    const kind = this.#kinds.get(query.kind);
    return kind ? select(kind, query).map((record) => ({ ...record })) : [];
  }
}

function select({ byKey, byDueAt }: Kind, query: RecordQuery): StoredRecord[] {
  if ('keys' in query) return query.keys.flatMap((key) => byKey.getElementByKey(key) ?? []);
  if ('dueBy' in query) return takeWhile(ascending(byDueAt), query.limit, ({ dueAt }) => dueAt <= query.dueBy);

  const { after, reverse, limit } = query;
  return query.prefixes.flatMap((prefix) => {
    const wanted = ({ key }: StoredRecord) => key.startsWith(prefix) && (after === undefined || key > after);
    if (reverse) return takeWhile(descending(byKey, prefix + PAST_KEYS), limit, wanted);
    const start = after !== undefined && after >= prefix ? after + BEFORE_KEYS : prefix;
    return takeWhile(ascending(byKey, start, 'lowerBound'), limit, wanted);
  });
}
