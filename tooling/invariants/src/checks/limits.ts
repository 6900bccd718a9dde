/** The invariants about what may run together. */
import { type Check, group, type History, type Run } from '../history.js';

/** The first run that began while `limit` others held their jobs. */
export function firstOverLimit(runs: readonly Run[], limit: number): { run: Run; beside: string } | undefined {
  let running: Run[] = [];
  for (const run of runs) {
    if (run.heldUntil < run.at) continue;
    running = running.filter((other) => other.heldUntil > run.at);
    if (running.length >= limit) return { run, beside: running.map((other) => other.run).join(', ') };
    running.push(run);
  }
  return undefined;
}

function usesOf({ runs }: History) {
  const uses = [...runs.values()].flatMap((run) => run.limits?.map((limit) => ({ ...limit, run })) ?? []);
  return group(uses, ({ resource, per }) => `${resource} ${per}`).values();
}

/** No limit on concurrency or rate is exceeded by runs that hold their jobs. */
export const limitsHold: Check = function* (history) {
  for (const uses of usesOf(history)) {
    const { resource, limit, per } = uses[0]!;
    const runs = uses.map(({ run }) => run).filter((run) => run.heldUntil >= run.at);
    if (per === undefined) {
      const over = firstOverLimit(runs, limit);
      if (over) yield `${resource} allows ${limit} at once, but run ${over.run.run} began beside ${over.beside}`;
    } else {
      const over = runs.find(
        (run, index) =>
          index >= limit &&
          run.at - runs[index - limit]!.at < per - history.clockError &&
          !history.clockStepped(run.at - per, run.at),
      );
      if (over) yield `${resource} allows ${limit} in ${per} ms, but run ${over.run} was one more`;
    }
  }
};

/** Once the work is done, no permit is held and no record of unfinished business is left. */
export const nothingLeaks: Check = (history) =>
  history.all('leftover').map(({ kind, key, value }) => `A ${kind} record was left: ${key} = ${value.slice(0, 300)}`);
