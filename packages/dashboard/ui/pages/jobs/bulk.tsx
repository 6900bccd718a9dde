import { useEffect, useRef, useState } from 'preact/hooks';
import type { JobActionName } from '../../../src/vocabulary.js';
import { closeDialog, Dialog, DialogButtons } from '../../components/dialog.js';
import { Form } from '../../components/form.js';
import { Loaded } from '../../components/layout.js';
import { toast } from '../../components/toasts.js';
import { type Data, type ReadArgs, read, write } from '../../lib/api.js';
import { number, plural } from '../../lib/format.js';
import type { Reading } from '../../lib/use-read.js';
import { passedOverText, phrase, WORDING } from './actions.js';

export type Filter = ReadArgs<'jobs'>['filter'];

interface Props {
  action: JobActionName;
  filter: Filter;
}

function Run({ action, filter, counted: { count, complete, asOf } }: Props & { counted: Data<'count'> }) {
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
    let from: { cursor: string; likeFound: boolean } | undefined;
    setChanged(0);
    try {
      do {
        const round = await write('matchingJobs', { action, filter, asOf, from });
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

  const jobs = `${complete ? '' : 'at least '}${plural(count, 'job')}`;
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
      {none ? (
        <p>No job that matches is in a state for this.</p>
      ) : (
        <p>
          This applies to <strong>{jobs}</strong>. {effect}
        </p>
      )}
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
export function BulkDialog({ action, filter }: Props) {
  const [reading, setReading] = useState<Reading<Data<'count'>>>({});
  useEffect(() => {
    read('count', { action, filter }).then(
      (data) => setReading({ data }),
      (error) => setReading({ error }),
    );
  }, [action, filter]);
  return (
    <Dialog title={phrase(action, 'all matching jobs')}>
      <Loaded reading={reading}>{(counted) => <Run action={action} filter={filter} counted={counted} />}</Loaded>
      {!reading.data && (
        <div class="row end">
          <button type="button" onClick={closeDialog}>
            Close
          </button>
        </div>
      )}
    </Dialog>
  );
}
