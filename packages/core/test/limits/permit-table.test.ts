import fc from 'fast-check';
import { expect, test } from 'vitest';
import { grant, isEmpty, prune } from '../../src/limits/permit-table.js';

const blank = (per = 0) => ({ per, accounts: {}, spent: [] });
const ask = (table, node, fields, now = 0) =>
  grant(table, { node, per: table.per, limit: 5, want: 0, used: 0, ticket: 0, returns: [], ...fields }, now);

/** Nodes sync the table, start and end jobs, and die, in any order. */
const history = fc.array(
  fc.record({
    node: fc.nat(2),
    action: fc.constantFrom('sync', 'sync', 'start', 'start', 'end', 'die'),
    count: fc.nat(400),
    ticket: fc.nat(5),
    wait: fc.nat(40),
  }),
  { minLength: 30, maxLength: 100 },
);

function simulate(steps, limit, per) {
  let [table, now, born, peak] = [blank(per), 0, 0, 0];
  const join = () => ({ id: `node ${born++}`, granted: 0, used: 0, returns: [] });
  const nodes = [join(), join(), join()];
  const starts = [];
  for (const { node: index, action, count, ticket, wait } of steps) {
    const node = nodes[index];
    now += wait;
    if (action === 'die') nodes[index] = join();
    else if (action === 'end') node.used = Math.max(0, node.used - count);
    else if (action === 'start') {
      const started = Math.max(0, Math.min(count, node.granted - node.used - node.returns.length));
      starts.push([now, started]);
      if (per > 0) node.returns.push(...Array(started).fill([now + per, 1]));
      else node.used += started;
    } else {
      const live = prune(table, now, (id) => nodes.some((each) => each.id === id));
      const outcome = ask(live, node.id, { ...node, limit, want: count, ticket }, now);
      table = outcome.table;
      Object.assign(node, { granted: outcome.granted, returns: [] });
    }
    const counted = per > 0 ? starts.filter(([at]) => at > now - per).map(([, n]) => n) : nodes.map(({ used }) => used);
    peak = Math.max(
      peak,
      counted.reduce((sum, each) => sum + each, 0),
    );
  }
  return peak;
}

test.each([
  { limit: 5, per: 0 },
  { limit: 5, per: 100 },
  { limit: 300, per: 1000 },
])('a limit of $limit per $per ms is reached, and never exceeded', ({ limit, per }) => {
  const peaks = fc.sample(history, { seed: 1, numRuns: 200 }).map((steps) => simulate(steps, limit, per));
  expect(Math.max(...peaks)).toBe(limit);
});

test('permits pass to an older ticket as they come free, and leave nothing behind', () => {
  const busy = ask(blank(), 'busy', { want: 5, ticket: 2 });
  const waiting = ask(busy.table, 'old', { want: 2, ticket: 1 });
  expect(waiting).toMatchObject({ granted: 0, queued: true });
  const yielding = ask(waiting.table, 'busy', { want: 5, used: 4, ticket: 2 });
  expect(yielding).toMatchObject({ granted: 3, held: 4, freedForOthers: true });
  const served = ask(yielding.table, 'old', { want: 2, ticket: 1 });
  expect(served.granted).toBe(1);
  expect(isEmpty(ask(ask(served.table, 'old', {}).table, 'busy', {}).table)).toBe(true);
});

test('a node that goes to the back of the queue tells those that stood back for it', () => {
  const held = ask(blank(), 'holder', { want: 5 });
  const first = ask(held.table, 'first', { want: 5, ticket: 1 });
  const second = ask(ask(first.table, 'holder', {}).table, 'second', { want: 5, ticket: 2 });
  expect(second).toMatchObject({ granted: 0, freedForOthers: false });
  expect(ask(second.table, 'first', { want: 5, ticket: 3 })).toMatchObject({ granted: 0, freedForOthers: true });
});

test('the lowest limit holds while its node is asking, and a node that stops asking loses its place', () => {
  const busy = ask(blank(), 'busy', { want: 5, ticket: 2 });
  const { table } = ask(busy.table, 'strict', { want: 1, ticket: 1, limit: 3 });
  const grantedAt = (now) =>
    ask(
      prune(table, now, () => true),
      'busy',
      { want: 5, ticket: 2 },
      now,
    ).granted;
  expect([grantedAt(1000), grantedAt(5000)]).toEqual([2, 5]);
});

test('a spent rate says when to ask again, and costs no place in the queue', () => {
  const { table } = ask(blank(100), 'a', { returns: [110, 120, 130, 140, 150].map((time) => [time, 1]) }, 50);
  expect(ask(table, 'b', { want: 1 }, 60)).toMatchObject({ granted: 0, retryAt: 110, queued: false, table });
  expect(ask(table, 'b', { want: 5 }, 120).granted).toBe(2);
});

test('a table stays small under a high rate', () => {
  const returns = Array.from({ length: 50_000 }, (_, index) => [1 + index, 1]);
  expect(ask(blank(60_000), 'a', { limit: 100_000, returns }).table.spent.length).toBeLessThanOrEqual(200);
});
