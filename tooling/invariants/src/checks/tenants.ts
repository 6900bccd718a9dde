/** The invariants about what holds a tenant or a line back. */
import { type Check, group } from '../history.js';

/** A node that has paused or held a tenant starts none of its jobs for as long. The others follow a moment later. */
export const holdsHold: Check = function* (history) {
  const admissions = group(history.all('admission'), ({ node }) => node);
  for (const { node, tenant, from, to } of history.all('hold')) {
    if (history.all('fault').some((fault) => !fault.node && fault.from <= to && fault.to >= from - (to - from)))
      continue;
    // A handler enters its hold as it throws, and other jobs may start before the error has reached the engine.
    const isWithin = (at: number) => at > from + history.clockError / 10 && at < to - history.clockError;
    const early = admissions
      .get(node)
      ?.find(({ id, at }) => isWithin(at) && history.jobs.get(id)?.runs[0]?.tenant === tenant);
    if (early) yield `${node} started ${early.id} while it held ${tenant}`;
  }
};

/** A line waits for the handler of a cancelled job, and behind a failed job that holds it until an operator acts. */
export const linesWait: Check = function* (history) {
  for (const [line, runs] of group(history.runs.values(), (run) => run.line)) {
    for (const [index, run] of runs.slice(0, -1).entries()) {
      const next = runs[index + 1]!;
      const job = history.jobs.get(run.id);
      const faults = [run, next].flatMap(({ node }) => history.faultsOf(node, run.at, next.at));
      if (!job || faults.length > 0 || next.heldUntil < next.at) continue;
      if (run.heldUntil < next.at && next.at < run.returnedAt) {
        yield `In line ${line}, run ${next.run} began before the handler of ${run.run} had returned`;
      }
      const failed = run.holdsLine && job.outcomes.some((each) => each.event === 'failed' && each.run === run.run);
      if (failed && !job.actions.some(({ began }) => began <= next.at)) {
        yield `In line ${line}, run ${next.run} began although ${run.id} had failed`;
      }
    }
  }
};
