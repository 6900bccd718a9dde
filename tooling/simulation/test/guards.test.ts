import { expect, test } from 'vitest';
import { simulate } from '../dist/simulate.js';

/** A store with some methods replaced. */
const replacing = (methodsOf) => (store) => {
  const methods = methodsOf(store);
  return new Proxy({}, { get: (_, name) => methods[name] ?? store[name]?.bind(store) });
};
const rewriting = (change) =>
  replacing((store) => ({ commit: async (write) => store.commit({ ...write, ...(await change(write, store)) }) }));
const without = (kind) => rewriting(({ records }) => ({ records: records.filter((record) => record.kind !== kind) }));
const skipping = (state) =>
  rewriting(({ inserts }) => ({
    inserts: inserts.map((job) => (job.state === state ? { ...job, state: 'enqueued' } : job)),
  }));

const unfenced = replacing((store) => ({
  async settle(moves, revision) {
    const current = async ({ job }) => (await store.get([job.id]))[0] ?? job;
    return store.settle(
      await Promise.all(moves.map(async (move) => ({ ...move, job: await current(move) }))),
      revision,
    );
  },
}));

const claimsTwice = replacing((store) => {
  let last = [];
  return {
    async claim(claim) {
      const lists = await store.claim(claim);
      const again = last.filter(
        ({ node, lane, queue }) =>
          node !== claim.node && lane === claim.takes[0].lane && queue === claim.takes[0].queue,
      );
      last = lists.flat();
      return lists[0].length > 0 ? lists : [again.slice(0, 1), ...lists.slice(1)];
    },
  };
});

const blindLedgers = replacing((store) => ({
  async records(query) {
    const blank = (record) => ({
      ...record,
      value: JSON.stringify({ ...JSON.parse(record.value), accounts: {}, spent: [] }),
    });
    const records = await store.records(query);
    return query.kind === 'permit' ? records.map(blank) : records;
  },
}));

const unguardedSchedules = rewriting(async ({ records, inserts }, store) => {
  if (inserts.length === 0 || records[0]?.kind !== 'schedule') return {};
  const [{ revision }] = await store.records({ kind: 'schedule', keys: [records[0].key] });
  return { records: [{ ...records[0], expected: revision }] };
});

const keepsFollowUps = rewriting(({ records }) => ({
  records: records.map((each) =>
    each.kind === 'followup' ? { ...each, value: each.value ?? '{"parents":[]}' } : each,
  ),
}));

const inOnePartition = (jobs) => jobs.map((job) => (job.name === 'batched' ? { ...job, partition: 't0' } : job));
const onePartition = replacing((store) => ({
  insert: (jobs) => store.insert(inOnePartition(jobs)),
  commit: (write) => store.commit({ ...write, inserts: inOnePartition(write.inserts) }),
}));

test.each([
  ['nothingLost', 'an insert is acknowledged but not stored', replacing(() => ({ insert: async () => {} }))],
  ['oneOutcome', 'both runs of a job may store an outcome', (store) => unfenced(claimsTwice(store))],
  ['repeatsNeedFaults', 'a claim hands out a running job', claimsTwice],
  [
    'notEarly',
    'jobs are promoted early',
    replacing((store) => ({ promote: (queues, now, limit) => store.promote(queues, now + 500, limit) })),
  ],
  ['limitsHold', "a node cannot see the others' permits", blindLedgers],
  ['nothingLeaks', 'follow-ups are not deleted', keepsFollowUps],
  ['orderHolds', 'ordered jobs are not held', skipping('held')],
  ['linesWait', 'holds on lines are not stored', without('linehold'), 'strict'],
  ['holdsHold', 'pauses and holds are not stored', without('tenant'), 'webhook'],
  ['keysHold', 'keys are not stored', without('key')],
  [
    'debounceHolds',
    'a replacement keeps the old input',
    rewriting(({ moves }) => ({ moves: moves.map(({ input, ...move }) => move) })),
    'debounced',
  ],
  ['batchesHold', 'items lose their partitions', onePartition, 'batched'],
  ['onePerOccurrence', 'a schedule is moved on without its guard', unguardedSchedules],
  ['parentsFirst', 'children do not wait', skipping('awaiting')],
  ['deadLettersDelivered', 'dead-letter calls are not stored', without('deadletter')],
])('%s fails if %s', async (invariant, _, tamper, onlyKind = undefined) => {
  const broken = new Set();
  for (let seed = 1; seed <= 300 && !broken.has(invariant); seed++) {
    for (const violation of (await simulate(seed, { tamper, onlyKind })).violations) broken.add(violation.invariant);
  }
  expect(broken).toContain(invariant);
});
