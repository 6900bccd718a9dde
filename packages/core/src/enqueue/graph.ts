import { ConfigurationError } from '../errors.js';
import { truncate } from '../support/abridge.js';
import { keyOf } from './keys.js';
import type { NewJob } from './new-job.js';

/** A job of a graph, with its neighbours as positions in the sorted list. */
export interface GraphNode {
  readonly key: string;
  readonly job: NewJob;
  readonly parents: number[];
  readonly children: number[];
}

const quote = (key: string) => JSON.stringify(truncate(key, 200));

function cycleError(path: readonly string[], key: string): Error {
  const cycle = path.slice(path.indexOf(key)).map(quote);
  const shown = cycle.length > 10 ? [...cycle.slice(0, 10), '…'] : cycle;
  return new ConfigurationError(`enqueueGraph: there is a cycle: ${[...shown, quote(key)].join(' after ')}`);
}

/** Keeps the order in which jobs are written, but brings parents forward. Refuses an unknown key or a cycle. */
export function sortGraph(keys: readonly string[], jobs: readonly NewJob[]): GraphNode[] {
  const nodes = new Map<string, GraphNode>(
    keys.map((key, index) => [key, { key, job: jobs[index]!, parents: [], children: [] }]),
  );
  const sorted: GraphNode[] = [];
  const positions = new Map<string, number>();
  const entered = new Set<string>();
  // A stack of our own, since a chain may be far deeper than the call stack.
  const path: string[] = [];
  const enter = (key: string) => {
    if (entered.has(key)) throw cycleError(path, key);
    entered.add(key);
    path.push(key);
  };

  for (const first of keys) {
    if (!positions.has(first)) enter(first);
    while (path.length > 0) {
      const node = nodes.get(path.at(-1)!)!;
      const parent = node.job.options.after?.[node.parents.length];
      if (parent === undefined) {
        for (const position of new Set(node.parents)) sorted[position]!.children.push(sorted.length);
        positions.set(path.pop()!, sorted.push(node) - 1);
      } else if (positions.has(parent)) node.parents.push(positions.get(parent)!);
      else if (nodes.has(parent)) enter(parent);
      else {
        const problem = `${quote(node.key)} is after ${quote(parent)}, which is not in the graph`;
        throw new ConfigurationError(`enqueueGraph: ${problem}`);
      }
    }
  }
  return sorted;
}

/** A key for the whole graph is each job's key, and two jobs of one name would silently become one. */
export function checkSharedKey(nodes: readonly GraphNode[], options: unknown): void {
  const shared = (options as { idempotencyKey?: unknown } | undefined)?.idempotencyKey;
  if (shared === undefined) return;
  const holders = new Map<string | undefined, string>();
  for (const { key, job } of nodes.filter((node) => node.job.options.idempotencyKey === shared)) {
    const other = holders.get(keyOf(job));
    if (other !== undefined) {
      const problem = `${quote(other)} and ${quote(key)} are the same job, so each needs its own "idempotencyKey"`;
      throw new ConfigurationError(`enqueueGraph: ${problem}`);
    }
    holders.set(keyOf(job), key);
  }
}
