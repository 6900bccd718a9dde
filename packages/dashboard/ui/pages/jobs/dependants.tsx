import type { JobActionName } from '../../../src/vocabulary.js';
import { Notice } from '../../components/layout.js';
import type { ReadArgs } from '../../lib/api.js';
import { counted } from '../../lib/format.js';
import { useSnapshot } from '../../lib/use-read.js';

type Target = ReadArgs<'dependants'>['of'];

/** More ids would not fit in the address of a read. */
const MOST_IDS = 100;

function Count({ of }: { of: Target }) {
  const isCut = Array.isArray(of) && of.length > MOST_IDS;
  const { data: found, error } = useSnapshot('dependants', { of: isCut ? of.slice(0, MOST_IDS) : of });
  const data = found && { ...found, complete: found.complete && !isCut };
  if (data?.count) return <Notice tone="warn" title={`This also cancels ${counted(data, 'waiting dependant')}`} />;
  return data?.complete ? null : (
    <p class="muted">
      {data || error ? 'Any job that waits for these is cancelled too.' : 'Looking for jobs that wait for these…'}
    </p>
  );
}

/** Warns of the other jobs that an action would cancel. */
export const Dependants = ({ action, of }: { action: JobActionName; of: Target }) =>
  action === 'cancelJob' || action === 'deleteJob' ? <Count of={of} /> : null;
