import * as v from 'valibot';
import type { Engine } from '../engine/engine.js';
import { Records } from '../engine/records.js';
import { codecOf } from '../jobs/stored-text.js';
import { truncate } from '../support/abridge.js';
import { timeOf } from '../support/ids.js';
import { checkOptions, wholeNumber } from '../support/options.js';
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
const listing = v.strictObject({ limit: v.optional(wholeNumber(1, 1000), 100) });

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
    const { limit } = checkOptions('actions', listing, options);
    const entries = await this.records.under([''], { limit, reverse: true });
    return entries.map(({ key, value }) => ({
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
