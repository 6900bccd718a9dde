import { expect } from 'vitest';
import { apply, readRecord } from '../harness/calls.js';
import { KIND, keysOf, record, T, times } from '../harness/rows.js';
import type { StoreTest } from '../harness/sandbox.js';

/** In byte order, which no locale's collation gives. */
const KEYS = [
  '-',
  '0',
  '10',
  '9',
  ':',
  'A',
  'B',
  '_',
  'a',
  'a-b',
  'a:1',
  'a:2',
  'a:3',
  'aB',
  'a_b',
  'ab',
  'axb',
  'z',
  'zz',
];

export function records(test: StoreTest): void {
  test('are created, changed and deleted by revision, each kind apart', async (store) => {
    const kind = 'abcdefghijklmnop';
    const first = await apply(store, { records: [record('k', { dueAt: T }), record('k', { kind, value: 'other' })] });
    expect(await readRecord(store, 'k')).toEqual({ key: 'k', value: 'value', revision: first, dueAt: T });

    const second = await apply(store, { records: [record('k', { expected: first, value: '' })] });
    expect(await readRecord(store, 'k')).toEqual({ key: 'k', value: '', revision: second, dueAt: 0 });

    await apply(store, { records: [record('k', { expected: second, value: null })] });
    expect(await readRecord(store, 'k')).toBeUndefined();
    expect(await store.records({ kind: KIND, prefixes: [''], limit: 9 })).toEqual([]);
    expect(await store.records({ kind, keys: ['k'] })).toEqual([
      { key: 'k', value: 'other', revision: first, dueAt: 0 },
    ]);
    await apply(store, { records: [record('k')] });
  });

  test('are read by prefix in byte order, with a limit for each prefix', async (store) => {
    const others = [record('a:0', { kind: `${KIND}s` }), record('a:4', { kind: KIND.slice(0, -1) })];
    const revision = await apply(store, { records: [...KEYS.toReversed().map((key) => record(key)), ...others] });
    const cases: [{ prefixes: string[]; limit?: number; after?: string; reverse?: boolean }, string[]][] = [
      [{ prefixes: [''] }, KEYS],
      [{ prefixes: [''], reverse: true }, KEYS.toReversed()],
      [{ prefixes: [''], after: '9', limit: 3 }, [':', 'A', 'B']],
      [{ prefixes: ['a_'] }, ['a_b']],
      [{ prefixes: ['A'] }, ['A']],
      [{ prefixes: ['z', 'none', 'a:', '1'], limit: 2 }, ['z', 'zz', 'a:1', 'a:2', '10']],
      [{ prefixes: ['a:', 'z'], limit: 1, reverse: true }, ['a:3', 'zz']],
      [{ prefixes: ['a:'], after: 'a:1' }, ['a:2', 'a:3']],
      [{ prefixes: ['a:'], after: 'a:15' }, ['a:2', 'a:3']],
      [{ prefixes: ['a:'], after: 'a:1', reverse: true }, ['a:3', 'a:2']],
      [{ prefixes: ['z'], after: 'z' }, ['zz']],
      [{ prefixes: ['z', '1', 'a:'], after: 'a:2' }, ['z', 'zz', 'a:3']],
    ];
    for (const [query, keys] of cases) {
      expect(await store.records({ kind: KIND, limit: 100, ...query }), JSON.stringify(query)).toEqual(
        keys.map((key) => ({ key, value: 'value', revision, dueAt: 0 })),
      );
    }
  });

  test('are read by due time, earliest first', async (store) => {
    const due = { late: T + 1, now: T, never: 0, first: 1, soon: T - 1 };
    const expected = await apply(store, {
      records: [
        ...Object.entries(due).map(([key, dueAt]) => record(key, { dueAt })),
        record('x', { kind: 'x', dueAt: 1 }),
      ],
    });
    const dueBy = (time: number, limit = 10) => store.records({ kind: KIND, dueBy: time, limit });
    expect(keysOf(await dueBy(T))).toEqual(['first', 'soon', 'now']);
    expect(await dueBy(T, 1)).toEqual([{ key: 'first', value: 'value', revision: expected, dueAt: 1 }]);

    await apply(store, {
      records: [
        record('first', { expected }),
        record('soon', { expected, value: null }),
        record('now', { expected, dueAt: T + 2 }),
        record('never', { expected, dueAt: 5 }),
      ],
    });
    expect(keysOf(await dueBy(T + 2))).toEqual(['never', 'late', 'now']);
  });

  test('can all be found for a copy, unlisted ones too', async (store) => {
    const keys = times(1200, String);
    await apply(store, { records: [record('k'), ...keys.map((key) => record(key, { kind: 'many', unlisted: true }))] });
    if (!store.recordKinds) return;
    const kinds = await store.recordKinds();
    expect(kinds).toEqual(expect.arrayContaining([KIND, 'many']));
    for (const kind of kinds) expect(kind).toMatch(/^[a-z]{1,16}$/);

    const found = store.scanRecords ? [] : await store.records({ kind: 'many', prefixes: [''], limit: 2000 });
    let cursor: string | undefined;
    do {
      const page = await store.scanRecords?.('many', cursor);
      found.push(...(page?.records ?? []));
      cursor = page?.next;
    } while (cursor !== undefined);
    expect(new Set(keysOf(found))).toEqual(new Set(keys));
  });

  test('are read by 2,000 keys or prefixes at once', async (store) => {
    const keys = times(2000, (index) => `${index}:`.padEnd(200, 'K'));
    const stored = keys.filter((_, index) => index % 4 > 0);
    await apply(store, { records: stored.map((key) => record(key)) });
    expect(keysOf(await store.records({ kind: KIND, keys })).sort()).toEqual(stored.toSorted());
    const prefixes = times(2000, (index) => `${index}:`);
    expect(keysOf(await store.records({ kind: KIND, prefixes, limit: 2 }))).toEqual(stored);
  });
}
