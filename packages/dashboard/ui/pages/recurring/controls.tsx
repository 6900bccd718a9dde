import { Pause, Pencil, Play, Trash2, Undo2, Zap } from 'lucide-preact';
import { useState } from 'preact/hooks';
import { Action } from '../../components/action.js';
import { Badge } from '../../components/badges.js';
import { FormDialog, openDialog } from '../../components/dialog.js';
import { Field, type Values } from '../../components/form.js';
import { type ApiError, type Data, now, write } from '../../lib/api.js';
import { dateTime } from '../../lib/format.js';
import { useRead } from '../../lib/use-read.js';

type Schedule = Omit<Data<'schedules'>[number], 'input'>;

const TONES = { active: 'good', paused: 'warn', deleted: 'neutral', dropped: 'neutral', ended: 'neutral' } as const;

/** Each way in which an active schedule can be in trouble: its badge, its tone and its explanation. */
export const TROUBLES = {
  cannotFire: ['Cannot fire', 'bad', 'It could not fire, and is tried again each minute'],
  overdue: ['Overdue', 'bad', 'It is past its time. A schedule fires only while some node is running'],
  skipping: [
    'Skipping',
    'warn',
    'Its last occurrence made no job: an earlier job had not ended, or no node was running',
  ],
  failing: ['Failing', 'bad', 'Its last job that ended did not succeed'],
} as const;

export function ScheduleState({ schedule: { status, trouble } }: { schedule: Schedule }) {
  if (trouble) return <Badge tone={TROUBLES[trouble][1]}>{TROUBLES[trouble][0]}</Badge>;
  return <span class={`badge status ${TONES[status]}`}>{status}</span>;
}

function Preview({ id, cron }: { id: string; cron: string }) {
  const { data, error } = useRead('preview', { id, cron }, { every: Infinity });
  return (
    <div class="field preview" role="status">
      Next runs, in your time
      {cron.startsWith('@every') && (
        <small>An interval counts from its start or last run, so these may come sooner.</small>
      )}
      {error && <small>None, since this is not a valid timing.</small>}
      {data?.map((at) => (
        <small key={at}>{dateTime(at)}</small>
      ))}
    </div>
  );
}

function OverrideDialog({ schedule: { id, cronOverride, registeredCron, timeZone } }: { schedule: Schedule }) {
  const [typed, setTyped] = useState(cronOverride);
  async function submit(values: Values) {
    await write('overrideSchedule', { id, cron: values('cron') || null });
    return `Changed the timing of ${id}`;
  }
  return (
    <FormDialog title={`Change the timing of ${id}`} confirm="Save" submit={submit}>
      <p>The change outlasts restarts and deployments.</p>
      <Field
        label="Cron expression"
        name="cron"
        defaultValue={cronOverride}
        placeholder={registeredCron}
        hint={`In ${timeZone}. A blank goes back to the registered one, ${registeredCron}`}
        onInput={({ currentTarget }) => setTyped(currentTarget.value.trim())}
      />
      <Preview id={id} cron={typed || registeredCron} />
    </FormDialog>
  );
}

/** When each schedule's Run now was pressed, if that press got no answer. */
const unanswered = new Map<string, number>();

async function runNow(id: string): Promise<string> {
  const unlessSince = unanswered.get(id);
  const pressedAt = unlessSince ?? Math.floor(now());
  unanswered.delete(id);
  const { duplicate } = await write('triggerSchedule', { id, unlessSince }).catch((error: ApiError) => {
    if (error.isOutage) unanswered.set(id, pressedAt);
    throw error;
  });
  return duplicate ? `Your earlier press had already made a job for ${id}` : `Enqueued a job for ${id}`;
}

export function ScheduleControls({ schedule, iconsOnly }: { schedule: Schedule; iconsOnly?: boolean }) {
  const { id, status } = schedule;
  const named = (label: string) => (iconsOnly ? { label } : { children: label });
  const act = (action: `${'pause' | 'resume' | 'delete' | 'restore'}Recurring`, done: string) => () =>
    write('schedule', { action, id }).then(() => `${done} ${id}`);
  const confirmDelete = () =>
    openDialog(
      <FormDialog title={`Delete ${id}?`} confirm="Delete schedule" danger submit={act('deleteRecurring', 'Deleted')}>
        <p>
          It makes no more {schedule.job} jobs until it is restored, however often the code registers it. Those that it
          has already made still run.
        </p>
      </FormDialog>,
    );
  if (status === 'dropped') return null;
  if (status === 'deleted')
    return <Action icon={Undo2} {...named('Restore')} run={act('restoreRecurring', 'Restored')} />;
  return (
    <>
      <Action icon={Zap} {...named('Run now')} run={() => runNow(id)} />
      {status === 'paused' ? (
        <Action icon={Play} {...named('Resume')} run={act('resumeRecurring', 'Resumed')} />
      ) : (
        <Action icon={Pause} {...named('Pause')} run={act('pauseRecurring', 'Paused')} />
      )}
      <Action
        icon={Pencil}
        {...named('Change timing')}
        run={() => openDialog(<OverrideDialog schedule={schedule} />)}
      />
      <Action icon={Trash2} kind="danger" {...named('Delete')} run={confirmDelete} />
    </>
  );
}
