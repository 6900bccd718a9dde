import { chunks, type RecordQuery, type StoredRecord } from '@nexjob/core/storage';
import type { Primary } from './connection/primary.js';
import { parseRecord } from './layout/rows.js';
import { FIELD, listsOf } from './layout/text.js';
import { records } from './scripts/records.js';

/** Sorts after every character of a record's key. */
const PAST_KEYS = '~';

/** Reads records in any of the three ways. */
export async function readRecords(primary: Primary, query: RecordQuery): Promise<StoredRecord[]> {
  const items: string[] = [];
  let way = 'HMGET';
  if ('keys' in query) {
    items.push(...query.keys);
  } else if ('dueBy' in query) {
    way = 'ZRANGEBYSCORE';
    items.push('1', String(query.dueBy));
  } else {
    const { after, reverse } = query;
    way = reverse ? 'ZREVRANGEBYLEX' : 'ZRANGEBYLEX';
    for (const prefix of query.prefixes) {
      const low = after !== undefined && after >= prefix ? `(${after}` : `[${prefix}`;
      const high = `(${prefix}${PAST_KEYS}`;
      items.push(reverse ? high : low, reverse ? low : high);
    }
  }
  const found = await primary.run(records, [query.kind, way, listsOf(items), 'limit' in query ? query.limit : 0]);
  return found.map(parseRecord);
}

/** Reads some of a kind's records from its hash, since the keys of an unlisted kind are in no sorted set. */
export async function scanRecords(primary: Primary, kind: string, cursor = '0') {
  const [next, fields] = await primary.send<[string, string[]]>('hscan', [
    `${primary.base}values:${kind}`,
    cursor,
    'COUNT',
    '1000',
  ]);
  const records = chunks(fields, 2).map((keyAndText) => parseRecord(keyAndText.join(FIELD)));
  return { records, next: next === '0' ? undefined : next };
}
