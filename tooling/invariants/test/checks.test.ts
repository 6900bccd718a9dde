import { expect, test } from 'vitest';
import { check } from '../src/check.js';

const stored = (id, at = 0, more = {}) => ({ type: 'enqueue', ref: id, id, began: at, at, answer: 'stored', ...more });
const final = (id, more = {}) => ({
  type: 'job',
  id,
  ref: id,
  status: 'succeeded',
  attempts: 1,
  result: `${id}1`,
  ...more,
});
const run = (id, attempt, from, to, { how = 'returned', ...more } = {}) => [
  { type: 'start', run: id + attempt, id, node: `n${attempt}`, attempt, maxAttempts: 3, at: from, ...more },
  { type: 'end', run: id + attempt, at: to, how },
];
const done = (id, from, to, more = {}) => [run(id, 1, from, to, more), final(id)];
const outcome = (id, event, run) => ({ type: 'outcome', id, event, run });
const fault = (node, from, more = {}) => ({ type: 'fault', what: 'freeze', node, from, to: from + 1, ...more });
const action = (action, id) => ({ type: 'action', call: action, action, id, began: 5, answer: 'changed' });
const step = (run, at, stored) => ({ type: 'step', run, name: 'pay', at, stored });
const given = (run, name, value) => ({ type: 'wait', run, name, value: JSON.stringify(value), since: 5 });
const tick = (id, createdAt) => [run(id, 1, createdAt, createdAt), final(id, { schedule: 's', createdAt })];
const seen = (id, due) => ({ type: 'occurrence', schedule: 's', every: 1000, due, id });

const slot = { limits: [{ resource: 'r', limit: 1 }] };
const rate = { limits: [{ resource: 'r', limit: 1, per: 100 }] };
const line = { line: 't' };
const twice = [run('a', 1, 0, 10), run('a', 2, 20, 30), final('a', { result: 'a2' })];
const failed = [run('a', 1, 0, 10, { how: 'threw' }), final('a', { status: 'failed', result: undefined })];
const retried = [run('a', 1, 0, 10, { how: 'threw' }), run('a', 2, 20, 30), final('a', { result: 'a2' })];
const child = (from) => [run('b', 1, from, 30), final('b', { parents: ['a'] })];
const inherits = (result) => ({ type: 'inheritance', run: 'b1', results: [result] });

const lasting = (id, at) => stored(id, at, { key: 'k', keyLasts: true });
const edited = [
  stored('a', 0, { debounce: 'k' }),
  stored('a', 5, { debounce: 'k', ref: 'later', answer: 'duplicate' }),
];
const inBatch = (partition) => ({ batch: { name: 'a1', size: 2, partition } });

// Each case: what both histories share, what makes the bad one bad, and what the good one has instead.
test.each([
  [
    'waitsReplay',
    'a race changes its winner',
    [retried, given('a1', 'race', 'x')],
    [given('a2', 'race', 'y')],
    [given('a2', 'race', 'x')],
  ],
  [
    'waitsReplay',
    "a result is not its job's",
    [done('a', 0, 9), done('a/a', 1, 2)],
    [given('a1', 'parts', ['other'])],
    [given('a1', 'parts', ['a/a1'])],
  ],
  [
    'signalsOnceInOrder',
    'one is given twice',
    [done('a', 0, 9), given('a1', 'signal 0', 0)],
    [given('a1', 'signal 1', 0)],
    [given('a1', 'signal 1', 1)],
  ],
  [
    'signalsOnceInOrder',
    'one is passed over',
    [done('a', 0, 9), given('a1', 'signal 0', null)],
    [{ type: 'signal', id: 'a', number: 0, at: 1 }],
    [{ type: 'signal', id: 'a', number: 0, at: 6 }],
  ],
  ['nothingLost', 'a job vanishes', [stored('a')], [], done('a', 0, 1)],
  ['nothingLost', 'a job is stuck', [stored('a')], [final('a', { status: 'enqueued' })], done('a', 0, 1)],
  [
    'nothingLost',
    'a refusal stores',
    done('a', 0, 1),
    [stored('a', 0, { answer: 'refused' })],
    [stored('a', 0, { answer: 'uncertain' })],
  ],
  ['nothingLost', 'nobody cancelled', [final('a', { status: 'cancelled' })], [], [action('cancelJob', 'a')]],
  [
    'oneOutcome',
    'a run has two',
    [done('a', 0, 1), outcome('a', 'succeeded', 'a1')],
    [outcome('a', 'retrying', 'a1')],
    [],
  ],
  ['oneOutcome', 'a stale run wins', [twice, fault('n1', 5)], [final('a', { ref: undefined })], []],
  ['oneOutcome', 'a cancelled run wins', done('a', 0, 10), [action('cancelJob', 'a')], []],
  ['repeatsNeedFaults', 'the fault was elsewhere', twice, [fault('n3', 5)], [fault('n1', 5)]],
  ['repeatsNeedFaults', 'the fault was slight', twice, [fault('n1', 5, { keepsLease: true })], [fault(undefined, 5)]],
  ['repeatsNeedFaults', 'a step repeats', [retried, step('a2', 21, false)], [step('a1', 5, true)], []],
  [
    'keysHold',
    'a window is cut short',
    [lasting('a', 0), lasting('b', 20), done('a', 0, 1), done('b', 21, 22)],
    [],
    [action('cancelJob', 'a'), action('retryJob', 'a')],
  ],
  [
    'debounceHolds',
    'runs overlap',
    done('a', 0, 10, { debounce: 'k' }),
    done('b', 5, 15, { debounce: 'k' }),
    done('b', 10, 15, { debounce: 'k' }),
  ],
  [
    'debounceHolds',
    'an older input wins',
    edited,
    done('a', 9, 10, { edit: 'a' }),
    done('a', 9, 10, { edit: 'later' }),
  ],
  [
    'batchesHold',
    'partitions mix',
    done('a', 0, 1, inBatch('t')),
    done('b', 0, 1, inBatch('u')),
    done('b', 0, 1, inBatch('t')),
  ],
  ['notEarly', 'a delay is cut short', [stored('a', 0, { delay: 50 })], done('a', 49, 60), done('a', 50, 60)],
  ['limitsHold', 'too many at once', [done('a', 0, 10, slot), done('b', 5, 15, slot)], [], [fault('n1', 4)]],
  ['limitsHold', 'too many in a window', done('a', 0, 1, rate), done('b', 99, 100, rate), done('b', 100, 101, rate)],
  ['nothingLeaks', 'a record is left', [], [{ type: 'leftover', kind: 'link', key: 'a:b', value: '0' }], []],
  ['orderHolds', 'two run at once', done('a', 0, 10, line), done('b', 5, 15, line), done('b', 10, 15, line)],
  [
    'orderHolds',
    'one overtakes',
    [stored('a', 0, line), stored('b', 1, line), done('a', 10, 20, line)],
    done('b', 5, 6, line),
    done('b', 25, 26, line),
  ],
  [
    'keysHold',
    'a key is shared',
    [stored('a', 0, { key: 'k' }), done('a', 0, 10), done('b', 20, 30)],
    [stored('b', 5, { key: 'k' })],
    [stored('b', 15, { key: 'k' })],
  ],
  ['onePerOccurrence', 'two jobs', [seen('a', 1000), tick('a', 1001)], tick('b', 1002), tick('b', 2001)],
  ['onePerOccurrence', 'no job', [seen('a', 1000), tick('a', 1001), tick('b', 3001)], [], [fault('n9', 1900)]],
  ['parentsFirst', 'a child is early', done('a', 0, 10), child(5), child(15)],
  ['parentsFirst', 'a result is missing', [done('a', 0, 10), child(15)], [inherits(null)], [inherits('a1')]],
  ['deadLettersDelivered', 'no call', failed, [], [{ type: 'deadLetter', id: 'a' }]],
])('%s fails when %s', (invariant, _, shared, bad, good) => {
  expect(check([shared, bad].flat(9)).map((violation) => violation.invariant)).toEqual([invariant]);
  expect(check([shared, good].flat(9))).toEqual([]);
});
