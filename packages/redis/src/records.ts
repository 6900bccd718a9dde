import type { RecordQuery, StoredRecord } from '@nexjob/core/storage';
import type { Primary } from './connection/primary.js';
import { parseRecord } from './layout/rows.js';
import { listsOf } from './layout/text.js';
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
