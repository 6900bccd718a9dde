import { defineJob, NonRetryableError } from '@nexjob/core';
import { describe, expect, test, vi } from 'vitest';
import { clientOf, eventually, instance } from './support/client.js';

const MASK = '••••••';

/** A job with this input, which no node runs. */
async function stored(input, options) {
  const nexjob = instance();
  const { id } = await nexjob.enqueue('task', input, { queue: 'default', tags: ['a'], priority: 'high' });
  const client = clientOf(nexjob, options);
  async function edit(change) {
    const { text } = await client.read('draft', { id });
    return nexjob.getJob((await client.write('enqueueAgain', { id, input: change(text) })).id);
  }
  const shown = async () => JSON.parse((await client.read('job', { id })).input);
  return { ...client, nexjob, id, edit, shown };
}

test('no read shows a secret, wherever the job put it', async () => {
  const job = defineJob({
    name: 'leaky',
    async execute(input, ctx) {
      await ctx.step('sign in', () => ({ accessToken: 'HIDDEN-step' }));
      await ctx.saveCheckpoint(new Map([['client_secret', 'HIDDEN-checkpoint']]));
      await Promise.all([ctx.emit('Using HID'), ctx.emit('DEN-input'), ctx.emit({ token: 'HIDDEN-output' })]);
      await ctx.reportProgress(5, `Using ${input.apiKey}`);
      ctx.logger.info(
        { headers: { 'x-api-key': 'HIDDEN-log' }, credentials: { a: "it's, HIDDEN" }, user: 'visible' },
        'Calling',
      );
      ctx.logger.info(
        { token: Buffer.from('\xde\xad', 'latin1'), secret: new Map([['a', 'HIDDEN']]) },
        'with password=HIDDEN-message at postgres://app:HIDDEN-url@db',
      );
      // Long enough to be cut short wherever an error is stored.
      const { token } = await ctx.step('renew', () => ({ token: `HIDDEN-${'long'.repeat(600)}` }));
      const echoes = `${input.apiKey}, HIDDEN-step, HIDDEN-checkpoint, HIDDEN-log and ${token}`;
      if (input.fail) throw new NonRetryableError(`The database refused ${echoes}`);
      return { password: 'HIDDEN-result', echo: input.apiKey };
    },
  });
  const order = defineJob({ name: 'order', execute() {} });
  const trigger = {
    system: 'test',
    source: 'orders',
    options: { job: order },
    async run(intake) {
      await intake.store({ id: '1', body: '{"pin":"HIDDEN-body"}', headers: { Authorization: 'HIDDEN-header' } });
      intake.interrupted(new Error('Refused jwt=HIDDEN-broker'));
      await new Promise((resolve) => intake.signal.addEventListener('abort', resolve));
    },
  };
  const input = { apiKey: 'HIDDEN-input' };
  const nexjob = instance({
    jobs: [job],
    triggers: [trigger],
    recurring: { nightly: { job, cron: '0 0 1 1 *', input } },
  });
  await nexjob.start();
  await nexjob.enqueueMany(job, [input, { ...input, fail: true }]);
  await eventually(async () => {
    expect((await nexjob.counts()).default).toMatchObject({ succeeded: 2, failed: 1 });
    expect((await nexjob.insights.triggers())[0].lastError).toBeDefined();
  });

  const { jobs } = await nexjob.findJobs();
  const reads = [
    ...['failures', 'schedules', 'triggers', 'nodes'].map((name) => [name, {}]),
    ['jobs', { filter: {} }],
    ['schedule', { id: 'nightly' }],
    ...jobs.flatMap(({ id }) => ['job', 'steps', 'draft', 'workflow'].map((name) => [name, { id }])),
  ];
  const everything = async ({ read }) => JSON.stringify(await Promise.all(reads.map((each) => read(...each))));
  const masked = await everything(clientOf(nexjob));
  expect(masked).not.toMatch(/HIDDEN|Buffer de ad/);
  expect(masked).toContain("user: 'visible'");
  const { read } = clientOf(nexjob);
  for (const [text, count] of Object.entries({ 'HIDDEN-step': 0, 'HIDDEN-log': 0, refused: 1 })) {
    expect((await read('jobs', { filter: { text } })).jobs, text).toHaveLength(count);
    expect(await read('count', { filter: { text }, action: 'retryJob' }), text).toMatchObject({ count });
  }
  const open = await everything(clientOf(nexjob, { mask: false }));
  for (const place of 'output step checkpoint log message url result body header broker input'.split(' ')) {
    expect(open).toContain(`HIDDEN-${place}`);
  }
});

test('names that look like secrets are masked, and their lookalikes are not', async () => {
  const secret =
    'password passwordHash DB_PASSWORD newpassword apiKey X-API-Key apikey refresh_token cardNumber awsSecretAccessKey auth cookie privateKey'.split(
      ' ',
    );
  const plain = 'author maxTokens key idempotencyKey passenger secretary shipping tokenizer'.split(' ');
  const shown = await (await stored(Object.fromEntries([...secret, ...plain].map((key) => [key, 1])))).shown();
  expect(Object.keys(shown).filter((key) => shown[key] === MASK)).toEqual(secret);
});

test.each([
  ['{"password":"a \\" b","n":1}', `{"password":"${MASK}","n":1}`],
  ['{"body":"{\\"token\\":\\"a b\\"}"}', `{"body":"{\\"token\\":\\"${MASK}\\"}"}`],
  ['{"secret": {"a": ["}"]}, "n": 1}', `{"secret": ${MASK}, "n": 1}`],
  ['<a><Password>a b</Password></a>', `<a><Password>${MASK}</Password></a>`],
  ['https://example.com/?token=abc&page=2', `https://example.com/?token=${MASK}&page=2`],
  ['redis://:p@ss@host:6379', `redis://:${MASK}@host:6379`],
  ['Authorization: Bearer abc', `Authorization: Bearer ${MASK}`],
  ["password: 'cut sho", `password: '${MASK}`],
  ['TokenError: expired at http://host:80/a', 'TokenError: expired at http://host:80/a'],
  [
    [['Cookie', 'a'], { name: 'token', value: 'b' }],
    [['Cookie', MASK], { name: 'token', value: MASK }],
  ],
])('%j is shown as %j', async (input, expected) => {
  expect(await (await stored(input)).shown()).toEqual(expected);
});

test('the hook adds and removes masks, and hides the value if it throws', async () => {
  const mask = ({ key, job, secret }) =>
    key === 'odd' ? job.no.such : key === 'email' || (secret && key !== 'pageToken');
  const { shown } = await stored({ email: 'a', pageToken: 'b', password: 'c', odd: 'd', name: 'e' }, { mask });
  expect(await shown()).toEqual({ email: MASK, pageToken: 'b', password: MASK, odd: MASK, name: 'e' });
});

test('searches, counts, cursors and bulk actions cannot tell a right guess from a wrong one', async () => {
  const nexjob = instance();
  await nexjob.enqueueMany('task', Array(300).fill({ user: 'Visible', password: 'hunter2' }), { queue: 'default' });
  const { read, write } = clientOf(nexjob);
  const findJobs = vi.spyOn(nexjob, 'findJobs');
  for (const text of ['hunter', 'wrong', '••', '"password":"h']) {
    expect(await read('jobs', { filter: { text } })).toEqual({ jobs: [] });
    const { count, asOf } = await read('count', { filter: { text }, action: 'deleteJob' });
    expect(count).toBe(0);
    expect(await write('matchingJobs', { filter: { text }, action: 'deleteJob', asOf })).toMatchObject({ changed: 0 });
  }
  // The store never sees the guess, so nothing that it answers can depend on it.
  expect(new Set(findJobs.mock.calls.map(([options]) => options.text))).toEqual(new Set([undefined]));
  expect(await read('count', { filter: { text: '"user":"visible' }, action: 'deleteJob' })).toMatchObject({
    count: 300,
  });
});

test('the address of a group of failures does not depend on a secret that its error repeats', async () => {
  const job = defineJob({
    name: 'task',
    execute: ({ password }) => Promise.reject(new NonRetryableError(`Bad ${password}`)),
  });
  const nexjob = instance({ jobs: [job] });
  await nexjob.start();
  await nexjob.enqueueMany(job, [{ password: 'swordfish' }, { password: 'letmein' }]);
  await eventually(async () => expect((await nexjob.counts()).default.failed).toBe(2));
  const { read } = clientOf(nexjob);
  const { groups } = await read('failures');
  expect(groups).toMatchObject([{ count: 2, error: { message: `Bad ${MASK}` } }]);
  expect((await read('jobs', { filter: { failure: groups[0].error.failure } })).jobs).toHaveLength(2);
});

describe('editing an input', () => {
  test('keeps every value that was not edited, and the options', async () => {
    const input = {
      note: 'before',
      password: { deep: [1n, new Date(5)] },
      url: 'postgres://app:pw@db/before',
      dots: `card ${MASK} 1234`,
      rich: [new Date(1), 2n ** 70n, Buffer.from([0, 255]), new Uint8Array([1]), new Map([[1, new Set(['a'])]])],
      odd: [undefined, Number.NaN, -0, /a/g, new Float32Array([1.5]), '\0\ud800'],
      literal: { $date: 'not a date', $$map: 1 },
    };
    const { edit } = await stored(input);
    const job = await edit((text) => text.replaceAll('before', 'after'));
    expect(job.input).toStrictEqual({ ...input, note: 'after', url: 'postgres://app:pw@db/after' });
    expect(job).toMatchObject({ tags: ['a'], priority: 'high' });
  });

  test('keeps each secret with its item when a list changes, and takes a new one', async () => {
    const { edit } = await stored([1, 2, 3].map((n) => ({ n, token: `t${n}` })));
    const job = await edit((text) => {
      const [, second, third] = JSON.parse(text);
      return JSON.stringify([third, { ...second, token: 'new' }]);
    });
    expect(job.input).toEqual([
      { n: 3, token: 't3' },
      { n: 2, token: 'new' },
    ]);
  });

  test.each([
    ['{"note":"•••1•••"}', 'moved to where it would be shown'],
    ['{"note":"password=•••1•••"}', 'moved to where it would be shown'],
    [`{"password":"${MASK}"}`, 'stands for no stored value'],
    ['{"password":"•••9•••"}', 'stands for no stored value'],
    ['{"at":{"$date":"tomorrow"}}', '"$date" must hold a time'],
    ['{"id":12345678901234567891}', 'too large for a number'],
    ['{"$date":"2030-02-31T09:00:00Z"}', '"$date" must hold a time'],
    ['{"$bytes":"A"}', '"$bytes" must hold base64'],
    ['{"$uint8":"AQJ"}', '"$uint8" must hold base64'],
    ['1e999', 'too large for a number'],
    ['[1e-999]', 'too small'],
    ['{"a":', 'not JSON'],
    [`${'['.repeat(1000)}${']'.repeat(1000)}`, 'nested more than'],
  ])('refuses bad input %#, and stores nothing', async (text, cause) => {
    const { edit, nexjob } = await stored({ password: 'two words' });
    await expect(edit(() => text)).rejects.toThrow(cause);
    expect((await nexjob.findJobs()).jobs).toHaveLength(1);
  });

  test('refuses a mask that was copied into a new job', async () => {
    const { write } = await stored(1);
    const input = `{"password":"${MASK}"}`;
    await expect(write('enqueue', { name: 'task', queue: 'default', input })).rejects.toThrow(/^400 .*mask/);
  });

  test('shows a cycle, and a value that unfolds without end, within bounds', async () => {
    let wide = ['x'.repeat(100_000)];
    for (let level = 0; level < 40; level++) wide = [wide, wide, wide];
    const loop = { at: new Date(0) };
    loop.self = loop;
    const { read, write, id, nexjob } = await stored({ loop, wide });
    const { input } = await read('job', { id });
    expect(input).toContain('circular');
    expect(input.length).toBeLessThan(110_000);
    expect(await read('draft', { id })).toEqual({});
    const again = await nexjob.getJob((await write('enqueueAgain', { id })).id);
    expect(again.input.loop.self).toBe(again.input.loop);
  });
});
