import type { RecordQuery, StoredRecord } from '@nexjob/core/storage';
import { confirmed } from './connection/confirmed.js';
import type { Database, Scope } from './connection/database.js';
import { type RecordDocument, recordId } from './layout/documents.js';
import { readRanges } from './layout/ranges.js';
import { withTexts } from './layout/texts.js';

/** Sorts after every character that a key may have. */
const PAST_KEYS = '~';

async function find(scope: Scope, query: RecordQuery): Promise<RecordDocument[]> {
  const { records, within } = scope;
  const idOf = (key: string) => recordId(query.kind, key);
  if ('keys' in query) {
    const ids = query.keys.map(idOf);
    return records.find({ _id: { $in: ids } }, { ...within, batchSize: ids.length + 1 }).toArray();
  }
  const { kind, limit } = query;
  if ('dueBy' in query) {
    const filter = { kind, dueAt: { $gt: 0, $lte: query.dueBy } };
    return (await readRanges(records, [{ filter, limit }], { dueAt: 1 }, within)).flat();
  }
  const past = query.after !== undefined && { $gt: idOf(query.after) };
  const ranges = query.prefixes.map((prefix) => ({
    filter: { _id: { $gte: idOf(prefix), $lt: idOf(prefix + PAST_KEYS), ...past } },
    limit,
  }));
  return (await readRanges(records, ranges, { _id: query.reverse ? -1 : 1 }, within)).flat();
}

/** Reads records of one kind. */
export async function readRecords(database: Database, scope: Scope, query: RecordQuery): Promise<StoredRecord[]> {
  const read = confirmed(database, 'records', (current) => find(current, query));
  const [documents, texts] = await withTexts(database, scope, read, {
    need: ({ value }) => value === null,
    names: /^value/,
  });
  const keyStart = recordId(query.kind, '').length;
  return documents.map(({ _id, value, revision, dueAt }) => ({
    key: _id.slice(keyStart),
    value: value ?? texts.get(_id)?.get('value') ?? '',
    revision,
    dueAt,
  }));
}
