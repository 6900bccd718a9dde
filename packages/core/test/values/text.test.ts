import { expect, test } from 'vitest';
import { decodeValue, encodeValue } from '../../src/jobs/values.js';

const rules = (maxPayloadBytes) => ({ maxPayloadBytes, types: new Map() });
const at = new Date(5);
const roundTrip = (value, maxBytes = 1e6) => decodeValue(encodeValue(value, rules(maxBytes)), rules(maxBytes));

test('the short form in which format 1 stored dates and bigints is still read', () => {
  const text = '![{"at":1,"n":2,"list":3},["Date","1970-01-01T00:00:00.005Z"],["BigInt","7"],[4,5],"a","a"]';
  expect(decodeValue(text)).toStrictEqual({ at, n: 7n, list: ['a', 'a'] });
});

test('beside a date, what is shared stays shared, and a list that looks like a date stays a list', () => {
  const part = { n: -1 };
  const back = roundTrip({ a: part, b: part, from: at, to: at });
  expect(back.a).toBe(back.b);
  expect(back.from).toBe(back.to);
  expect(roundTrip([['Date', at.toISOString()], at, -2])).toStrictEqual([['Date', at.toISOString()], at, -2]);
});

test('beside a date, what cannot be stored is still refused', () => {
  const odd = [Symbol(), JSON.parse('{"__proto__":1}'), () => {}];
  for (const value of odd) expect(() => roundTrip({ at, value })).toThrow('cannot be stored');
});

test('repeated text beside a date counts once towards the limit', () => {
  const value = { at, lines: Array(20).fill('x'.repeat(100)) };
  expect(roundTrip(value, 500)).toEqual(value);
});
