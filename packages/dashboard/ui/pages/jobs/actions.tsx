import type { JobStatus, PassedOver } from '@nexjob/core';
import { Ban, Play, RotateCcw, Trash2 } from 'lucide-preact';
import { JOB_ACTIONS, type JobActionName, statusesFor } from '../../../src/vocabulary.js';
import { Action } from '../../components/action.js';
import { FormDialog, openDialog } from '../../components/dialog.js';
import { write } from '../../lib/api.js';
import { plural, shortId } from '../../lib/format.js';
import { Dependants } from './dependants.js';

const MOST_NAMED = 8;

export const WORDING = {
  retryJob: {
    verb: 'Retry',
    done: 'Retried',
    icon: RotateCcw,
    danger: false,
    effect: 'A retried job starts afresh, with all its attempts.',
  },
  runNow: {
    verb: 'Run now',
    done: 'Brought forward',
    icon: Play,
    danger: false,
    effect: 'A scheduled job becomes due at once.',
  },
  cancelJob: {
    verb: 'Cancel',
    done: 'Cancelled',
    icon: Ban,
    danger: true,
    effect:
      'A running job is told to stop, and unfinished jobs that it invoked are cancelled too. A cancelled job can be retried.',
  },
  deleteJob: {
    verb: 'Delete',
    done: 'Deleted',
    icon: Trash2,
    danger: true,
    effect: 'A deleted job is gone for good, with its logs and result. Unfinished jobs that it invoked are cancelled.',
  },
} as const;

/** Such as "Retry 3 jobs". */
export const phrase = (action: JobActionName, jobs: string) =>
  action === 'runNow' ? `Run ${jobs} now` : `${WORDING[action].verb} ${jobs}`;

/** Ends an action's message with the jobs that it passed over, if any. */
export const passedOverText = ({
  idempotencyKey,
  unreadable,
}: Record<Exclude<PassedOver['reason'], 'noSuchStep'>, number>) =>
  (idempotencyKey > 0 ? `; passed over ${plural(idempotencyKey, 'job')} whose key an unfinished job has` : '') +
  (unreadable > 0 ? `; passed over ${plural(unreadable, 'job')} that cannot be read` : '');

interface Props {
  jobs: readonly { id: string; name: string; status: JobStatus; partition?: string | undefined }[];
  iconsOnly?: boolean;
  onDone?(action: JobActionName): void;
}

function Named({ jobs }: Pick<Props, 'jobs'>) {
  return (
    <div class="chips">
      {jobs.slice(0, MOST_NAMED).map(({ id, name, partition }) => (
        <span key={id} class="chip">
          {name} {partition && `for ${partition}`} <span class="mono">{shortId(id)}</span>
        </span>
      ))}
      {jobs.length > MOST_NAMED && <span class="muted">and {jobs.length - MOST_NAMED} more</span>}
    </div>
  );
}

/** The actions that apply to any of these jobs. Only a harmless one, on one job, goes unconfirmed. */
export function JobActions({ jobs, iconsOnly, onDone }: Props) {
  return (
    <>
      {JOB_ACTIONS.map((action) => {
        const { verb, done, icon, danger, effect } = WORDING[action];
        const fit = jobs.filter(({ status }) => statusesFor(action).includes(status));
        const ids = fit.map(({ id }) => id);
        if (ids.length === 0) return null;
        const title = phrase(action, plural(ids.length, 'job'));
        async function apply() {
          const { changed, passedOver } = await write('jobs', { action, ids });
          onDone?.(action);
          const movedOn = ids.length - changed - passedOver.idempotencyKey - passedOver.unreadable;
          return `${done} ${plural(changed, 'job')}${passedOverText(passedOver)}${movedOn > 0 ? `; ${movedOn} had moved on` : ''}`;
        }
        const confirm = () =>
          openDialog(
            <FormDialog title={`${title}?`} confirm={title} danger={danger} submit={apply}>
              <Named jobs={fit} />
              <p>{effect}</p>
              <Dependants action={action} of={ids} />
            </FormDialog>,
          );
        return (
          <Action
            key={action}
            icon={icon}
            kind={danger ? 'danger' : undefined}
            label={iconsOnly ? verb : undefined}
            run={danger || ids.length > 1 ? confirm : apply}
          >
            {!iconsOnly && verb}
          </Action>
        );
      })}
    </>
  );
}
