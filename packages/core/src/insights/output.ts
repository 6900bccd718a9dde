import * as v from 'valibot';
import { normalId } from '../control/queries.js';
import { type OutputEvent, outputEventsOf } from '../control/watch-events.js';
import type { Engine } from '../engine/engine.js';
import { OutputLog } from '../engine/output-log.js';
import { checkOptions, wholeNumber } from '../support/options.js';

const outputOptions = v.strictObject({ limit: v.optional(wholeNumber(1, 1000), 100) });

/** Reads the end of a job's output, without waiting for more as `watch` does. */
export function outputReader({ store, config }: Pick<Engine, 'store' | 'config'>) {
  const log = new OutputLog(store);
  return async (given: string, options: unknown = {}) => {
    const id = normalId('output', given);
    const { limit } = checkOptions('output', outputOptions, options);
    const total = (id && (await log.last(id))?.to) || 0;
    const from = Math.max(0, total - limit);
    const events: OutputEvent[] = [];
    for await (const chunk of id && total > 0 ? log.after(id, from) : []) {
      events.push(...outputEventsOf(chunk, config).slice(Math.max(0, from - chunk.from)));
      if (chunk.to >= total) break;
    }
    return { events, total };
  };
}
