import type { ExecutionWindow, NexJob, RetentionOptions } from '@nexjob/core';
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

function retentionAfter(stored: object | undefined, change: object): RetentionOptions | null {
  const retention = merged(stored, change);
  return Object.keys(retention).length > 0 ? retention : null;
}

function windowAfter(current: object | undefined, change: object): ExecutionWindow {
  const window = merged(current, { ...change, open: null, opensAt: null });
  const missing = ['start', 'end'].find((field) => !window[field]);
  if (missing) throw new Refusal(400, `"${missing}" is needed, since a window has to open and close`);
  return window as unknown as ExecutionWindow;
}

/**
 * Changes to settings. A form sends only the fields that were edited. The engine replaces a retention or a window as a
 * whole, so those are merged here with what is stored at the write, which another operator may just have saved.
 */
export function settingsWrites({ control, insights }: NexJob, record: Audit) {
  /** A queue that has no stored window may have one in its nodes' options. */
  async function windowChanger(queue: string, change: object) {
    const inForce = (await insights.queues()).find(({ name }) => name === queue)?.window;
    return (stored: ExecutionWindow | undefined) => windowAfter(stored ?? inForce, change);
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
      async ({ change }, actor) => {
        const { retention } = change;
        await control.updateSettings({
          ...change,
          retention: retention && ((stored) => retentionAfter(stored, retention)),
        });
        await record(actor, 'updateSettings', describe(change));
      },
    ),

    configureQueue: write(
      { queue: short, workers: number, weight: number, window: v.nullish(windowChange) },
      async ({ queue, ...change }, actor) => {
        const window = change.window && (await windowChanger(queue, change.window));
        const own = Object.entries({ ...change, window }).filter(([, value]) => value !== undefined);
        await control.updateSettings({ queues: { [queue]: Object.fromEntries(own) } });
        await record(actor, 'updateSettings', describe({ queue, ...change }));
      },
    ),
  };
}
