import { isSafeNumber, parse } from 'lossless-json';
import { messageOf, UsageError } from '../errors.js';
import { cut } from '../terminal/text.js';

/** Only a long number, or one with a long exponent, can be past what a double holds. */
const MAY_BE_ROUNDED = /\d{16}|\d[eE][+-]?\d{3}/;

function refuseIfRounded(digits: string): string {
  if (isSafeNumber(digits, { approx: true })) return digits;
  throw new Error(`The number ${cut(digits, 40)} would be rounded. Put it in quotes`);
}

/** Parses JSON, and refuses a number that `JSON.parse` would quietly change, such as a 64-bit id. */
export function parseJson(text: string): unknown {
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch (error) {
    // The parser quotes the text around the fault, which may be part of a secret.
    throw new Error(`Not valid JSON (${messageOf(error).replace(/, (\.\.\.)?".*/s, '')})`);
  }
  if (MAY_BE_ROUNDED.test(text)) parse(text, null, { parseNumber: refuseIfRounded, onDuplicateKey() {} });
  return value;
}

/** JSON from the command line, if any was given. `what` names it in the error, which ends with `hint`. */
export function jsonArgument(what: string, text: string | undefined, hint = ''): unknown {
  try {
    return text === undefined ? undefined : parseJson(text);
  } catch (error) {
    throw new UsageError(`${what}: ${messageOf(error)}. Write it as '{"id":1}' or '"text"'${hint}`);
  }
}
