import { MOST_LEVELS, TAG } from '@nexjob/core/secrets';
import { Refusal } from '../refusal.js';

/** Gives back what a `Redactor` replaced. */
export interface Reader {
  text(text: string): unknown;
  other(description: string): unknown;
}

const ISO_TIME = /^([+-]?\d{4,6}-\d\d-(\d\d))(T[\d:.]+(Z|[+-]\d\d:\d\d))?$/;

/** `Date` would take 31 February for a day in March. */
function isTime(text: string): boolean {
  const [, date = '', day] = ISO_TIME.exec(text) ?? [];
  return new Date(date).getUTCDate() === Number(day) && !Number.isNaN(Date.parse(text));
}

/** `Buffer` would skip whatever it cannot decode. */
function isBase64(text: string): boolean {
  const bytes = Buffer.from(text, 'base64');
  const bare = (encoded: string) => encoded.replace(/={1,2}$/, '');
  return [bare(bytes.toString('base64')), bytes.toString('base64url')].includes(bare(text));
}

/** Reads the notation in which a `Redactor` writes values. */
export function fromNotation(root: unknown, reader: Reader): unknown {
  function tagged(tag: string, given: unknown, depth: number): unknown {
    const text = typeof given === 'string' ? given.trim() : undefined;
    const need = (holds: unknown, what: string) => {
      if (!holds) throw new Refusal(400, `In the input, "${tag}" must hold ${what}`);
    };
    switch (tag) {
      case '$date':
        need(text && isTime(text), 'a time such as "2030-01-31T09:00:00Z"');
        return new Date(text!);
      case '$bigint':
        need(text && /^-?\d{1,10000}$/.test(text), 'digits in quotes');
        return BigInt(text!);
      case '$bytes':
      case '$uint8':
        need(text !== undefined && isBase64(text), 'base64');
        return tag === '$bytes' ? Buffer.from(text!, 'base64') : new Uint8Array(Buffer.from(text!, 'base64'));
      case '$map':
        need(
          Array.isArray(given) && given.every((pair) => Array.isArray(pair) && pair.length === 2),
          'a list of pairs',
        );
        return new Map(read(given, depth - 1) as [unknown, unknown][]);
      case '$set':
        need(Array.isArray(given), 'a list');
        return new Set(read(given, depth) as unknown[]);
      default:
        return reader.other(String(text));
    }
  }

  function read(value: unknown, depth: number): unknown {
    if (depth > MOST_LEVELS) throw new Refusal(400, `The input is nested more than ${MOST_LEVELS} levels deep`);
    if (typeof value === 'string') return reader.text(value);
    if (typeof value !== 'object' || value === null) return value;
    if (Array.isArray(value)) return value.map((item) => read(item, depth + 1));
    const entries = Object.entries(value);
    const [tag, held] = entries.find(([key]) => TAG.test(key) && key[1] !== '$') ?? [];
    if (tag && entries.length > 1) throw new Refusal(400, `In the input, "${tag}" must be alone in its object`);
    if (tag) return tagged(tag, held, depth + 1);
    return Object.fromEntries(
      entries.map(([key, item]) => [TAG.test(key) ? key.slice(1) : key, read(item, depth + 1)]),
    );
  }
  return read(root, 0);
}
