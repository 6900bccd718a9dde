import { defineJob, encryption, eventStream, memoryStorage, SnoozeError } from '@nexjob/core';
import { createTestNexJob } from '@nexjob/core/testing';
import { expect, test } from 'vitest';
import { create, eventually, fault, interceptable, mockLogger, range, run, start } from './harness.js';
import { HOUR, MINUTE, simulated } from './simulated.js';

async function all(watch) {
  const events = [];
  for await (const event of watch) events.push(event);
  return events;
}
const dataOf = (events) => events.filter(({ type }) => type === 'output').map(({ data }) => data);
const talker = (execute, more = {}) => defineJob({ name: 'talker', execute: (_, ctx) => execute(ctx), ...more });

async function outputInKit(execute) {
  const job = talker(execute);
  const kit = createTestNexJob({ jobs: [job] });
  return dataOf(await all(kit.watch((await kit.enqueue(job)).id)));
}

/** A storage that lists the messages sent between instances on behalf of listeners. */
function overheard() {
  const storage = interceptable();
  const messages = [];
  storage.intercept = (method, [message], call) => {
    if (method === 'notify' && /"(news|wanted)"/.test(message)) messages.push(message);
    return call();
  };
  return { storage, messages };
}

test("a watch moves the test kit's clock, through a sleep of a month", async () => {
  const output = await outputInKit(async (ctx) => {
    ctx.emit('before');
    await ctx.sleep('month', '30d');
    ctx.emit('after');
  });
  expect(output).toEqual(['before', 'after']);
});

test('a watch in the test kit gives up on a job that nothing will run', async () => {
  const job = talker(() => {});
  const kit = createTestNexJob({ jobs: [job], retention: { interval: '100d' } });
  await kit.control.pauseQueue('default');
  await expect(all(kit.watch((await kit.enqueue(job)).id))).rejects.toThrow('Nothing will change');
});

test('branches that wait side by side each emit once, in the order of their waits', async () => {
  const output = await outputInKit((ctx) =>
    Promise.all([
      ...[3, 1, 2].map(async (hours) => {
        await ctx.sleep(`sleep ${hours}`, `${hours}h`);
        ctx.emit(hours);
        await ctx.step(`step ${hours}`, () => {});
        ctx.emit(-hours);
      }),
      ctx.step('at once', () => {}).then(() => ctx.emit(0)),
    ]),
  );
  expect(output).toEqual([0, 1, -1, 2, -2, 3, -3]);
});

test("a step's own retries each emit, and a replay after them does not", async () => {
  let tries = 0;
  const work = (ctx) => ctx.emit(++tries).then(() => tries < 3 && Promise.reject(new Error('again')));
  const output = await outputInKit(async (ctx) => {
    ctx.emit('before');
    await ctx.step('flaky', () => work(ctx), { retry: { maxAttempts: 3 } });
    await ctx.waitForSignal('never', 'nothing', { timeout: '1h' });
    ctx.emit('after');
  });
  expect(output).toEqual(['before', 1, 2, 3, 'after']);
});

test('a run that goes on from a checkpoint loses no output', async () => {
  const output = await outputInKit(async (ctx) => {
    ctx.emit('start');
    for (let page = ctx.checkpoint ?? 0; page < 3; page++) {
      ctx.emit(page);
      await ctx.saveCheckpoint(page + 1);
      await ctx.sleep(`pause ${page}`, '1m');
    }
  });
  expect(output).toEqual(['start', 0, 1, 2]);
});

test('after a snooze, only what is new is added', async () => {
  let runs = 0;
  const output = await outputInKit((ctx) => {
    ctx.emit('checking');
    ctx.emit(++runs);
    if (runs < 3) throw new SnoozeError('1m');
  });
  expect(output).toEqual(['checking', 1, 2, 3]);
});

test("an operator's retry emits afresh", async () => {
  const job = talker((ctx) => ctx.emit('hello').then(() => Promise.reject(new Error('no'))));
  const kit = createTestNexJob({ jobs: [job], maxAttempts: 1, logger: mockLogger() });
  const { id } = await kit.enqueue(job);
  await kit.runUntilIdle();
  await kit.control.retryJob(id);
  const events = await all(kit.watch(id));
  expect(dataOf(events)).toEqual(['hello', 'hello']);
  expect(events.at(-1)).toMatchObject({ status: 'failed', error: { message: 'no' } });
});

test('output outlasts an outage, and a write whose reply is lost is stored once', async () => {
  const storage = interceptable();
  const job = talker(async (ctx) => {
    for (const number of range(3)) await ctx.emit(number);
  });
  const nexjob = await start({ storage, jobs: [job], storageTimeout: 50 });
  let faults = 0;
  storage.intercept = async (method, [write], call) => {
    const answer = await call();
    if (method === 'commit' && write.records[0]?.kind === 'output' && ++faults < 6) throw fault('unknown');
    return answer;
  };
  expect(dataOf(await all(nexjob.watch((await nexjob.enqueue(job)).id)))).toEqual([0, 1, 2]);
});

test('a value that cannot be stored, and a bad cursor, are refused at once', async () => {
  const job = talker((ctx) => void ctx.emit('x'.repeat(2000)));
  const nexjob = await start({ jobs: [job], maxPayloadBytes: 1024 });
  await expect(run(nexjob, job)).rejects.toThrow('The output is larger than maxPayloadBytes');
  expect(() => nexjob.watch('x', { after: 'abc' })).toThrow('"after" must be the cursor of an earlier event');
  await expect(all(nexjob.watch('x'))).rejects.toThrow('There is no job x');
});

test('a signal, a return and a stop each end a watch that is waiting', async () => {
  const nexjob = create();
  const { id } = await nexjob.enqueue(talker(() => {}));
  const controller = new AbortController();
  const watches = [nexjob.watch(id, { signal: controller.signal }), nexjob.watch(id), nexjob.watch(id)];
  for (const watch of watches) expect((await watch.next()).value.status).toBe('enqueued');
  const ends = Promise.allSettled(watches.map((watch) => watch.next()));
  controller.abort(new Error('enough'));
  await watches[1].return();
  await nexjob.stop();
  expect(await ends).toMatchObject([
    { reason: { message: 'enough' } },
    { value: { done: true } },
    { reason: { name: 'StoppedError' } },
  ]);
});

test('nothing is sent before anyone listens, or after they stop, and no payload under a codec', async () => {
  const { storage, messages } = overheard();
  const codec = encryption({ keys: { only: Buffer.alloc(32) }, current: 'only' });
  const job = talker((ctx) => Promise.all([ctx.emit('SECRET'), ctx.reportProgress(1, 'SECRET')]));
  const worker = await start({ storage, codec, jobs: [job] });
  await run(worker, job);
  expect(messages).toEqual([]);

  const heard = [];
  const stop = create({ storage, codec }).on('progress', ({ message }) => heard.push(message), { cluster: true });
  await eventually(() => expect(messages).toHaveLength(1));
  await run(worker, job);
  await eventually(() => expect(heard).toEqual(['SECRET']));
  stop();
  await eventually(() => expect(messages.at(-1)).toContain('"progress",0]'));
  expect(messages.splice(0).join()).not.toContain('SECRET');
  await run(worker, job);
  await worker.stop();
  expect(messages).toEqual([]);
});

test('a cluster listener hears each of a burst of events once, its own too', async () => {
  const storage = memoryStorage();
  const job = talker(() => {});
  const listener = await start({ storage, jobs: [job] });
  const other = await start({ storage, jobs: [job] });
  const ids = [];
  let reached = false;
  listener.on('succeeded', ({ id }) => ids.push(id), { cluster: true });
  listener.on('enqueued', () => (reached = true), { cluster: true });
  await eventually(() => other.enqueue(job, undefined, { delay: '1h' }).then(() => expect(reached).toBe(true)));
  const made = await other.enqueueMany(job, Array(500).fill(undefined));
  await eventually(() => expect(ids.toSorted()).toEqual(made.map(({ id }) => id)));
});

test('a watch is prompted by the node that runs its job, not by polling', async () => {
  const { storage, messages } = overheard();
  const job = talker((ctx) => ctx.emit('hello'));
  const worker = await start({ storage, jobs: [job] });
  const { id } = await worker.enqueue(job, undefined, { delay: '1h' });
  // Its timers never fire.
  const clock = {
    now: Date.now,
    elapsed: () => 0,
    random: Math.random,
    defer: setImmediate,
    after: () => ({ cancel() {} }),
  };
  const events = all(create({ storage, clock }).watch(id));
  await eventually(() => expect(messages).not.toEqual([]));
  await worker.control.runNow(id);
  expect(dataOf(await events)).toEqual(['hello']);
});

test('eventStream frames each event, keeps text as text, and reports a missing job', async () => {
  const job = talker((ctx) => ctx.emit({ text: 'a\n\nevent: forged', big: 1n, set: new Set([1]) }).then(() => 7));
  const nexjob = await start({ jobs: [job] });
  const { id } = await nexjob.enqueue(job);
  await nexjob.waitFor(id);
  const response = eventStream(nexjob.watch(id, { after: null }));
  expect(response.headers.get('content-type')).toContain('text/event-stream');
  const frames = (await response.text()).trim().split('\n\n');
  expect(frames.map((frame) => frame.split('\n').slice(0, 2))).toEqual([
    ['id: 1', 'event: output'],
    ['id: 1', 'event: status'],
  ]);
  expect(frames.map((frame) => JSON.parse(frame.split('\ndata: ')[1]))).toMatchObject([
    { data: { text: 'a\n\nevent: forged', big: '1', set: [1] } },
    { status: 'succeeded', result: 7, ended: true },
  ]);
  expect(await eventStream(nexjob.watch('x')).text()).toMatch(/^event: error\ndata: .*JobNotFoundError/);
});

test('a client that goes away ends its watch', async () => {
  const { storage, messages } = overheard();
  const nexjob = create({ storage });
  const { id } = await nexjob.enqueue(talker(() => {}));
  const reader = eventStream(nexjob.watch(id)).body.getReader();
  await reader.read();
  const pending = reader.read();
  await reader.cancel();
  expect((await pending).done).toBe(true);
  await eventually(() => expect(messages.at(-1)).toContain(`"${id}",0]`));
});

test.each([
  [{}, HOUR, 'true 1'],
  [{ purgeOnSuccess: true }, MINUTE, 'false 1'],
])('output is kept as long as its job or its trace, and purged with it: %j', async (retention, step, atFirst) => {
  const { client, pass, ...cluster } = simulated();
  const job = talker((ctx) => ctx.emit('hello'), { retention });
  const slow = { heartbeatInterval: '1h', heartbeatTimeout: '4h', pollingInterval: '1h' };
  const node = await cluster.start({ ...slow, jobs: [job], retention: { succeeded: '5h' } });
  const store = await node.storage.connect({ clock: { now: Date.now } });
  const stored = async () => (await store.records({ kind: 'output', prefixes: [''], limit: 9 })).length;
  const enqueued = node.enqueue(job);
  await pass(step / 2);
  const { id } = await enqueued;
  const seen = new Set();
  for (const _ of range(8)) {
    const found = client.getJob(id);
    await pass(0);
    seen.add(`${Boolean(await found)} ${await stored()}`);
    await pass(step);
  }
  expect([...seen]).toEqual([atFirst, 'false 0']);
});
