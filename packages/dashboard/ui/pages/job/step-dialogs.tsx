import { useState } from 'preact/hooks';
import { FormDialog } from '../../components/dialog.js';
import { Field, type Values } from '../../components/form.js';
import { type Data, write } from '../../lib/api.js';
import { randomId, shortId } from '../../lib/format.js';
import { NOTATION } from './enqueue.js';

export type Step = Data<'steps'>['steps'][number];

interface Props {
  job: { id: string; name: string };
  step: Step;
}

export function SignalDialog({ job: { id, name }, step: { position, signal } }: Props) {
  const [request] = useState(randomId);
  async function submit(values: Values) {
    await write('sendSignal', { id, position, request, data: values('data') });
    return `Sent the signal ${signal!.name}`;
  }
  return (
    <FormDialog title={`Send ${signal!.name} to ${name} ${shortId(id)}`} confirm="Send signal" submit={submit}>
      <p>
        It goes to the first job that waits for this signal with the key <span class="mono">{signal!.key}</span>. The
        dashboard cannot check the data against the signal’s schema.
      </p>
      <Field label="Data" name="data" rows={6} hint={NOTATION} />
    </FormDialog>
  );
}

export function RetryFromDialog({ job: { id, name }, step }: Props) {
  const submit = () => write('retryFromStep', { id, position: step.position }).then(() => `Retried from ${step.name}`);
  return (
    <FormDialog
      title={`Retry ${name} ${shortId(id)} from ${step.name}?`}
      confirm="Retry from this step"
      danger
      submit={submit}
    >
      <p>
        The first step of this name and all that began after it run again, with whatever they send or charge. Their
        stored results are discarded. Earlier steps keep theirs.
      </p>
    </FormDialog>
  );
}
