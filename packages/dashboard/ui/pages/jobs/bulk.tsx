import { useEffect, useRef, useState } from 'preact/hooks';
import type { JobActionName } from '../../../src/vocabulary.js';
import { closeDialog, Dialog, DialogButtons, Pending } from '../../components/dialog.js';
import { Form } from '../../components/form.js';
import { toast } from '../../components/toasts.js';
import { type Data, write } from '../../lib/api.js';
import { counted, number, plural } from '../../lib/format.js';
import { useSnapshot } from '../../lib/use-read.js';
import { passedOverText, phrase, WORDING } from './actions.js';
import { Dependants } from './dependants.js';
import { describeField, type Filter } from './filter.js';

interface Props {
  action: JobActionName;
  filter: Filter;
  /** An error of the group that the filter selects. */
  example?: string | undefined;
}

function Selection({ filter, example }: Omit<Props, 'action'>) {
  const fields = Object.keys(filter) as (keyof Filter)[];
  return (
    <div class="chips">
      {fields.length === 0 && <span class="chip">Every job in every queue</span>}
      {fields.map((name) => (
        <span key={name} class="chip">
          {name === 'failure' && example ? `Errors like: ${example}` : describeField(filter, name)}
        </span>
      ))}
    </div>
  );
}

function Run({ action, filter, example, found }: Props & { found: Data<'count'> }) {
  const { count, complete, asOf } = found;
  const { done, danger, effect } = WORDING[action];
  const [changed, setChanged] = useState<number | undefined>(undefined);
  const closed = useRef(false);
  useEffect(
    () => () => {
      closed.current = true;
    },
    [],
  );

  async function submit() {
    let total = 0;
    const passedOver = { idempotencyKey: 0, unreadable: 0 };
    let from: string | undefined;
    setChanged(0);
    try {
      do {
        const round = await write('matchingJobs', {
          action,
          filter,
          asOf,
          from,
          most: complete ? count - total : undefined,
        });
        total += round.changed;
        passedOver.idempotencyKey += round.passedOver.idempotencyKey;
        passedOver.unreadable += round.passedOver.unreadable;
        from = round.next;
        setChanged(total);
      } while (from && !closed.current);
    } catch (error) {
      setChanged(undefined);
      toast(`${done} ${plural(total, 'job')} or more before an error`, true);
      throw error;
    }
    return `${done} ${plural(total, 'job')}${from ? ', then stopped' : ''}${passedOverText(passedOver)}`;
  }

  const jobs = counted(found, 'job');
  const none = complete && count === 0;
  const close = (
    <button type="button" onClick={closeDialog}>
      {none ? 'Close' : 'Stop'}
    </button>
  );
  return (
    <Form
      submit={submit}
      buttons={none || changed !== undefined ? close : <DialogButtons confirm={phrase(action, jobs)} danger={danger} />}
    >
      <Selection filter={filter} example={example} />
      {none ? (
        <p>No job that matches is in a state for this.</p>
      ) : (
        <p>
          This applies to <strong>{jobs}</strong>. {effect}
        </p>
      )}
      {!none && <Dependants action={action} of={filter} />}
      {changed !== undefined && (
        <div class="field" role="status">
          <progress aria-label="Progress" max={count} value={complete ? changed : undefined} />
          <small>
            {done} {number(changed)} of {jobs}. Keep this open until it ends.
          </small>
        </div>
      )}
    </Form>
  );
}

/** Counts the jobs that match, asks, and then shows the progress. */
export function BulkDialog(props: Props) {
  const { action, filter } = props;
  return (
    <Dialog title={phrase(action, 'all matching jobs')}>
      <Pending reading={useSnapshot('count', { action, filter })}>
        {(found) => <Run {...props} found={found} />}
      </Pending>
    </Dialog>
  );
}
