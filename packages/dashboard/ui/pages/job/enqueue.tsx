import type { ComponentChildren } from 'preact';
import { useState } from 'preact/hooks';
import { Dialog, DialogButtons, Pending } from '../../components/dialog.js';
import { Field, Form, Tick, type Values } from '../../components/form.js';
import { now, write } from '../../lib/api.js';
import { dateTime, plural, randomId } from '../../lib/format.js';
import { go } from '../../lib/router.js';
import { useSnapshot } from '../../lib/use-read.js';
import type { Job } from './history.js';

export const NOTATION =
  'JSON, or blank for none. A date is { "$date": "2030-01-31T09:00:00Z" }, a bigint { "$bigint": "12" }.';

interface Props {
  enqueue(values: Values, request: string): Promise<{ id: string; duplicate: boolean }>;
  children: ComponentChildren;
}

/** A form that makes one job however often it is sent, and then goes to that job. */
export function EnqueueForm({ enqueue, children }: Props) {
  const [request] = useState(randomId);
  async function submit(values: Values) {
    const { id, duplicate } = await enqueue(values, request);
    go('job', { id });
    return duplicate ? 'Your earlier press had already made this job' : 'Enqueued a new job';
  }
  return (
    <Form buttons={<DialogButtons confirm="Enqueue" />} submit={submit}>
      {children}
    </Form>
  );
}

function InputEditor({ text }: { text: string | undefined }) {
  if (text === undefined) return <p>The input is too large to edit here, so it is used as it is.</p>;
  const hint = `${NOTATION} A mask such as •••1••• keeps the stored value.`;
  return <Field label="Input" name="input" rows={12} defaultValue={text} hint={hint} />;
}

export function EnqueueAgainDialog({ job }: { job: Job }) {
  const { id, name, partition, parentCount, runAt } = job;
  const enqueue = (values: Values, request: string) =>
    write('enqueueAgain', {
      id,
      request,
      input: values.changed('input') ? values('input') : undefined,
      partition: values('partition') || undefined,
      keepParents: Boolean(values('keepParents')),
      keepTime: Boolean(values('keepTime')),
    });
  return (
    <Dialog title={`Enqueue ${name} again`}>
      <Pending reading={useSnapshot('draft', { id })}>
        {({ text }) => (
          <EnqueueForm enqueue={enqueue}>
            <p>
              This makes a new job with the same queue, priority and tags, and without the unique key or deadline. The
              original stays as it is.
            </p>
            <InputEditor text={text} />
            {partition && (
              <Field
                label="Partition"
                name="partition"
                hint={`A blank keeps ${partition}, or follows the field that held it if you edit that.`}
              />
            )}
            {parentCount > 0 && (
              <Tick name="keepParents" ticked={job.status !== 'cancelled'}>
                Wait for the original’s {plural(parentCount, 'parent')}
              </Tick>
            )}
            {!job.suspended && Date.parse(runAt) > now() && (
              <Tick name="keepTime" ticked={job.attempts === 0}>
                Start no sooner than the original, {dateTime(runAt)}
              </Tick>
            )}
          </EnqueueForm>
        )}
      </Pending>
    </Dialog>
  );
}
