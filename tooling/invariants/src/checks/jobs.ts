/** The invariants about one job at a time. */
import { type Check, group, type History, type Run, type Story } from '../history.js';

const ENDINGS: readonly string[] = ['succeeded', 'failed', 'expired', 'cancelled'];

/** No acknowledged job vanishes or stays stuck, and none is made twice or after its enqueue was refused. */
export const nothingLost: Check = function* (history) {
  const erased = new Set(history.all('loss').flatMap((loss) => (loss.erased ? loss.id : [])));
  for (const job of [...history.jobs.values(), ...history.damaged.values()]) {
    const { id, final, enqueue } = job;
    if (!final && enqueue && job.times('deleteJob') === 0 && !erased.has(id))
      yield `${id} was acknowledged, and has vanished`;
    if (final && !ENDINGS.includes(final.status)) yield `${id} is stuck as ${final.status}`;
    if (final?.status === 'expired' && !final.hasDeadline) yield `${id} expired without a deadline`;
    if (final?.status === 'cancelled' && !final.parents?.length && !final.caller && job.times('cancelJob') === 0) {
      yield `${id} was cancelled by nobody`;
    }
  }
  const byRef = group(history.all('job'), (job) => job.ref);
  for (const [ref, jobs] of byRef) if (jobs.length > 1) yield `The enqueue of ${ref} made ${jobs.length} jobs`;
  for (const { ref, answer } of history.all('enqueue')) {
    if ((answer === 'refused' || answer === 'duplicate') && byRef.has(ref)) {
      yield `The enqueue of ${ref} answered "${answer}", yet made a job`;
    }
  }
};

/** One outcome is accepted for each run and one ending for each job, and none from a run that had lost its job. */
export const oneOutcome: Check = function* (history) {
  for (const [run, outcomes] of group(history.all('outcome'), (outcome) => outcome.run)) {
    if (outcomes.length > 1) yield `${outcomes.length} outcomes of run ${run} were accepted`;
  }
  for (const job of history.jobs.values()) {
    const { id, final, outcomes, actions } = job;
    const retries = job.times('retryJob');
    const endings = outcomes.filter(({ event }) => ENDINGS.includes(event)).map(({ event }) => event);
    if (endings.length > 1 + retries) yield `${id} ended ${endings.length} times: ${endings.join(', ')}`;
    if (!final) continue;

    const success = outcomes.find(({ event }) => event === 'succeeded');
    if (success && success.run !== final.result) yield `The success of ${id} in run ${success.run} was overwritten`;
    const done = (name: string) => actions.some(({ action, answer }) => action === name && answer === 'changed');
    if (done('deleteJob')) yield `${id} was deleted, and is still there`;
    if (done('cancelJob') && retries === 0 && final.status !== 'cancelled') {
      yield `${id} was cancelled, and then ${final.status}`;
    }
    if (final.status !== 'succeeded') continue;
    const winner = history.runs.get(final.result ?? '');
    if (winner?.id !== id || winner.end?.how !== 'returned') yield `${id} succeeded, but no run of it did`;
    else if (retries === 0 && !winner.debounce && job.runs.some((run) => run.attempt > winner.attempt)) {
      yield `${id} has the result of run ${winner.run}, which a later attempt had replaced`;
    }
  }
};

function hadCause(history: History, job: Story, last: Run, next: Run): boolean {
  const over = last.end !== undefined && last.end.at <= next.at;
  const how = over ? last.end?.how : undefined;
  if (how === 'yielded' || ((how === 'threw' || how === 'timedOut') && next.attempt > last.attempt)) return true;
  // A debounced job that is replaced while it waits for a retry begins its attempts again.
  if (how === 'threw' && next.edit !== last.edit) return true;
  if (job.actions.some(({ action, began }) => action === 'retryJob' && began <= next.at)) return true;
  return [last, next].some(({ node }) => history.faultsOf(node, last.at, next.at).length > 0);
}

/** A job runs again only if it asked to, failed, was retried by an operator, or met a fault. A stored step never does. */
export const repeatsNeedFaults: Check = function* (history) {
  for (const job of history.jobs.values()) {
    for (const [index, run] of job.runs.entries()) {
      const last = job.runs[index - 1];
      if (last && !hadCause(history, job, last, run)) yield `${job.id} ran again, as ${run.run}, without a cause`;
      if (run.attempt > run.maxAttempts) yield `${job.id} had attempt ${run.attempt} of ${run.maxAttempts}`;
    }
  }
  const runOf = (step: { run: string }) => history.runs.get(step.run)!;
  const kept = history.all('step').filter((step) => history.jobs.has(runOf(step).id));
  for (const [name, steps] of group(kept, (step) => `${step.name} of ${runOf(step).id}`)) {
    const storedAt = Math.min(...steps.filter((step) => step.stored).map((step) => step.at));
    const again = steps.find((step) => !step.stored && runOf(step).at > storedAt && step.at <= runOf(step).heldUntil);
    if (again) yield `The step ${name} was stored, and done again by run ${again.run}`;
  }
};

/** No job starts before its delay is over, unless an operator said so. */
export const notEarly: Check = function* (history) {
  for (const { id, enqueue, runs, actions } of history.jobs.values()) {
    if (!enqueue?.delay || !runs[0] || actions.length > 0) continue;
    const early = enqueue.began + enqueue.delay - runs[0].at;
    if (early > history.clockError && !history.clockStepped(enqueue.began, runs[0].at))
      yield `${id} started ${early} ms early`;
  }
};

/** Every failure reaches `onDeadLetter`, and nothing else does. */
export const deadLettersDelivered: Check = function* (history) {
  for (const job of history.jobs.values()) {
    const { id, final, outcomes, deadLetters } = job;
    if (!final) continue;
    const announced = outcomes.filter(({ event }) => event === 'failed').length;
    const failures = Math.max(announced, Number(final.status === 'failed'));
    if (deadLetters < failures) yield `${id} failed ${failures} times, and its handler heard of ${deadLetters}`;
    if (deadLetters > 0 && failures + job.times('retryJob') === 0) yield `${id} is a dead letter that never failed`;
  }
};
