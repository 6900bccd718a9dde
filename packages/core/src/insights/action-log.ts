import * as v from 'valibot';
import type { Engine } from '../engine/engine.js';
import { type Entry, Records } from '../engine/records.js';
import { codecOf } from '../jobs/stored-text.js';
import { truncate } from '../support/abridge.js';
import { firstIdAt, timeOf } from '../support/ids.js';
import { checkOptions, instant, wholeNumber } from '../support/options.js';
import type { OperatorAction } from './types.js';

const KEPT_FOR = 90 * 86_400_000;

const text = v.pipe(
  v.string(),
  v.transform((given) => truncate(given, 1000)),
);
const action = v.strictObject({
  actor: text,
  action: text,
  target: v.optional(text),
  count: v.optional(wholeNumber(0)),
});
const listing = v.strictObject({ limit: v.optional(wholeNumber(1, 1000), 100), before: v.optional(instant) });

const HEX_DIGITS = [...'0123456789abcdef'];
/** How much of an id holds its time. */
const TIME_LENGTH = 13;

/**
 * Stores read backwards only from the end of a prefix. These prefixes cover the ids from before a time, newest first,
 * in one group for each digit of that time.
 */
function prefixesBefore(time: number): string[][] {
  const digits = firstIdAt(time).slice(0, TIME_LENGTH);
  const lower = (digit: string, at: number) =>
    HEX_DIGITS.filter((each) => each < digit).map((each) => digits.slice(0, at) + each);
  return [...digits].map((digit, at) => lower(digit, at).reverse()).reverse();
}

/** The log of operators' actions. Its keys are time-ordered ids, so the entries sort by time. */
export class ActionLog {
  private readonly records: Records<OperatorAction>;

  constructor(private readonly engine: Pick<Engine, 'store' | 'writer'>) {
    this.records = new Records(engine.store, 'action');
  }

  readonly recordAction = async (given: unknown): Promise<void> => {
    const { store, writer } = this.engine;
    const entry = checkOptions('recordAction', action, given);
    await store.ready();
    await writer.commit({ records: [this.records.put(store.newId(), undefined, entry, store.now() + KEPT_FOR)] });
  };

  readonly actions = async (options: unknown = {}) => {
    const { limit, before } = checkOptions('actions', listing, options);
    const entries: Entry<OperatorAction>[] = [];
    for (const prefixes of before === undefined ? [['']] : prefixesBefore(before)) {
      if (entries.length >= limit) break;
      entries.push(...(await this.records.under(prefixes, { limit: limit - entries.length, reverse: true })));
    }
    return entries.slice(0, limit).map(({ key, value }) => ({
      ...value,
      ...(codecOf(value.target) && { target: '(encoded)' }),
      at: new Date(timeOf(key)),
    }));
  };

  /** Deletes some old entries, and says whether there may be more. */
  sweep(dueBy: number): Promise<boolean> {
    return this.engine.writer.deleteDue(this.records, dueBy);
  }
}
