import type { ExecutionWindow, NexJob } from '@nexjob/core';
import * as v from 'valibot';
import { Refusal } from '../refusal.js';
import { RETAINED } from '../vocabulary.js';
import { type Audit, describe } from './audit.js';
import { short, write } from './operation.js';

const number = v.nullish(v.number());
const text = v.nullish(short);
const windowChange = v.strictObject({ start: text, end: text, timeZone: text, days: v.nullish(v.array(short)) });

/** Applies changes in which `null` removes a field. */
const merged = (current: object | undefined, changes: object) =>
  Object.fromEntries(Object.entries({ ...current, ...changes }).filter(([, value]) => value !== null));

/**
 * Changes to settings. A form sends only the fields that were edited. The engine replaces a retention or a window as a
 * whole, so those are merged here with what is stored now, which another operator may have saved meanwhile.
 */
export function settingsWrites({ control, insights }: NexJob, record: Audit) {
  let last: Promise<unknown> = Promise.resolve();
  function inTurn(save: () => Promise<void>): Promise<void> {
    const saved = last.then(save, save);
    last = saved;
    return saved;
  }

  async function windowAfter(queue: string, change: object): Promise<ExecutionWindow> {
    const inForce = (await insights.queues()).find(({ name }) => name === queue)?.window;
    const window = merged(inForce, { ...change, open: null, opensAt: null });
    const missing = ['start', 'end'].find((field) => !window[field]);
    if (missing) throw new Refusal(400, `"${missing}" is needed, since a window has to open and close`);
    return window as unknown as ExecutionWindow;
  }

  return {
    settings: write(
      {
        change: v.strictObject({
          workers: number,
          pollingInterval: text,
          retention: v.optional(v.record(v.picklist(RETAINED), text)),
        }),
      },
      ({ change }, actor) =>
        inTurn(async () => {
          const kept = change.retention && merged((await control.getSettings()).retention, change.retention);
          await control.updateSettings({ ...change, retention: kept && (Object.keys(kept).length > 0 ? kept : null) });
          await record(actor, 'updateSettings', describe(change));
        }),
    ),

    configureQueue: write(
      { queue: short, workers: number, weight: number, window: v.nullish(windowChange) },
      ({ queue, ...change }, actor) =>
        inTurn(async () => {
          const window = change.window && (await windowAfter(queue, change.window));
          const own = Object.entries({ ...change, window }).filter(([, value]) => value !== undefined);
          await control.updateSettings({ queues: { [queue]: Object.fromEntries(own) } });
          await record(actor, 'updateSettings', describe({ queue, ...change }));
        }),
    ),
  };
}
