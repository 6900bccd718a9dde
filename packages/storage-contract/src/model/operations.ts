/**
 * Random operations. They name jobs and records by number, so that any sequence is valid and can be shrunk, and draw
 * from few values, so that they meet.
 */

import { INLINE_SIZE } from '@nexjob/core/storage';
import fc from 'fast-check';

const small = (max: number) => fc.integer({ min: 0, max });
const maybe = <T>(values: fc.Arbitrary<T>) => fc.option(values, { nil: undefined, freq: 2 });
const rarely = <T>(values: fc.Arbitrary<T>) =>
  fc.oneof({ weight: 4, arbitrary: fc.constant(undefined) }, { weight: 1, arbitrary: values });
const some = <T>(values: fc.Arbitrary<T>, minLength: number, maxLength: number) =>
  fc.array(values, { minLength, maxLength });
const is = <const Type extends string>(type: Type) => fc.constant(type);

/** Two lanes without partitions and one with, since core never mixes them in a lane. */
const PLACES = [
  { lane: 'main', partition: '' },
  { lane: 'side', partition: '' },
  { lane: 'tenants', partition: 'a' },
  { lane: 'tenants', partition: 'A ' },
] as const;

const queue = small(1);
const place = fc.constantFrom(...PLACES);
const slot = small(4);
const limit = fc.integer({ min: 1, max: 4 });
const name = fc.constantFrom('mail', 'Mail');
const tag = fc.constantFrom('x', 'y');
const text = fc.constantFrom('', 'Alpha', 'beta %');
const body = fc.oneof({ weight: 5, arbitrary: text }, { weight: 1, arbitrary: fc.constant(INLINE_SIZE + 1) });
const notes = fc.dictionary(fc.constantFrom('log', 'step'), text, { noNullPrototype: true });
const finished = fc.constantFrom('succeeded', 'failed');
const state = fc.oneof(fc.constantFrom('held', 'scheduled', 'enqueued'), finished);
const key = fc.constantFrom('a', 'a:1', 'a:2', 'B', 'b');

const newJob = fc.record({ queue, place, name, tags: fc.uniqueArray(tag, { maxLength: 2 }), slot, input: body });

/** `stale` guards it with an old copy of the job. */
const move = fc.record({
  target: small(30),
  stale: rarely(fc.constant(true)),
  state: fc.option(state, { nil: undefined, freq: 6 }),
  side: fc.boolean(),
  keepsPlace: fc.boolean(),
  slot,
  attempts: rarely(small(3)),
  input: rarely(body),
  result: maybe(body),
  error: maybe(text),
  meta: rarely(text),
  notes,
});

const change = fc.record({ key, stale: rarely(fc.constant(true)), value: fc.option(text), due: maybe(slot) });

const insert = fc.record({ type: is('insert'), jobs: some(fc.record({ job: newJob, later: fc.boolean() }), 1, 8) });
const claim = fc.record({
  type: is('claim'),
  queue,
  places: fc.shuffledSubarray([...PLACES], { minLength: 1 }),
  limit,
});
const settle = fc.record({ type: is('settle'), moves: some(move, 1, 4), twice: fc.boolean() });
const commit = fc.record({
  type: is('commit'),
  inserts: some(fc.record({ job: newJob, state, notes }), 0, 2),
  moves: some(fc.record({ move, remove: rarely(fc.constant(true)) }), 0, 3),
  records: fc.uniqueArray(change, { maxLength: 2, selector: (each) => each.key }),
  twice: fc.boolean(),
});
const promote = fc.record({ type: is('promote'), queue, slot, limit });
const purge = fc.record({ type: is('purge'), queue, state: finished, slot });
const search = fc.record({
  type: is('search'),
  queue,
  state: fc.oneof(state, fc.constant('processing')),
  name: rarely(name),
  tag: rarely(tag),
  place: rarely(place),
  text: rarely(fc.constantFrom('ALPHA', '%', 'zz')),
  limit,
});
const records = fc.record({
  type: is('records'),
  prefixes: fc.constantFrom([''], ['a:'], ['b', 'a']),
  after: maybe(key),
  reverse: fc.boolean(),
  slot,
  limit,
});

const operation = fc.oneof(insert, claim, claim, settle, settle, commit, commit, promote, purge, search, records);

export const operations = fc.array(operation, { maxLength: 80, size: 'max' });

type Of<Values> = Values extends fc.Arbitrary<infer Value> ? Value : never;
export type Operation = Of<typeof operation>;
export type NewJob = Of<typeof newJob>;
export type Move = Of<typeof move>;
export type Change = Of<typeof change>;
