/** The invariants about what may run together. */
import { type Check, group, type History, type Run } from '../history.js';

const total = (runs: readonly Run[], costOf: (run: Run) => number) => runs.reduce((sum, run) => sum + costOf(run), 0);

/** The first run that began while others that held their jobs left too little of `limit`. */
export function firstOverLimit(
  runs: readonly Run[],
  limit: number,
  costOf: (run: Run) => number = () => 1,
): { run: Run; beside: string } | undefined {
  let running: Run[] = [];
  for (const run of runs) {
    if (run.heldUntil < run.at) continue;
    running = running.filter((other) => other.heldUntil > run.at);
    if (total([...running, run], costOf) > limit) return { run, beside: running.map((other) => other.run).join(', ') };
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
    const costs = new Map(uses.map(({ run, cost = 1 }) => [run, cost]));
    const costOf = (run: Run) => costs.get(run)!;
    if (per === undefined) {
      const over = firstOverLimit(runs, limit, costOf);
      if (over) yield `${resource} allows ${limit} at once, but run ${over.run.run} began beside ${over.beside}`;
    } else {
      const over = runs.find((run, index) => {
        const latest = runs.slice(Math.max(0, index - limit), index + 1);
        const inWindow = latest.filter(({ at }) => run.at - at < per - history.clockError);
        return total(inWindow, costOf) > limit && !history.clockStepped(run.at - per, run.at);
      });
      if (over) yield `${resource} allows ${limit} in ${per} ms, but run ${over.run} was one more`;
    }
  }
};

/** Once the work is done, no permit is held and no record of unfinished business is left. */
export const nothingLeaks: Check = (history) =>
  history.all('leftover').map(({ kind, key, value }) => `A ${kind} record was left: ${key} = ${value.slice(0, 300)}`);
