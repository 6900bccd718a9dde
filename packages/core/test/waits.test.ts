import { setTimeout as realPause } from 'node:timers/promises';
import { defineJob, defineSignal, JobFailedError, memoryStorage, NonRetryableError } from '@nexjob/core';
import { createTestNexJob } from '@nexjob/core/testing';
import * as v from 'valibot';
import { describe, expect, test } from 'vitest';
import { cluster } from './cluster.js';
import { eventually, fault, interceptable, mockLogger, range, run, start } from './harness.js';

const approved = defineSignal({ name: 'approved', data: v.object({ by: v.string() }) });
const double = defineJob({ name: 'double', execute: (value) => value * 2 });
const broken = defineJob({
  name: 'broken',
  execute(message) {
    if (message) throw Object.assign(new NonRetryableError(message), { code: 'BROKEN' });
    return 'fine';
  },
});
const caller = (handler, fields?) => defineJob({ name: 'caller', execute: (_, ctx) => handler(ctx), ...fields });

/** Enqueues a handler on the test kit, and runs it as far as it goes. */
async function begin(handler, options?) {
  const job = caller(handler);
  const nexjob = createTestNexJob({ jobs: [job, double, broken], logger: mockLogger(), ...options });
  const { id } = await nexjob.enqueue(job);
  await nexjob.runUntilIdle();
  const send = async (by, key = id) => {
    await nexjob.sendSignal(approved, { by }, { key });
    await nexjob.runUntilIdle();
  };
  return { nexjob, id, send, job: () => nexjob.getJob(id) };
}

describe('waiting', () => {
  test('throws nothing, aborts the signal and resolves the middleware', async () => {
    const seen = [];
    const middleware = async (ctx, next) => {
      const result = await next();
      seen.push([ctx.suspended, ctx.signal.aborted]);
      return result;
    };
    const handler = async (ctx) => {
      try {
        await ctx.sleep('nap', '1h');
      } catch {
        seen.push('caught');
      } finally {
        seen.push('finally');
      }
    };
    const { nexjob, job } = await begin(handler, { middleware: [middleware] });
    expect(await job()).toMatchObject({ status: 'scheduled', suspended: true, attempts: 0 });
    await nexjob.advance('1h');
    expect(seen).toEqual([[true, true], 'finally', [false, false]]);
  });

  test('explain says what for and until when, and runNow ends only sleeps', async () => {
    const { nexjob, id, send, job } = await begin(async (ctx) => {
      await Promise.all([ctx.sleep('nap', '1h'), ctx.waitForSignal('ok', approved, { key: 'doc', timeout: '3d' })]);
      await ctx.invoke('later', double, 1, { delay: '1h' });
    });
    await nexjob.control.runNow(id);
    await nexjob.runUntilIdle();
    const until = new Date(+nexjob.now() + 3 * 86_400_000);
    const message = `It is waiting for the signal "approved" with key "doc" at "ok", until ${until.toISOString()}`;
    expect(await nexjob.control.explain(id)).toEqual({ reason: 'awaitingSignal', message, until });
    await send('ada', 'doc');
    const { created } = await job();
    expect(await nexjob.control.explain(id)).toMatchObject({ reason: 'awaitingInvokedJobs', jobs: created });
    expect(await nexjob.insights.steps(id, { from: 1 })).toMatchObject({
      total: 3,
      steps: [
        { kind: 'signal', status: 'succeeded', result: { by: 'ada' } },
        { kind: 'invoke', status: 'waiting', invoked: [{ id: created[0], status: 'scheduled' }] },
      ],
    });
  });

  test('a wait that has no time limit goes on if an update makes its job due', async () => {
    const { nexjob, id, send, job } = await begin((ctx) => ctx.waitForSignal('ok', approved));
    await nexjob.control.updateJob(id, { delay: 0 });
    await nexjob.runUntilIdle();
    await send('ada');
    expect((await job()).result).toEqual({ data: { by: 'ada' } });
  });

  test('getJob and the workflow show which job made which', async () => {
    const { nexjob, id, job } = await begin(async (ctx) => {
      await ctx.step('fan out', () => ctx.enqueue(double, 1));
      await ctx.invoke('one', double, 2);
    });
    const [enqueued, invoked] = (await job()).created;
    expect(await nexjob.getJob(enqueued)).toMatchObject({ createdBy: id, invoked: false });
    expect((await nexjob.insights.workflow(enqueued)).links).toEqual([
      { parent: id, child: enqueued, kind: 'enqueued' },
      { parent: id, child: invoked, kind: 'invoked' },
    ]);
  });
});

describe('races', () => {
  test('the first to happen wins on every replay, wherever it is in the list', async () => {
    const winners = [];
    const { nexjob, send, job } = await begin(async (ctx) => {
      const twoNaps = async () => {
        await ctx.sleep('one', '1m');
        await ctx.sleep('two', '1m');
        return 'naps';
      };
      winners.push(await Promise.race([ctx.sleep('long', '5m'), ctx.waitForSignal('ok', approved), twoNaps()]));
      for (const _ of range(3)) await ctx.sleep('after', '4m');
    });
    await nexjob.advance('3m');
    await send('late');
    await nexjob.advance('1h');
    expect(await job()).toMatchObject({ status: 'succeeded' });
    expect(winners.length).toBeGreaterThan(3);
    expect(new Set(winners)).toEqual(new Set(['naps']));
  });

  test('a sleep or a signal can beat a step that is still at work', async () => {
    const job = caller(async (ctx) => {
      const stuck = ctx.step('stuck', () => new Promise(() => {}));
      await Promise.race([stuck, ctx.sleep('nap', 5)]);
      return Promise.race([stuck, ctx.waitForSignal('ok', approved)]);
    });
    const nexjob = await start({ jobs: [job] });
    const { id } = await nexjob.enqueue(job);
    await eventually(async () => expect((await nexjob.getJob(id)).steps).toHaveLength(1));
    await nexjob.sendSignal(approved, { by: 'ada' }, { key: id });
    expect(await nexjob.waitFor(id)).toEqual({ data: { by: 'ada' } });
  });

  test('a wait that has lost a race leaves the signal to the next wait', async () => {
    const { nexjob, send, job } = await begin(async (ctx) => {
      for (let reminders = 0; ; reminders++) {
        const answer = await Promise.race([ctx.waitForSignal('ok', approved), ctx.sleep('remind', '1d')]);
        if (answer) return [reminders, answer.data.by];
      }
    });
    await nexjob.advance('50h');
    await send('ada');
    expect((await job()).result).toEqual([2, 'ada']);
  });

  test.each([
    ['a sleep', (ctx, wait) => Promise.race([wait(), ctx.sleep('nap', '1m')])],
    ['a step', (ctx, wait) => Promise.race([ctx.step('quick', () => {}), wait()])],
    ['an invoked job', (ctx, wait) => Promise.any([wait(), ctx.invoke('quick', double, 1)])],
    ['a timeout', (ctx, wait) => Promise.race([wait(), ctx.waitForSignal('no', 'declined', { timeout: '1m' })])],
    ['a mapped sleep', (ctx, wait) => Promise.race([wait().then(String), ctx.sleep('nap', '1m').then(String)])],
    ['a failure', (ctx, wait) => Promise.all([wait(), ctx.invoke('bad', broken, 'no')]).catch(String)],
  ])('a wait that has lost to %s takes no signal while the job does something else', async (_, race) => {
    const { nexjob, send, job } = await begin(async (ctx) => {
      await race(ctx, () => ctx.waitForSignal('early', approved));
      await ctx.sleep('something else', '1h');
      return ctx.waitForSignal('late', approved);
    });
    await nexjob.advance('2m');
    await send('ada');
    await nexjob.advance('1h');
    expect((await job()).result).toEqual({ data: { by: 'ada' } });
  });

  test('of two signals that are both there, the one that loses stays', async () => {
    const { nexjob, id, send, job } = await begin(async (ctx) => {
      await ctx.sleep('busy', '1m');
      const first = await Promise.race([ctx.waitForSignal('a', 'other'), ctx.waitForSignal('b', approved)]);
      await ctx.sleep('something else', '1m');
      return [first.data, (await ctx.waitForSignal('c', approved)).data];
    });
    await nexjob.sendSignal('other', 1, { key: id });
    await send('ada');
    await nexjob.advance('2m');
    expect((await job()).result).toEqual([1, { by: 'ada' }]);
  });

  test('a signal that is found while the winning step is being stored stays', async () => {
    const { client, start: startNode, pass, time } = cluster();
    const job = caller(async (ctx) => {
      await Promise.race([ctx.step('quick', () => {}), ctx.waitForSignal('early', approved)]);
      return ctx.waitForSignal('late', approved);
    });
    const { id } = await client.enqueue(job);
    await client.sendSignal(approved, { by: 'ada' }, { key: id });
    const node = await startNode({ jobs: [job] });
    node.storage.intercept = async (method, _args, call) => {
      if (method === 'settle') await new Promise((resolve) => time.after(600, resolve));
      return call();
    };
    await pass(5000);
    expect((await client.getJob(id)).result).toEqual({ data: { by: 'ada' } });
  });

  test.each([
    ['awaited', async (wait) => await wait],
    ['returned', async (wait) => wait],
    ['raced', (wait, ctx) => Promise.race([wait, ctx.sleep('long', '1d')])],
    ['joined', (wait, ctx) => Promise.all([wait, ctx.sleep('short', '1s')]).then(([answer]) => answer)],
  ])('a wait that has lost takes its signal when it is %s, before or after the race', async (_, use) => {
    for (const before of [true, false]) {
      const { nexjob, send, job } = await begin(async (ctx) => {
        const wait = ctx.waitForSignal('ok', approved, { timeout: '30m' });
        const early = before && use(wait, ctx);
        await Promise.race([wait, ctx.sleep('nap', '1m')]);
        if (!early) await ctx.sleep('something else', '1h');
        return early || use(wait, ctx);
      });
      await nexjob.advance('2m');
      await send('ada');
      await nexjob.advance('1h');
      expect((await job()).result).toEqual({ data: { by: 'ada' } });
    }
  });

  test.each([0, 1])('work outside a step after a race is not cut off for good (%i middleware)', async (count) => {
    const job = caller(async (ctx) => {
      await Promise.race([ctx.sleep('long', '1d'), ctx.sleep('nap', 1)]);
      await realPause(20);
      return 'done';
    });
    const middleware = range(count).map(() => (_, next) => next());
    expect(await run(await start({ jobs: [job], middleware }), job)).toBe('done');
  });
});

test('a job that was at work outside a step when its node stopped is woken by a sweep', async () => {
  const { client, start: startNode, pass } = cluster();
  const racing = (work) => caller((ctx) => Promise.race([ctx.sleep('long', '1d'), ctx.sleep('nap', 1)]).then(work));
  const first = await startNode({ jobs: [racing(() => new Promise(() => {}))] });
  const { id } = await client.enqueue('caller');
  await pass(100);
  await Promise.all([first.stop(), pass(100)]);
  expect(await client.getJob(id)).toMatchObject({ suspended: true });
  await startNode({ jobs: [racing(() => 'done')] });
  await pass(61_000);
  expect(await client.getJob(id)).toMatchObject({ result: 'done' });
});

describe('invoked jobs', () => {
  test('a failure is thrown with its cause, and settle gives every outcome', async () => {
    const { job } = await begin(async (ctx) => {
      const [fine, failing] = [ctx.invoke('fine', broken, '', { delay: 0 }), ctx.invoke('failing', broken, 'no')];
      await fine;
      const error = await failing.catch((thrown) => thrown);
      const all = await ctx.invokeMany('all', broken, ['first', ''], { settle: true });
      return [error instanceof JobFailedError, error.cause.code, all[0].reason.cause.message, all[1]];
    });
    expect((await job()).result).toEqual([true, 'BROKEN', 'first', { status: 'fulfilled', value: 'fine' }]);
  });

  test('the loser of a race is cancelled when its caller returns, and an enqueued job is not', async () => {
    const { nexjob } = await begin(async (ctx) => {
      await ctx.step('enqueue', () => ctx.enqueue(double, 0, { delay: '1h' }));
      return Promise.race([ctx.invoke('slow', double, 1, { delay: '1h' }), ctx.invoke('quick', double, 2)]);
    });
    expect(nexjob.enqueued(double).map(({ status }) => status)).toEqual(['scheduled', 'cancelled', 'succeeded']);
  });

  test.each([
    [(ctx) => ctx.invoke('a', double, 1, { idempotencyKey: 'k' }), '"idempotencyKey" cannot be used'],
    [(ctx) => ctx.invoke('a', double, 1, { after: crypto.randomUUID() }), 'There is no job'],
    [(ctx) => ctx.invokeMany('a', double, 'abc'), '"inputs" must be an array'],
    [(ctx) => ctx.step('a', () => ctx.invoke('b', double, 1)), 'ctx.invoke cannot be called inside ctx.step'],
    [(ctx) => ctx.waitForSignal('a', approved, { key: '' }), '"key" must be a number, or text'],
  ])('a bad call is refused, and makes nothing (%#)', async (call, message) => {
    const { nexjob, job } = await begin((ctx) => call(ctx).catch((error) => error.message));
    expect((await job()).result).toContain(message);
    expect(nexjob.enqueued(double)).toEqual([]);
  });

  test('a write whose reply is lost neither repeats a job nor skips a signal', async () => {
    const job = caller(async (ctx) => [
      await ctx.invoke('one', double, 1),
      await ctx.waitForSignal('first', 'count', { key: 1 }),
      await ctx.waitForSignal('second', 'count', { key: 1 }),
    ]);
    const storage = interceptable();
    const nexjob = await start({ storage, jobs: [job, double] });
    for (const data of [1, 2, 3]) await nexjob.sendSignal('count', data, { key: '1' });
    const failed = new Set();
    storage.intercept = async (method, [write], call) => {
      const answer = await call();
      if (method !== 'commit' || failed.size === failed.add(write.revision).size) return answer;
      throw fault('unknown');
    };
    expect(await run(nexjob, job)).toEqual([2, { data: 1 }, { data: 2 }]);
    expect((await nexjob.findJobs({ name: 'double' })).jobs).toHaveLength(1);
  });
});

describe('signals', () => {
  test('a wait gives undefined at its timeout, and a signal is kept only for keepFor', async () => {
    const { nexjob, id, send, job } = await begin(async (ctx) => {
      await ctx.sleep('busy', '2h');
      const wait = () => ctx.waitForSignal('ok', approved, { timeout: '1h' });
      return [await wait(), await wait()];
    });
    await nexjob.sendSignal(approved, { by: 'stale' }, { key: id, keepFor: '1h' });
    await send('ada');
    await nexjob.advance('3h');
    expect((await job()).result).toEqual([{ data: { by: 'ada' } }, undefined]);
  });

  test('bad data is refused, or if it was sent by name, logged and passed over', async () => {
    const { nexjob, id, send, job } = await begin((ctx) => ctx.waitForSignal('ok', approved));
    await expect(send(7)).rejects.toThrow('The data of signal "approved" is invalid: by:');
    await expect(nexjob.sendSignal(approved, { by: 'ada' })).rejects.toThrow('"key" is required');
    await nexjob.sendSignal('approved', { by: 7 }, { key: id });
    await send('ada');
    const logs = [{ level: 'error', message: expect.stringContaining('its data is invalid: by:') }];
    expect(await job()).toMatchObject({ result: { data: { by: 'ada' } }, logs });
  });
});

describe("a step's own retry and timeout", () => {
  test('it waits without a worker, uses no attempt, and its last error is the same on every replay', async () => {
    const [tries, caught] = [[], []];
    const { nexjob, job } = await begin(async (ctx) => {
      const work = ({ attempt }) => Promise.reject(new Error(`try ${tries.push(attempt)}`));
      const retry = { maxAttempts: 3, initialDelay: '1m' };
      await ctx.step('flaky', work, { retry }).catch((error) => caught.push(error.message));
      await ctx.sleep('nap', '1m');
    });
    expect(await job()).toMatchObject({ suspended: true, steps: [{ status: 'waiting', attempts: 1 }] });
    await nexjob.advance('4m');
    expect(await job()).toMatchObject({ status: 'succeeded', attempts: 1, errors: [] });
    expect([tries, caught]).toEqual([
      [1, 2, 3],
      ['try 3', 'try 3'],
    ]);
  });

  test('a try that times out is aborted', async () => {
    const signals = [];
    const work = ({ attempt, signal }) => (attempt === 1 ? new Promise(() => signals.push(signal)) : attempt);
    const job = caller((ctx) => ctx.step('slow', work, { timeout: 10, retry: { initialDelay: 1 } }));
    expect(await run(await start({ jobs: [job] }), job)).toBe(2);
    expect(signals[0].reason).toMatchObject({ name: 'JobTimeoutError', message: 'Step "slow" timed out after 10 ms' });
  });

  test.each([
    [false, 'succeeded'],
    [true, 'failed'],
  ])("an operator's retry tries it again, unless it has been compensated for (%s)", async (compensates, status) => {
    let works = false;
    const { nexjob, id, job } = await begin(async (ctx) => {
      try {
        await ctx.step('ship', () => works || Promise.reject(new Error('closed')), { retry: { maxAttempts: 1 } });
      } catch (error) {
        if (compensates) await ctx.step('refund', () => {});
        throw error;
      }
    });
    expect(await job()).toMatchObject({ status: 'failed', attempts: 1 });
    works = true;
    await nexjob.control.retryJob(id);
    await nexjob.runUntilIdle();
    expect(await job()).toMatchObject({ status });
  });

  test('fromStep does that step, those around it and the later ones again', async () => {
    const done = [];
    const { nexjob, id } = await begin(async (ctx) => {
      const step = (name, inner?) => ctx.step(name, async () => done.push(name) && inner?.());
      await step('first');
      await step('outer', () => step('kept').then(() => step('inner')));
      await ctx.invoke('child', double, 1);
      await ctx.step('last', () => Promise.reject(new NonRetryableError('no')));
    });
    const passedOver = [];
    const retry = (fromStep) => nexjob.control.retryJob(id, { fromStep, onPassedOver: (job) => passedOver.push(job) });
    expect([await retry('typo'), await retry('inner')]).toEqual([false, true]);
    await nexjob.runUntilIdle();
    expect(done.slice(4)).toEqual(['outer', 'inner']);
    expect(nexjob.enqueued(double)).toHaveLength(2);
    expect(await retry('last')).toBe(true);
    expect(passedOver).toMatchObject([{ reason: 'noSuchStep' }]);
  });
});

test('a step whose result is too large is not done again, even if the handler throws another error', async () => {
  const caught = [];
  let done = 0;
  const handler = (ctx) =>
    ctx
      .step('export', () => 'x'.repeat(5000 + done++))
      .catch((error) => {
        caught.push(error);
        throw new Error('The export failed');
      });
  const { nexjob, id, job } = await begin(handler, { maxPayloadBytes: 2000, maxAttempts: 3 });
  await nexjob.advance('1d');
  expect([done, (await job()).attempts]).toEqual([1, 3]);
  expect(caught[2]).toBeInstanceOf(NonRetryableError);
  expect(caught[2].message).toContain('The result of step "export" is larger than maxPayloadBytes');
  await nexjob.control.retryJob(id);
  await nexjob.advance('1d');
  expect(done).toBe(2);
});

test.each([true, false])('a failed step that runs again warns if later steps were done (%s)', async (compensates) => {
  const { nexjob, job } = await begin(async (ctx) => {
    try {
      await ctx.step('ship', () => ctx.attempt > 1 || Promise.reject(new Error('closed')));
    } catch (error) {
      if (compensates) await ctx.step('refund', () => {});
      throw error;
    }
  });
  await nexjob.advance('1h');
  const warning = { level: 'warn', message: expect.stringMatching(/"ship".*"refund".*"retry"/) };
  expect(await job()).toMatchObject({ status: 'succeeded', logs: compensates ? [warning] : [] });
});

test.each([1, 2])('a retry that is cut off after %i writes still revives all that was cancelled', async (writes) => {
  const { client, create, start: startNode, pass } = cluster();
  const link = (index) => [`n${index}`, { job: double, input: 1, after: index ? [`n${index - 1}`] : [] }];
  const { n0 } = await client.enqueueGraph(Object.fromEntries(range(1100).map(link)));
  await Promise.all([client.control.cancelJob(n0.id), pass(100)]);
  expect((await client.counts()).default).toMatchObject({ cancelled: 1100 });

  const operator = create();
  let left = writes;
  operator.storage.intercept = (method, [write], call) => {
    if (left === 0) return new Promise(() => {});
    if (method === 'commit' && write.moves.some(({ job }) => job.state === 'cancelled')) left--;
    return call();
  };
  operator.control.retryJob(n0.id).catch(() => {});
  await pass(100);
  expect((await client.counts()).default.cancelled).toBeGreaterThan(0);
  await startNode({ jobs: [broken] });
  await pass(130_000);
  expect((await client.counts()).default).toMatchObject({ cancelled: 0, enqueued: 1, awaiting: 1099 });
});

test("a job that its caller's retry has retried ends with that caller, though no later write gets through", async () => {
  const { client, start: startNode, pass } = cluster();
  const idler = defineJob({ name: 'idler', execute: (_, ctx) => ctx.waitForSignal('wait', approved) });
  const job = caller((ctx) => ctx.invoke('idle', idler));
  const node = await startNode({ jobs: [job, idler] });
  const { id } = await client.enqueue(job);
  await pass(100);
  await Promise.all([client.control.cancelJob(id), pass(100)]);

  let retried = false;
  node.storage.intercept = (method, [write], call) => {
    if (retried) return new Promise(() => {});
    retried = method === 'commit' && write.moves.some(({ job }) => job.name === 'idler');
    return call();
  };
  await Promise.all([client.control.retryJob(id), pass(100)]);
  expect((await client.counts()).default).toMatchObject({ cancelled: 0 });
  await Promise.all([client.control.cancelJob(id), pass(100)]);
  expect((await client.counts()).default).toMatchObject({ cancelled: 2 });
});

describe('a deploy under a suspended job', () => {
  async function deploy(next) {
    const done = [];
    const step = (ctx, name) => ctx.step(name, () => done.push(name));
    let handler = async (ctx) => {
      await step(ctx, 'a');
      await step(ctx, 'b');
      await Promise.all([ctx.sleep('nap', '1h'), ctx.invoke('child', double, 1, { delay: '1d' })]);
    };
    const begun = await begin((ctx) => handler(ctx));
    handler = (ctx) => next(ctx, (name) => step(ctx, name));
    await begun.nexjob.advance('1h');
    return { ...begun, done };
  }

  test('new steps run, stored ones do not, and a wait goes on as it was begun', async () => {
    const { nexjob, done, job } = await deploy(async (ctx, step) => {
      for (const name of ['b', 'new', 'a']) await step(name);
      await ctx.sleep('nap', '10d');
      return ctx.invoke('child', double, 100);
    });
    await nexjob.advance('1d');
    expect([done, (await job()).result]).toEqual([['a', 'b', 'new'], 2]);
  });

  test('a wait that is gone is passed by, and its job is cancelled at the end', async () => {
    const { nexjob, job } = await deploy(() => 'short');
    expect([(await job()).result, nexjob.enqueued(double)[0].status]).toEqual(['short', 'cancelled']);
  });

  test('a name that has changed its kind fails the job, and says so', async () => {
    const { job } = await deploy((_, step) => step('nap'));
    const message = expect.stringContaining('"nap" was a sleep in an earlier run, and is now a step');
    expect(await job()).toMatchObject({ status: 'failed', attempts: 1, error: { message } });
  });
});

describe('what it costs the store', () => {
  /** Counts the calls of some instances, and the characters that they read. */
  function meter(...storages) {
    const used = { calls: 0, read: 0 };
    for (const storage of storages) {
      storage.intercept = async (_method, _args, call) => {
        const answer = await call();
        used.calls++;
        used.read += JSON.stringify(answer ?? '').length;
        return answer;
      };
    }
    return used;
  }

  test('a loop of a step and a wait reads in proportion to its turns, also as it moves between nodes', async () => {
    const { client, start: startNode, pass } = cluster({ workers: 1 });
    const ran = [];
    const loopOn = (node) =>
      caller(async (ctx) => {
        for (const turn of range(200)) {
          await ctx.step('work', () => ran.push([turn, node]) && 'x'.repeat(200));
          await ctx.waitForSignal('next', 'next');
        }
      });
    const nodes = await Promise.all([0, 1].map((node) => startNode({ jobs: [loopOn(node)] })));
    const used = meter(...nodes.map(({ storage }) => storage));
    const { id } = await client.enqueue('caller');
    const readBy = [];
    for (const turn of range(200)) {
      await pass(1);
      readBy.push(used.read);
      await nodes[turn % 2].sendSignal('next', turn, { key: id });
    }
    await pass(10);
    expect(await client.getJob(id)).toMatchObject({ status: 'succeeded' });
    expect(ran.map(([turn]) => turn)).toEqual(range(200));
    expect(ran.filter(([, node]) => node === 1).length).toBeGreaterThan(50);
    expect(readBy[199] - readBy[149]).toBeLessThan(1.2 * (readBy[100] - readBy[50]));
  });

  test('suspended jobs cost an idle node no calls', async () => {
    const { client, start: startNode, pass } = cluster();
    const job = caller((ctx) => ctx.waitForSignal('ok', approved));
    const used = meter((await startNode({ jobs: [job] })).storage);
    const idle = async () => {
      await pass(600_000);
      const before = used.calls;
      await pass(600_000);
      return used.calls - before;
    };
    const without = await idle();
    await client.enqueueMany(job, Array(1000).fill(undefined));
    expect(await idle()).toBeLessThan(1.05 * without);
    expect((await client.counts()).default.scheduled).toBe(1000);
  });

  test('Promise.all of many invokes takes calls in proportion to its batches', async () => {
    const storage = interceptable();
    const job = caller((ctx) => Promise.all(range(1000).map((each) => ctx.invoke('each', double, each))));
    const nexjob = await start({ storage, jobs: [job, double], workers: 200 });
    const used = meter(storage);
    expect(await run(nexjob, job)).toEqual(range(1000).map((each) => each * 2));
    expect(used.calls).toBeLessThan(400);
  });

  test('a chain is cancelled and revived in calls that follow its batches', async () => {
    const storage = interceptable(memoryStorage());
    const nexjob = await start({ storage, jobs: [double], workers: 0 });
    const link = (index) => [`n${index}`, { job: double, input: 1, after: index ? [`n${index - 1}`] : [] }];
    const { n0, n2999 } = await nexjob.enqueueGraph(Object.fromEntries(range(3000).map(link)));
    const used = meter(storage);
    await nexjob.control.cancelJob(n0.id);
    await expect(nexjob.waitFor(n2999.id)).rejects.toThrow('was cancelled');
    await nexjob.control.retryJob(n0.id);
    expect((await nexjob.counts()).default).toMatchObject({ enqueued: 1, awaiting: 2999 });
    expect(used.calls).toBeLessThan(300);
  });
});
