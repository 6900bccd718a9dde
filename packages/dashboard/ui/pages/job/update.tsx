import { FormDialog } from '../../components/dialog.js';
import { durationIn, Field, type Values } from '../../components/form.js';
import { write } from '../../lib/api.js';
import { dateTime, shortId } from '../../lib/format.js';
import type { Job } from './history.js';

/** Reschedules or reprioritises a job that is waiting. */
export function UpdateDialog({ job: { id, name, runAt, priority } }: { job: Job }) {
  async function submit(values: Values) {
    const typed = values('priority').toLowerCase();
    const change = {
      delay: durationIn(values, 'delay') ?? undefined,
      runAt: values('runAt') ? new Date(values('runAt')).toISOString() : undefined,
      priority: values.changed('priority') ? (/^\d+$/.test(typed) ? Number(typed) : typed) : undefined,
    };
    if (change.delay && change.runAt) throw new Error('"runAt" must be blank if a delay is given');
    if (Object.values(change).every((value) => value === undefined)) return 'Nothing was changed';
    await write('updateJob', { id, ...change });
    return `Changed ${name} ${shortId(id)}`;
  }
  return (
    <FormDialog title={`Change ${name} ${shortId(id)}`} confirm="Save" submit={submit}>
      <p>The job keeps its id, its keys and its dependants. It is now due at {dateTime(runAt)}.</p>
      <div class="fields">
        <Field label="Run in" name="delay" hint="Such as 10m or 2d" />
        <Field label="Or at" name="runAt" type="datetime-local" hint="In your time" />
      </div>
      <Field
        label="Priority"
        name="priority"
        defaultValue={priority}
        hint="critical, high, normal, low, or from 0 (the most urgent) to 99"
      />
    </FormDialog>
  );
}
