import { deadLettersDelivered, notEarly, nothingLost, oneOutcome, repeatsNeedFaults } from './checks/jobs.js';
import { limitsHold, nothingLeaks } from './checks/limits.js';
import { batchesHold, debounceHolds } from './checks/merging.js';
import { keysHold, onePerOccurrence, orderHolds, parentsFirst } from './checks/sequence.js';
import { holdsHold, linesWait } from './checks/tenants.js';
import { signalsOnceInOrder, waitsReplay } from './checks/waits.js';
import { History, type Tolerances } from './history.js';
import type { Entry } from './ledger.js';

const CHECKS = {
  nothingLost,
  oneOutcome,
  repeatsNeedFaults,
  notEarly,
  limitsHold,
  nothingLeaks,
  orderHolds,
  linesWait,
  holdsHold,
  keysHold,
  debounceHolds,
  batchesHold,
  onePerOccurrence,
  parentsFirst,
  deadLettersDelivered,
  waitsReplay,
  signalsOnceInOrder,
};

/** One way in which a history breaks an invariant. */
export interface Violation {
  readonly invariant: keyof typeof CHECKS;
  readonly message: string;
}

/** Checks the ledger of a run that has drained against every invariant. */
export function check(entries: Iterable<Entry>, tolerances?: Tolerances): Violation[] {
  const history = new History(entries, tolerances);
  return (Object.keys(CHECKS) as Violation['invariant'][]).flatMap((invariant) =>
    Array.from(CHECKS[invariant](history), (message) => ({ invariant, message })),
  );
}
