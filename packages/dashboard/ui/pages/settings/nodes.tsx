import { useRef } from 'preact/hooks';
import { RETAINED } from '../../../src/vocabulary.js';
import { useCanWrite } from '../../components/action.js';
import { FormDialog, openDialog } from '../../components/dialog.js';
import { durationIn, editedIn, Field, Form, numberIn, type Values } from '../../components/form.js';
import { Notice } from '../../components/layout.js';
import { type Data, read, write } from '../../lib/api.js';
import { counted, exactDuration } from '../../lib/format.js';
import { useRead } from '../../lib/use-read.js';

type Kind = (typeof RETAINED)[number];

/** Each kind's label, and what one of its jobs is called. */
const KINDS: Record<Kind, [string, string]> = {
  succeeded: ['Succeeded', 'succeeded job'],
  failed: ['Failed, not retryable', 'non-retryable failed job'],
  deadLetter: ['Out of attempts', 'out-of-attempts job'],
  expired: ['Expired', 'expired job'],
  cancelled: ['Cancelled', 'cancelled job'],
};

const shown = (ms: number | undefined) => (ms === undefined ? '' : exactDuration(ms));

/** Nodes may differ, so each of their values is named once. */
function inForce(values: readonly (string | number | undefined)[]): string {
  const distinct = [...new Set(values)].filter((value) => value !== undefined && value !== '');
  return distinct.length > 0 ? `In force: ${distinct.join(' or ')}` : 'No live worker says what is in force';
}

function PurgeDialog({ losses, save }: { losses: Data<'purgeable'>; save(): Promise<string> }) {
  return (
    <FormDialog title="Delete history?" confirm="Save and delete" danger submit={save}>
      {losses.map((loss) => (
        <Notice
          key={loss.kind}
          tone="warn"
          title={`This deletes ${counted(loss, KINDS[loss.kind][1])} that ended more than ${shown(loss.period)} ago`}
        />
      ))}
      <p>They go at once and for good, with their logs and results.</p>
    </FormDialog>
  );
}

export function NodeSettings({ settings: { workers, pollingInterval, retention } }: { settings: Data<'settings'> }) {
  const readOnly = !useCanWrite();
  const nodes = (useRead('nodes', {}).data ?? []).filter((node) => !node.silent && node.queues.length > 0);
  const periodsInCode = (kind: Kind) => nodes.map((node) => node.retention[kind]);
  const fields = useRef<HTMLFieldSetElement>(null);

  /** What new periods would delete. A field that is cleared goes back to the shortest period in the code. */
  async function lossesBy(periods: Partial<Record<Kind, string | null>>) {
    const finite = (Object.keys(periods) as Kind[]).flatMap((kind) => {
      const shortest = Math.min(...periodsInCode(kind).filter(Boolean));
      const period = periods[kind] ?? (shortest < Infinity ? shown(shortest) : '0');
      return Number.parseFloat(period) > 0 ? [[kind, period]] : [];
    });
    const found = finite.length > 0 ? await read('purgeable', { retention: Object.fromEntries(finite) }) : [];
    return found.filter(({ count, complete }) => count > 0 || !complete);
  }

  async function submit(values: Values) {
    const periods = editedIn(values, RETAINED, durationIn);
    const change = {
      ...editedIn(values, ['workers'], numberIn),
      ...editedIn(values, ['pollingInterval'], durationIn),
      ...(Object.keys(periods).length > 0 && { retention: periods }),
    };
    if (Object.keys(change).length === 0) return 'Nothing was changed';
    async function save() {
      await write('settings', { change });
      // The fields follow the stored values again.
      fields.current?.form?.reset();
      return 'Saved the settings';
    }
    const losses = await lossesBy(periods);
    return losses.length > 0 ? openDialog(<PurgeDialog losses={losses} save={save} />) : save();
  }

  const shared = { readOnly, placeholder: 'As in code' };
  const saveButton = (
    <button type="submit" class="primary">
      Save
    </button>
  );
  return (
    <Form submit={submit} buttons={!readOnly && saveButton}>
      <div class="fields">
        <Field
          {...shared}
          label="Workers"
          name="workers"
          defaultValue={workers}
          hint={`Jobs at once, on each node that runs any. ${inForce(workers === undefined ? nodes.map((node) => node.workers) : [workers])}`}
        />
        <Field
          {...shared}
          label="Polling interval"
          name="pollingInterval"
          defaultValue={shown(pollingInterval)}
          hint={`A safety net behind wake-ups. ${inForce(pollingInterval ? [shown(pollingInterval)] : nodes.map((node) => shown(node.pollingInterval)))}`}
        />
      </div>
      <fieldset ref={fields} class="fields">
        <legend>How long finished jobs are kept, such as 12h or 30d. 0 keeps them for ever.</legend>
        {RETAINED.map((kind) => {
          const set = retention?.[kind];
          const periods = set === undefined ? periodsInCode(kind) : [set];
          const hint = inForce(periods.map((period) => (period ? shown(period) : 'for ever')));
          return (
            <Field {...shared} key={kind} label={KINDS[kind][0]} name={kind} defaultValue={shown(set)} hint={hint} />
          );
        })}
      </fieldset>
    </Form>
  );
}
