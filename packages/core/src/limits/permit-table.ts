import { CLOCK_TOLERANCE } from '../support/clock.js';
import { sumOf } from '../support/lists.js';
import { delayed, type Return } from './pool.js';

/** What one node holds and wants of a shared pool. */
export interface Holding {
  /** Permits that no other node may have. The node keeps them until it returns them or dies. */
  readonly held: number;
  /** How many it would like to hold. */
  readonly want: number;
  /** The time at which it began to wait. The oldest ticket is served first. */
  readonly ticket: number;
  /** The limit as this node knows it. */
  readonly limit: number;
  /** When the node last wrote this. */
  readonly at: number;
}

/** The stored record of one shared pool. Free permits are computed from it, so there is no counter that could drift. */
export interface PermitTable {
  /** The window of a rate limit in milliseconds, or 0 for a concurrency limit. */
  readonly per: number;
  /** Each node's holding, by its id. */
  readonly accounts: Readonly<Record<string, Holding>>;
  /** Under a rate limit, when the permits of started jobs become free again, and how many, earliest first. */
  readonly spent: readonly Return[];
}

/** What a node reports and asks for when it syncs a pool. */
export interface PermitRequest extends Pick<Holding, 'want' | 'ticket' | 'limit'> {
  readonly node: string;
  readonly per: number;
  /** Permits that it cannot give up yet. */
  readonly used: number;
  /** When the permits of the jobs that it has started since its last sync become free again. */
  readonly returns: readonly Return[];
}

/** The answer to a request, with the table that records it. */
export interface Grant {
  readonly table: PermitTable;
  /** How many permits the node may have in use. This is less than `held` when another node is due to get some. */
  readonly granted: number;
  readonly held: number;
  /** When asking for more could succeed. */
  readonly retryAt: number;
  /** Whether it is waiting for permits that other nodes hold, which may be returned before `retryAt`. */
  readonly queued: boolean;
  /** Whether permits came free that another node is waiting for. */
  readonly freedForOthers: boolean;
}

/** A waiting node asks again this often, in case a notification is lost. */
const RETRY_INTERVAL = 1000;
/** A request that is not repeated within this time is dropped from the queue. */
export const REQUEST_TTL = 3 * RETRY_INTERVAL;
/** No more nodes than this queue for one pool, since all of them ask again whenever a permit comes free. */
export const LONGEST_QUEUE = 4;
/** Under a high limit, starts that lie close together share an entry, at the cost of under 1% of the rate. */
const MAX_ENTRIES = 200;

/** How many permits some returns have. */
export const totalOf = (returns: readonly Return[]): number => sumOf(returns, ([, count]) => count);

function addSpent(
  spent: PermitTable['spent'],
  more: PermitTable['spent'],
  now: number,
  step = 1,
): PermitTable['spent'] {
  const counts = new Map<number, number>();
  for (const [time, count] of [...spent, ...more]) {
    const returnsAt = Math.ceil(time / step) * step;
    if (time > now) counts.set(returnsAt, (counts.get(returnsAt) ?? 0) + count);
  }
  return [...counts].sort((a, b) => a[0] - b[0]);
}

/**
 * Removes dead nodes, expired requests and permits whose window has passed. A dead node's permits count as spent for
 * one more window, because it may have started a job with each of them.
 */
export function prune(
  table: PermitTable,
  now: number,
  isAlive: (node: string, holding: Holding) => boolean,
): PermitTable {
  const holdings = Object.entries(table.accounts).filter(([, { held, at }]) => held > 0 || now - at < REQUEST_TTL);
  const lost = sumOf(holdings, ([node, holding]) => (isAlive(node, holding) ? 0 : holding.held));
  return {
    per: table.per,
    accounts: Object.fromEntries(holdings.filter(([node, holding]) => isAlive(node, holding))),
    spent: addSpent(table.spent, lost > 0 ? [[now + table.per, lost]] : [], now),
  };
}

/** Moves every time in a table, which is how it passes between the store's time and a node's steady time. */
export function shifted(table: PermitTable, by: number): PermitTable {
  if (by === 0) return table;
  const accounts = Object.entries(table.accounts).map(
    ([node, each]) => [node, { ...each, at: each.at + by, ticket: each.ticket + by }] as const,
  );
  const spent = table.spent.map(([time, count]) => [time + by, count] as const);
  return { per: table.per, accounts: Object.fromEntries(accounts), spent };
}

/** A table that was written before the store's clock stepped back is taken to have been written now. */
export function rewound(table: PermitTable, now: number): PermitTable {
  const isAhead = (time: number) => time > now + CLOCK_TOLERANCE;
  const accounts = Object.entries(table.accounts).map(([node, each]) => {
    const at = Math.floor(now);
    return [node, isAhead(each.at) ? { ...each, at, ticket: Math.min(each.ticket, at) } : each] as const;
  });
  // Rounding to a shared entry can put a time that much past the end of the window.
  const window = table.per + table.per / MAX_ENTRIES;
  const spent = table.spent.map(
    ([time, count]) => [isAhead(time - window) ? Math.ceil(now + table.per) : time, count] as const,
  );
  return { per: table.per, accounts: Object.fromEntries(accounts), spent: spent.sort((a, b) => a[0] - b[0]) };
}

/** Whether the table can be deleted. */
export const isEmpty = ({ accounts, spent }: PermitTable): boolean => spent.length + Object.keys(accounts).length === 0;

/** Serves a request. Nodes with older tickets come first, and all pools use one order, so no two nodes deadlock. */
export function grant(table: PermitTable, request: PermitRequest, now: number): Grant {
  const { node, per, used, ticket } = request;
  const { [node]: before, ...rest } = table.accounts;
  const others = Object.entries(rest).map(([id, each]) => ({
    ...each,
    id,
    want: now - each.at < REQUEST_TTL ? each.want : 0,
  }));
  const limit = Math.min(request.limit, ...(per === table.per ? others.map((other) => other.limit) : []));
  const step = limit > MAX_ENTRIES ? Math.ceil(per / MAX_ENTRIES) : 1;
  const spent = addSpent(delayed(table.spent, per - table.per), request.returns, now, step || 1);

  const capacity = limit - totalOf(spent);
  const older = others.filter((other) => other.ticket < ticket || (other.ticket === ticket && other.id < node));
  const wantedByOlder = sumOf(older, (other) => other.want);
  const heldByOthers = sumOf(others, (other) => other.held);
  const granted = Math.max(0, Math.min(request.want, capacity - Math.max(wantedByOlder, heldByOthers)));
  const held = Math.max(used, granted);
  // While a rate is spent there is nothing to queue for, and a place in the queue would cost a write.
  const isFull = others.filter((other) => other.want > other.held).length >= LONGEST_QUEUE;
  const mayQueue = capacity > 0 && (!isFull || held > 0 || before !== undefined);
  const want = mayQueue ? request.want : 0;
  const holding = { held, want, ticket, limit: request.limit, at: Math.floor(now) };

  const nextReturn = spent[0]?.[0] ?? Infinity;
  const soon = now + Math.min(RETRY_INTERVAL, per || Infinity);
  // Other nodes may have been refused because of what this node held, what it wanted, or its older ticket.
  const gaveUp =
    before !== undefined &&
    (held < before.held || want < Math.min(before.want, limit) || (ticket > before.ticket && before.want > held));
  return {
    table: { per, spent, accounts: held + want > 0 ? { ...rest, [node]: holding } : rest },
    granted,
    held,
    retryAt: granted >= request.want ? 0 : capacity > 0 ? Math.min(nextReturn, soon) : nextReturn,
    queued: want > granted,
    freedForOthers: gaveUp && others.some((other) => other.want > other.held),
  };
}
