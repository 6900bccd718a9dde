/** One node's line in a ledger. */
export interface Account {
  /** Permits that no other node may have. They stand for as long as the node lives. */
  readonly held: number;
  /** How many it would like to hold. */
  readonly want: number;
  /** Since when it has been waiting for its turn. */
  readonly ticket: number;
  /** The limit as this node knows it. */
  readonly limit: number;
  readonly at: number;
}

/** Who holds and who wants the permits of one shared pool. There is no counter that could drift. */
export interface Ledger {
  readonly per: number;
  readonly accounts: Readonly<Record<string, Account>>;
  /** Under a rate: when started permits return, and how many, in order. */
  readonly spent: readonly (readonly [returnsAt: number, count: number])[];
}

/** What a node brings to a ledger. */
export interface Request extends Pick<Account, 'want' | 'ticket' | 'limit'> {
  readonly node: string;
  readonly per: number;
  /** Permits that it cannot give up yet. */
  readonly used: number;
  /** When the permits that it has started since its last visit return. */
  readonly returns: readonly number[];
}

export interface Grant {
  readonly ledger: Ledger;
  /** How many permits the node may have in use. Fewer than it holds, when it is another's turn. */
  readonly granted: number;
  readonly held: number;
  /** When asking for more could succeed. */
  readonly retryAt: number;
  /** Whether it waits for permits that other nodes have, which may come sooner. */
  readonly queued: boolean;
  /** Whether permits came free that another node is waiting for. */
  readonly handedOver: boolean;
}

/** A waiting node asks again this often, in case a notification is lost. */
const RETRY_INTERVAL = 1000;
/** A node that has stopped asking loses its place. */
export const WANT_LASTS = 3 * RETRY_INTERVAL;
/** Under a high limit, starts that lie close together share an entry, at the cost of under 1% of the rate. */
const MOST_ENTRIES = 200;

const sum = (numbers: readonly number[]) => numbers.reduce((total, each) => total + each, 0);

function addSpent(spent: Ledger['spent'], more: Ledger['spent'], now: number, step = 1): Ledger['spent'] {
  const counts = new Map<number, number>();
  for (const [time, count] of [...spent, ...more]) {
    const returnsAt = Math.ceil(time / step) * step;
    if (time > now) counts.set(returnsAt, (counts.get(returnsAt) ?? 0) + count);
  }
  return [...counts].sort((a, b) => a[0] - b[0]);
}

/** A ledger without dead nodes, lapsed requests or returned permits. A dead node may have started all that it held. */
export function tidy(ledger: Ledger, now: number, isAlive: (node: string, account: Account) => boolean): Ledger {
  const accounts = Object.entries(ledger.accounts).filter(([, { held, at }]) => held > 0 || now - at < WANT_LASTS);
  const lost = sum(accounts.map(([node, account]) => (isAlive(node, account) ? 0 : account.held)));
  return {
    per: ledger.per,
    accounts: Object.fromEntries(accounts.filter(([node, account]) => isAlive(node, account))),
    spent: addSpent(ledger.spent, lost > 0 ? [[now + ledger.per, lost]] : [], now),
  };
}

/** Whether the ledger holds nothing worth storing. */
export const isBlank = ({ accounts, spent }: Ledger): boolean => spent.length + Object.keys(accounts).length === 0;

/** Serves a request. Nodes with older tickets come first, and all pools use one order, so no two nodes deadlock. */
export function grant(ledger: Ledger, request: Request, now: number): Grant {
  const { node, per, used, ticket } = request;
  const { [node]: before, ...rest } = ledger.accounts;
  const others = Object.entries(rest).map(([id, each]) => ({
    ...each,
    id,
    want: now - each.at < WANT_LASTS ? each.want : 0,
  }));
  const limit = Math.min(request.limit, ...(per === ledger.per ? others.map((other) => other.limit) : []));
  const step = limit > MOST_ENTRIES ? Math.ceil(per / MOST_ENTRIES) : 1;
  const spent = addSpent(
    ledger.spent,
    request.returns.map((time) => [time, 1]),
    now,
    step || 1,
  );

  const capacity = limit - sum(spent.map(([, count]) => count));
  const older = others.filter((other) => other.ticket < ticket || (other.ticket === ticket && other.id < node));
  const taken = Math.max(sum(older.map((other) => other.want)), sum(others.map((other) => other.held)));
  const granted = Math.max(0, Math.min(request.want, capacity - taken));
  const held = Math.max(used, granted);
  // While a rate is spent there is nothing to queue for, and a place in the queue would cost a write.
  const want = capacity > 0 ? request.want : 0;
  const account = { held, want, ticket, limit: request.limit, at: Math.floor(now) };

  const nextReturn = spent[0]?.[0] ?? Infinity;
  const soon = now + Math.min(RETRY_INTERVAL, per || Infinity);
  // Others may have stood back for what this node held, for what it wanted, or for its place in the queue.
  const gaveUp =
    before !== undefined &&
    (held < before.held || want < Math.min(before.want, limit) || (ticket > before.ticket && before.want > held));
  return {
    ledger: { per, spent, accounts: held + want > 0 ? { ...rest, [node]: account } : rest },
    granted,
    held,
    retryAt: granted >= request.want ? 0 : capacity > 0 ? Math.min(nextReturn, soon) : nextReturn,
    queued: want > granted,
    handedOver: gaveUp && others.some((other) => other.want > other.held),
  };
}
