import { randomUUID } from 'node:crypto';
import { memoryStorage } from '@nexjob/core';
import { startRedis } from '@nexjob/test-servers';
import { describeWith } from '@nexjob/test-servers/vitest';
import { expect, test } from 'vitest';
import { clientOf, contextWith, newClaim, newJob, newWrite, open, succeed } from './support.js';

const idOf = (number, millisecond = 0) => `01900000-000${millisecond}-7000-8000-${String(number).padStart(12, '0')}`;

const series = (count, idAt, fields = {}) =>
  Array.from({ length: count }, (_, index) => newJob({ id: idAt(index), input: `input ${index}`, ...fields }));

const evens = series(250, (index) => idOf(2 * index));
const odds = series(30, (index) => idOf(2 * index + 151));
const later = series(240, (index) => idOf(1000 + index, index < 120 ? 1 : 2), { tags: ['later'] });
const tenant = series(20, (index) => idOf(700 + index), { lane: 'side', partition: 'a*', input: 'x'.repeat(17_000) });

/** Packs that overlap each other, a single job inside one, and a batch that spans two milliseconds. */
const BATCHES = [evens, odds, series(1, () => idOf(451)), later, tenant];

const sorted = (rows) => rows.map((row) => JSON.stringify(row, Object.keys(row).sort())).sort();
const search = (store, query) => store.search({ queue: 'q', state: 'enqueued', limit: 40, ...query });
const commit = (store, parts) => store.commit({ ...newWrite(parts), revision: idOf(9999) });
const claim = (store, limit) => store.claim({ ...newClaim(limit), node: idOf(0), revision: idOf(limit) });

/** The contract's tests mostly store a few jobs at a time. These meet every kind of call with jobs still packed. */
const CALLS = {
  'a claim that ends inside a pack': (store) => claim(store, 30),
  'claims that each take part of one pack': async (store) => {
    const parts = [];
    for (const limit of [9, 20, 3, 40, 11]) parts.push(await claim(store, limit));
    return parts;
  },
  'a retry from a pack whose other jobs still wait': async (store) => {
    const [[retried]] = await claim(store, 10);
    await store.settle([{ job: retried, state: 'enqueued' }], idOf(9998));
    return claim(store, 12);
  },
  'a search of a pack that is partly claimed': async (store) => {
    await claim(store, 10);
    return (await search(store, { lane: 'main', partition: '' })).jobs;
  },
  'a claim of everything': (store) => claim(store, 2000),
  'a read from the middle of packs': async (store) =>
    sorted(await store.get([idOf(153), idOf(498), idOf(499), idOf(1130, 2), tenant[7].id], { bodies: true })),
  'a search from inside a pack': async (store) =>
    (await search(store, { lane: 'main', partition: '', after: evens[120] })).jobs,
  'a filtered search': async (store) => (await search(store, { lane: 'main', partition: '', tag: 'later' })).jobs,
  'a list of partitions': (store) => store.partitions('q', 'side', '', 9),
  'a move of a job that was never read': (store) => commit(store, { moves: [succeed(evens[210])] }),
  'a retry, a trim and a deletion of claimed jobs': async (store) => {
    await claim(store, 281);
    const [[retried, ...rest]] = await claim(store, 240);
    const moves = [
      { job: retried, state: 'scheduled' },
      { ...succeed(rest[110]), input: '' },
    ];
    await store.settle(moves, idOf(9998));
    await commit(store, { moves: [{ job: rest[130], remove: true }] });
    await store.promote(['q'], 9, 9);
    return sorted(await store.get([retried, rest[110], rest[111], rest[130], rest[131]].map(({ id }) => id)));
  },
  'a purge of some claimed jobs': async (store) => {
    const [jobs] = await claim(store, 2000);
    await store.settle(jobs.slice(-5).map(succeed), idOf(9998));
    await store.purge('q', 'succeeded', 9, 3);
    return sorted(await store.get(jobs.slice(-9).map(({ id }) => id)));
  },
  'a repeated insert': (store) => store.insert(later),
  'a repeated insert whose first job is gone': async (store) => {
    await commit(store, { moves: [{ job: odds[0], remove: true }] });
    await store.insert(odds);
  },
};

describeWith(startRedis, 'jobs in packs', ({ url }) => {
  test.each(Object.keys(CALLS))('are like any others to %s', async (name) => {
    const prefix = randomUUID();
    const stores = [(await open({ url, prefix })).store, await memoryStorage().connect(contextWith())];
    for (const store of stores) for (const batch of BATCHES) await store.insert(batch);
    expect(await clientOf(url).hlen(`{${prefix}}:job-rows`)).toBe(1);

    const [actual, expected] = await Promise.all(
      stores.map(async (store) => ({
        answer: await CALLS[name](store),
        counts: sorted(await store.counts()),
        lanes: sorted(await store.lanes(['q'], { sizes: true })),
        rest: await claim(store, 1999),
      })),
    );
    expect(actual).toEqual(expected);
  });
});
