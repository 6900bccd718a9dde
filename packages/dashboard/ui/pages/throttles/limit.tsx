import { FormDialog } from '../../components/dialog.js';
import { durationIn, Field, numberIn, type Values } from '../../components/form.js';
import { type Data, write } from '../../lib/api.js';
import { duration, exactDuration, number } from '../../lib/format.js';

export type Throttle = Data<'throttles'>[number];
type Limit = Omit<Data<'tenants'>['tenants'][number]['limits'][number], 'resource'>;

/** Such as `2 at once and 100 per 1m`. */
export const describeLimit = ({ maxConcurrent, rate }: Limit) =>
  [maxConcurrent && `${number(maxConcurrent)} at once`, rate && `${number(rate.limit)} per ${duration(rate.per)}`]
    .filter(Boolean)
    .join(' and ');

/** The limit that some throttles make together. */
export const limitOf = (throttles: readonly Throttle[]): Limit =>
  Object.assign({}, ...throttles.map(({ limit, per }) => (per ? { rate: { limit, per } } : { maxConcurrent: limit })));

interface Props {
  target: { resource: string; partition?: string; perPartition?: boolean };
  current: Limit | undefined;
}

export function LimitDialog({ target, current }: Props) {
  const { resource, partition, perPartition } = target;
  const subject = `${resource}${partition ? ` for ${partition}` : perPartition ? ' for each partition' : ''}`;
  async function submit(values: Values) {
    const [limit, per] = [numberIn(values, 'limit'), durationIn(values, 'per')];
    if ((limit === null) !== (per === null)) throw new Error(`"${per ? 'limit' : 'per'}" is needed for a rate`);
    const rate = limit !== null && per !== null ? { limit, per } : undefined;
    await write('limit', { ...target, maxConcurrent: numberIn(values, 'maxConcurrent') ?? undefined, rate });
    return `Saved the limit of ${subject}`;
  }
  return (
    <FormDialog title={`Limit ${subject}`} confirm="Save" submit={submit}>
      <p>
        Every node follows it at once, for jobs that are already waiting too. No running job is stopped. A blank goes
        back to {partition ? 'the limit that other tenants have' : 'the limit in the code'}.
      </p>
      <div class="fields">
        <Field label="At once" name="maxConcurrent" defaultValue={current?.maxConcurrent} />
        <Field label="Rate" name="limit" defaultValue={current?.rate?.limit} hint="How many in each period" />
        <Field
          label="Period"
          name="per"
          defaultValue={current?.rate && exactDuration(current.rate.per)}
          hint="Such as 1s or 1m"
        />
      </div>
    </FormDialog>
  );
}
