import { parse, stringify } from 'devalue';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { datedText } from '../src/jobs/dated.js';
import { decodeValue, encodeValue } from '../src/jobs/values.js';

const at = new Date(5);
const roundTrip = (value, maxBytes = 1e6) => decodeValue(encodeValue(value, maxBytes));

test('the quick form of dates and bigints reads back as devalue’s own does', () => {
  const values = fc.anything({
    key: fc
      .oneof(fc.string(), fc.constantFrom('0', '7', 'toJSON', 'then', 'constructor'))
      .filter((key) => key !== '__proto__'),
    stringUnit: fc.integer({ min: 0, max: 0xffff }).map((code) => String.fromCharCode(code)),
    maxKeys: 3,
    withBigInt: true,
    withDate: true,
    withNullPrototype: true,
    withSparseArray: true,
  });
  let quick = 0;
  const agrees = (value) => {
    const text = datedText(value);
    if (text === undefined) return;
    quick++;
    expect(stringify(parse(text))).toBe(stringify(value));
  };
  fc.assert(fc.property(values, agrees), { seed: 1, numRuns: 2000 });
  expect(quick).toBeGreaterThan(500);
});

test('beside a date, what is shared stays shared, and a list that looks like a date stays a list', () => {
  const part = { n: -1 };
  const back = roundTrip({ a: part, b: part, from: at, to: at });
  expect(back.a).toBe(back.b);
  expect(back.from).toBe(back.to);
  expect(roundTrip([['Date', at.toISOString()], at, -2])).toStrictEqual([['Date', at.toISOString()], at, -2]);
});

test('beside a date, what cannot be stored is still refused', () => {
  const odd = [{ [Symbol()]: 1 }, JSON.parse('{"__proto__":1}'), new (class Day extends Date {})(), () => {}];
  for (const value of odd) expect(() => roundTrip({ at, value })).toThrow('cannot be stored');
});

test('repeated text beside a date counts once towards the limit', () => {
  const value = { at, lines: Array(20).fill('x'.repeat(100)) };
  expect(roundTrip(value, 500)).toEqual(value);
});
