import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { inspect } from 'node:util';
import { defineJob, nextOccurrences } from '@nexjob/core';
import { expect, test } from 'vitest';
import { create, range, run, start } from './harness.js';

test('mistakes of size are refused, cut or stored within a small heap', { timeout: 120_000 }, () => {
  const program = fileURLToPath(new URL('fixtures/mistakes.mjs', import.meta.url));
  // The default logger writes to stderr, so the buffer's size holds that to a limit too.
  const options = { encoding: 'utf8', timeout: 110_000, killSignal: 'SIGKILL', maxBuffer: 4_000_000 };
  const { status, stdout, error } = spawnSync(process.execPath, ['--max-old-space-size=192', program], options);
  const outcomes = stdout.match(/.+/g).map((line) => JSON.parse(line));
  expect(outcomes.filter(({ said, expected }) => !said.includes(expected))).toEqual([]);
  expect({ status, error }, `after "${outcomes.at(-1).name}"`).toEqual({ status: 0 });
});

const MIB = 1024 * 1024;
const manual = readFileSync(new URL('../../../docs/limits.md', import.meta.url), 'utf8');
/** The figure in each row of the manual's table. */
const STATED = new Map(
  [...manual.matchAll(/^\| (.+?) +\| (\d[\d,]*)/gm)].map(([, what, figure]) => [
    what,
    Number(figure.replaceAll(',', '')),
  ]),
);

const text = (length) => 'x'.repeat(length);
const job = defineJob({ name: 'job', execute() {} });
const enqueue = (input, options) => create().enqueue(job, input, options);
const graphOf = (count, item) => create().enqueueGraph({ ...Array(count).fill({ job, ...item }) });

async function running(handler, options) {
  const own = defineJob({ name: 'own', execute: (_, ctx) => handler(ctx) });
  return run(await start({ jobs: [own], maxAttempts: 1, ...options }), own);
}

/** What is stored of a job that runs this handler and then fails. */
async function remains(handler, maxAttempts = 1) {
  const execute = async (_, ctx) => Promise.reject((await handler(ctx)) ?? new Error('end'));
  const nexjob = await start({ jobs: [{ name: 'own', execute }], maxAttempts, retryDelay: () => 0 });
  const { id } = await nexjob.enqueue('own');
  await expect(nexjob.waitFor(id)).rejects.toThrow('failed');
  return nexjob.getJob(id);
}

/** Each tries an amount, in the table's unit. */
const REFUSED = {
  'Nesting of a value': (n) => enqueue(range(n).reduce((inner) => [inner], 0)),
  'Job name or alias': (n) => defineJob({ ...job, name: text(n) }),
  'Step or sleep name': (n) => running((ctx) => ctx.step(text(n), () => {})),
  'Schedule id': (n) => create().recurring(text(n), { job, cron: '@daily' }),
  'Throttle resource': (n) => defineJob({ ...job, throttle: [{ resource: text(n), maxConcurrent: 1 }] }),
  Queue: (n) => enqueue(0, { queue: text(n) }),
  Tag: (n) => enqueue(0, { tags: [text(n)] }),
  'Tags on a job': (n) => enqueue(0, { tags: range(n).map(String) }),
  Partition: (n) => enqueue(0, { partition: text(n) }),
  'Idempotency key or debounce key': (n) => enqueue(0, { idempotencyKey: text(n) }),
  'Items in a [batch](batches.md)': (size) => defineJob({ name: 'job', batch: { size, wait: 1 }, executeBatch() {} }),
  'Value from `context.capture`': (n) => create({ context: { capture: () => text(n - 2), restore() {} } }).enqueue(job),
  Duration: (n) => enqueue(0, { delay: `${n} years` }),
  'Cron expression': (n) => nextOccurrences('@daily'.padEnd(n)),
  'Search text': (n) => create().findJobs({ text: text(n) }),
  '`limit` of `findJobs`': (limit) => create().findJobs({ limit }),
  '`workers`': (workers) => create({ workers }),
  '`maxPayloadBytes`': (maxPayloadBytes) => create({ maxPayloadBytes }),
  '`maxJobLogLines`': (maxJobLogLines) => create({ maxJobLogLines }),
  '`retention.batchSize`': (batchSize) => create({ retention: { batchSize } }),
  '`maxAttempts`, and any other count': (maxAttempts) => create({ maxAttempts }),
};

/** These are tried only past the limit, since the amount itself would take long to deal with. */
const REFUSED_IN_BULK = {
  'All the steps of a job': (n) => running((ctx) => Promise.all(range(n).map(() => ctx.step('s', () => text(MIB))))),
  'Output of one run': (n) => running((ctx) => Promise.all(range(n).map(() => ctx.emit(text(MIB))))),
  'Jobs in `enqueueMany`': (n) => create().enqueueMany(job, Array(n)),
  'Input in `enqueueMany`': (n) => create().enqueueMany(job, Array(n).fill(text(MIB))),
  'Jobs in a graph': (n) => graphOf(n),
  'Input of a graph, or of a bulk call with `after` or a rejecting policy': (n) => graphOf(n, { input: text(MIB) }),
  'Parents of a job': (n) => enqueue(0, { after: Array(n).fill('id') }),
  'Links from a job to a parent, in all': (n) => graphOf(101, { after: Array(Math.ceil(n / 101)).fill('id') }),
  '`count` of `nextOccurrences`': (count) => nextOccurrences('@daily', { count }),
};

/** Each tries a value that takes this many bytes. */
const PAYLOADS = {
  Input: (n) => enqueue(text(n - 2)),
  Result: (n) => running(() => text(n - 2)),
  'Checkpoint, step result': (n) => running((ctx) => ctx.saveCheckpoint(text(n - 2))),
  'Value given to `ctx.emit`': (n) => running((ctx) => ctx.emit(text(n - 2))),
};

/** Each offers an amount, and says how much was kept. */
const CUT = {
  'Message of an error': async (n) => (await remains(() => new Error(text(n)))).errors[0].message.length,
  'Searchable part of the last error': async (n) => (await remains(() => new Error(text(n)))).error.message.length,
  'Stack of an error, with its causes': async (n) =>
    (await remains(() => Object.assign(new Error(), { stack: text(n) }))).errors[0].stack.length,
  'Causes of an error, and parts of an `AggregateError`': async (n) =>
    (await remains(() => new AggregateError(range(n).map(() => new Error())))).errors[0].stack.match(/Caused by/g)
      .length,
  'Small fields of an error': async (n) => {
    const { errors } = await remains(() => Object.assign(new Error(), range(n)));
    return Object.keys(errors[0]).filter((key) => key >= 0).length;
  },
  'Errors of a job': async (n) => (await remains(() => {}, n)).errors.length,
  'Message of a stored log line': async (n) =>
    (await remains((ctx) => ctx.logger.info(text(n)))).logs[0].message.length,
  'Fields of a stored log line': async (n) =>
    (await remains((ctx) => ctx.logger.info({ [text(n)]: 1 }))).logs[0].fields.length,
  'Log lines of a job': async (n) => (await remains((ctx) => void range(n).map((i) => ctx.logger.info(i)))).logs.length,
  'Progress message': async (n) => (await remains((ctx) => ctx.reportProgress(1, text(n)))).progress.message.length,
};

test('every row of the manual is tried', () => {
  const tried = Object.keys({ ...REFUSED, ...REFUSED_IN_BULK, ...PAYLOADS, ...CUT });
  // The triggers' own tests have the body.
  expect([...STATED.keys()].filter((what) => !tried.includes(what))).toEqual(["Body of a trigger's message"]);
});

test.each(Object.entries({ ...REFUSED, ...REFUSED_IN_BULK }))(
  '%s: refused as the manual says',
  async (what, attempt) => {
    const limit = STATED.get(what);
    if (what in REFUSED) await attempt(limit);
    await expect(async () => attempt(limit + 1)).rejects.toThrow(new RegExp(`(to|most|than) ${limit} `));
  },
);

test.each(Object.entries(PAYLOADS))('%s: refused as the manual says', async (what, attempt) => {
  const limit = STATED.get(what) * MIB;
  await attempt(limit);
  await expect(attempt(limit + 1)).rejects.toThrow(`maxPayloadBytes (${limit} bytes)`);
});

test.each(Object.entries(CUT))('%s: cut as the manual says', async (what, kept) => {
  expect(await kept(STATED.get(what) + 1)).toBe(STATED.get(what));
});

test('a job that fails without end keeps its first errors and its latest', async () => {
  const { errors } = await remains(() => {}, 1950);
  expect(errors.map(({ attempt }) => attempt - 1)).toEqual([...range(100), ...range(1950).slice(-900)]);
});

test("a long message leaves room for the error's frames and its cause", async () => {
  const { errors } = await remains(() => new Error(text(100_000), { cause: new Error('root') }));
  expect(errors[0].stack).toMatch(/x…\n +at .*Caused by: Error: root/s);
});

test('a log line shows small fields as inspect does, and calls no getter', async () => {
  const order = new (class Order {
    lines = new Map([[1, new Set([Number.NaN])]]);
  })();
  const fields = Object.defineProperty({ order }, 'lazy', { enumerable: true, get: expect.unreachable });
  const { logs } = await remains((ctx) => ctx.logger.info({ fields }));
  expect(logs[0].fields).toBe(inspect({ fields }, { breakLength: Infinity }));
});
