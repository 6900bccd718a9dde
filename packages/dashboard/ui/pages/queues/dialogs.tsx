import { FormDialog } from '../../components/dialog.js';
import { durationIn, editedIn, Field, numberIn, Tick, type Values } from '../../components/form.js';
import { type Data, write } from '../../lib/api.js';
import type { Queue } from '../../lib/cluster.js';

const DAYS = ['Sun', 'Mon', 'Tue', 'Wed', 'Thu', 'Fri', 'Sat'];

type Window = Omit<NonNullable<Queue['window']>, 'open' | 'opensAt'>;

const dayName = (day: string | number) => (typeof day === 'number' ? DAYS[day % 7]! : day);

export const describeWindow = ({ start, end, days, timeZone = 'UTC' }: Window) =>
  `${start}–${end} ${timeZone}${days && days.length < 7 ? `, ${days.map(dayName).join(' ')}` : ''}`;

export function TripDialog({ queue, partition }: { queue: string; partition?: string }) {
  const subject = partition ? `${partition} in ${queue}` : queue;
  async function submit(values: Values) {
    await write('tripCircuit', { queue, partition, for: durationIn(values, 'for') ?? undefined });
    return `Opened the circuit of ${subject}`;
  }
  return (
    <FormDialog title={`Trip the circuit of ${subject}`} confirm="Trip circuit" danger submit={submit}>
      <p>
        None of its jobs starts while the circuit is open. One canary job then tests the way, and it recovers by itself.
      </p>
      <Field label="Keep it open for" name="for" placeholder="The queue’s own period" hint="Such as 30s or 10m" />
    </FormDialog>
  );
}

type Own = Data<'settings'>['queues'][string] | undefined;

/** What was edited of the window: `null` if the operator's own hours were cleared, and `undefined` if nothing was. */
function windowChange(values: Values, own: Own) {
  if (own?.window && !values('start') && !values('end')) return null;
  const change = editedIn(values, ['start', 'end', 'timeZone'], (_, name) => values(name) || null);
  if (!values.changed('days')) return Object.keys(change).length > 0 ? change : undefined;
  const days = values.all('days');
  if (days.length === 0) throw new Error('A window needs at least one day. To start no jobs at all, pause the queue');
  return { ...change, days: days.length < DAYS.length ? days : null };
}

/** `own` is what operators have set, as opposed to what the workers' code says. */
export function ConfigureDialog({ queue: { name, workers, weight, window }, own }: { queue: Queue; own: Own }) {
  async function submit(values: Values) {
    const change = { ...editedIn(values, ['workers', 'weight'], numberIn), window: windowChange(values, own) };
    if (Object.values(change).every((value) => value === undefined)) return 'Nothing was changed';
    await write('configureQueue', { queue: name, ...change });
    return `Saved the settings of ${name}`;
  }
  const isOpenOn = (day: string) =>
    window?.days?.some((each) => dayName(each).toLowerCase().startsWith(day.toLowerCase())) ?? true;
  const inCode = own?.window ? undefined : window;
  return (
    <FormDialog title={`Configure ${name}`} confirm="Save" submit={submit}>
      <p>Every node follows these at once. A blank leaves it to the workers’ own options.</p>
      <div class="fields">
        <Field
          label="Workers"
          name="workers"
          defaultValue={own?.workers}
          hint={`The most jobs at once on each node. In force: ${workers ?? 'no limit'}`}
        />
        <Field
          label="Weight"
          name="weight"
          defaultValue={own?.weight}
          hint={`Its share when queues compete. In force: ${weight}`}
        />
      </div>
      <div class="fields">
        <Field
          label="Window opens"
          name="start"
          defaultValue={own?.window?.start}
          placeholder={inCode?.start ?? 'hh:mm'}
        />
        <Field label="Window closes" name="end" defaultValue={own?.window?.end} placeholder={inCode?.end ?? 'hh:mm'} />
        <Field
          label="Time zone"
          name="timeZone"
          defaultValue={own?.window?.timeZone}
          placeholder={inCode?.timeZone ?? 'UTC'}
        />
      </div>
      <fieldset class="row">
        <legend>Days on which it opens</legend>
        {DAYS.map((day) => (
          <Tick key={day} name="days" value={day} ticked={isOpenOn(day)}>
            {day}
          </Tick>
        ))}
      </fieldset>
    </FormDialog>
  );
}
