import { execFile, spawnSync } from 'node:child_process';
import { promisify } from 'node:util';
import { createNexJob, defineJob, defineSignal, memoryStorage, StorageUnavailableError } from '@nexjob/core';
import { bearerAuth, jobsApi, startJobsApi } from '@nexjob/http';
import { Validator } from '@seriousme/openapi-schema-validator';
import { Ajv2020 } from 'ajv/dist/2020.js';
import fastify from 'fastify';
import { expect, onTestFinished, test, vi } from 'vitest';
import { z } from 'zod';

const greet = defineJob({
  name: 'greet',
  input: z.object({ name: z.string() }),
  partition: ({ name }) => name,
  async execute({ name }, ctx) {
    await ctx.reportProgress(50, 'Half');
    for (const word of ['Hello', name]) ctx.emit(word);
    if (name === 'nobody') throw new Error('No such person');
    return { greeted: name, count: 1n };
  },
  retry: { maxAttempts: 1 },
});
const echo = defineJob({ name: 'echo', execute: (input) => input });
const unlisted = defineJob({ name: 'unlisted', execute() {} });

const approved = defineSignal({ name: 'approved', data: z.object({ by: z.string() }) });
const review = defineJob({
  name: 'review',
  async execute(_, ctx) {
    const approval = await ctx.waitForSignal('approval', approved, { key: 'doc-7' });
    const comment = await ctx.waitForSignal('comment', defineSignal({ name: 'commented' }));
    return [approval.data.by, comment.data];
  },
});

const JSON_TYPE = { 'content-type': 'application/json' };
const logger = { debug() {}, info() {}, warn() {}, error() {} };

async function instance() {
  const nexjob = createNexJob({ storage: memoryStorage(), jobs: [greet, echo, review, unlisted], logger });
  onTestFinished(() => nexjob.stop());
  await nexjob.start();
  return nexjob;
}

/** Every answer that `call` gets is checked against the OpenAPI document, and so is every body that is accepted. */
async function serve(options = {}) {
  const nexjob = await instance();
  const app = fastify();
  const routes = [];
  app.addHook('onRoute', ({ method, url }) => method !== 'HEAD' && routes.push(`${method} ${url}`));
  const api = { nexjob, authorize: bearerAuth(['old', 'secret']), jobs: [greet, 'echo'], ...options };
  app.register(jobsApi(api), { prefix: '/api' });
  const url = `${await app.listen({ host: '127.0.0.1', port: 0 })}/api`;
  onTestFinished(() => app.close());

  const send = (method, path, body?, headers = {}) =>
    fetch(url + path, {
      method,
      body: body?.constructor === Object ? JSON.stringify(body) : body,
      headers: { authorization: 'Bearer secret', ...(body && JSON_TYPE), ...headers },
    });
  const document = await (await send('GET', '/openapi.json')).json();
  function check({ schema }, value) {
    const ajv = new Ajv2020({ strict: false, validateFormats: false });
    ajv.validate({ ...schema, components: document.components }, value);
    expect(ajv.errors).toBeNull();
  }
  async function call(method, path, body?, headers?) {
    const response = await send(method, path, body, headers);
    const answer = await response.json();
    const template = path.replace(/(?<=^\/jobs\/)[^/?]+/, '{id}').replace(/\?.*/, '');
    const { responses, requestBody } = document.paths[template][method.toLowerCase()];
    check(responses[response.ok ? response.status : 'default'].content['application/json'], answer);
    if (response.ok && body?.constructor === Object) check(requestBody.content['application/json'], body);
    return { code: response.status, ...answer };
  }
  return { nexjob, app, url, routes, document, send, call };
}

test('has a valid OpenAPI document of exactly its routes', async () => {
  const { document, routes } = await serve();
  expect(await new Validator().validate(structuredClone(document))).toEqual({ valid: true });
  const described = Object.entries(document.paths).flatMap(([path, operations]) =>
    Object.keys(operations).map(
      (method) => `${method.toUpperCase()} ${document.servers[0].url}${path.replace('{id}', ':id')}`,
    ),
  );
  expect(described.sort()).toEqual(routes.sort());
  const [{ properties }] = document.paths['/jobs'].post.requestBody.content['application/json'].schema.oneOf;
  expect(properties.input).toMatchObject({ required: ['name'] });
});

test('enqueues, waits, reads and cancels', async () => {
  const { call } = await serve();
  const run = async (name) =>
    call('GET', `/jobs/${(await call('POST', '/jobs', { job: 'greet', input: { name } })).id}?wait=20`);
  expect(await run('Ada')).toMatchObject({ status: 'succeeded', result: { greeted: 'Ada', count: '1' } });
  expect((await run('nobody')).error).toEqual({ name: 'Error', message: 'No such person' });

  const { id, code } = await call('POST', '/jobs', { job: 'echo', delay: '1h', tags: ['a'], priority: 7, runAt: null });
  expect(code).toBe(201);
  expect(await call('GET', `/jobs/${id}?wait=1`)).toMatchObject({ status: 'scheduled', tags: ['a'] });
  expect(await call('POST', `/jobs/${id}/cancel`)).toEqual({ code: 200, cancelled: true });
  expect(await call('POST', `/jobs/${id}/cancel`, new URLSearchParams())).toEqual({ code: 200, cancelled: false });
});

test('gives a repeated Idempotency-Key the same job, even after it has ended', async () => {
  const { call } = await serve();
  const post = () => call('POST', '/jobs', { job: 'echo' }, { 'idempotency-key': 'k' });
  const { id } = await post();
  await call('GET', `/jobs/${id}?wait=20`);
  expect(await post()).toEqual({ code: 200, id, duplicate: true });
});

test("sends a listed signal to any key, and any signal to a listed job's id", async () => {
  const { nexjob, call } = await serve({ jobs: [review], signals: [approved] });
  const { id } = await call('POST', '/jobs', { job: 'review' });
  const other = await nexjob.enqueue(unlisted);
  const send = async (signal, key, data, headers?) =>
    (await call('POST', '/signals', { signal, key, data }, headers)).code;
  expect(await send('approved', 'doc-7', { by: 1 })).toBe(422);
  expect(await send('approved', other.id, { by: 'ada' })).toBe(404);
  expect(await send('commented', 'doc-7', 'Fine')).toBe(404);
  for (const code of [201, 200])
    expect(await send('approved', 'doc-7', { by: 'ada' }, { 'idempotency-key': 'k' })).toBe(code);
  expect(await send('commented', id, 'Fine')).toBe(201);
  expect(await call('GET', `/jobs/${id}?wait=20`)).toMatchObject({ result: ['ada', 'Fine'] });
});

test('is closed unless authorize clearly says yes', async () => {
  expect(() => jobsApi({ nexjob: { control: {} }, jobs: ['echo'] })).toThrow('"authorize" is required');
  for (const token of [undefined, '', 'two words']) expect(() => bearerAuth(token)).toThrow('a token must be');
  const { routes, send } = await serve();
  for (const [method, path] of routes.map((route) => route.replace('/api', '').split(' '))) {
    const { status, headers } = await send(method, path, undefined, { authorization: 'Bearer wrong' });
    expect([status, headers.get('www-authenticate')]).toEqual([401, 'Bearer realm="NexJob"']);
  }

  const authorize = vi.fn(() => true);
  const { call, nexjob } = await serve({ authorize });
  for (const answer of [() => 'yes', () => null, () => ({}), () => Promise.reject(new Error()), () => 'read-only']) {
    authorize.mockImplementation(answer);
    expect((await call('POST', '/jobs', { job: 'echo' })).code).toBe(403);
  }
  expect((await call('GET', '/openapi.json')).code).toBe(200);
  authorize.mockReturnValue(true);
  expect((await call('POST', '/jobs/x/cancel', undefined, { origin: 'https://other.example' })).code).toBe(415);
  expect((await nexjob.findJobs()).jobs).toEqual([]);
});

test('reaches no job that it does not list', async () => {
  const { nexjob, call } = await serve();
  const { id } = await nexjob.enqueue(unlisted, undefined, { delay: '1h' });
  const unknown = await call('GET', '/jobs/nonsense');
  expect(unknown.code).toBe(404);
  for (const [method, end] of [
    ['GET', ''],
    ['GET', '/events'],
    ['POST', '/cancel'],
  ]) {
    expect(await call(method, `/jobs/${id}${end}`)).toEqual(unknown);
  }
  expect((await call('POST', '/jobs', { job: 'unlisted' })).code).toBe(404);
  expect((await nexjob.findJobs()).jobs).toMatchObject([{ id, status: 'scheduled' }]);
});

test('says what is wrong with a request, and stores nothing', async () => {
  const { nexjob, call } = await serve({ bodyLimit: 200 });
  for (const [body, code, message, headers] of [
    [{ job: 'greet', input: { name: 1 } }, 422, 'name'],
    ['{"job": "echo", "input": 9007199254740993}', 422, '9007199254740993 would be rounded'],
    [{ job: 'echo', delay: 'soon' }, 400, '"delay"'],
    [{ job: 'echo', queue: 'other' }, 400, 'unknown option "queue"'],
    [{ job: 'greet', input: { name: 'a' }, partition: 'b' }, 400, 'Leave "partition" out'],
    [{ input: 1 }, 400, '"job" is required'],
    [undefined, 400, 'is required'],
    ['{"job": ', 400, 'not JSON'],
    [Buffer.from('{"job": "echo", "input": "é"}', 'latin1'), 400, 'UTF-8'],
    [{ job: 'echo', input: 'a'.repeat(200) }, 413, 'too large'],
    [{ job: 'echo' }, 415, 'application/json', { 'content-type': 'text/plain' }],
  ]) {
    expect(await call('POST', '/jobs', body, headers)).toEqual({ code, message: expect.stringContaining(message) });
  }
  expect((await call('GET', '/jobs/x?wait=61')).code).toBe(400);
  expect((await nexjob.findJobs()).jobs).toEqual([]);
  expect((await call('POST', '/jobs', '\uFEFF{"job": "echo", "input": 0.30000000000000004}')).code).toBe(201);

  vi.spyOn(nexjob, 'enqueue').mockRejectedValue(new StorageUnavailableError('db.internal:5432 is down', 'unknown'));
  const message = 'The store is unavailable. The outcome is unknown';
  expect(await call('POST', '/jobs', { job: 'echo' })).toEqual({ code: 503, message });
});

test('streams events, and goes on after the last that was received', async () => {
  const { call, send } = await serve();
  const { id } = await call('POST', '/jobs', { job: 'greet', input: { name: 'Ada' } });
  async function output(headers?) {
    const text = await (await send('GET', `/jobs/${id}/events`, undefined, headers)).text();
    return [...text.matchAll(/^event: output\ndata: (.*)/gm)].map(([, data]) => JSON.parse(data));
  }
  const [first, second] = await output();
  expect([first.data, second.data]).toEqual(['Hello', 'Ada']);
  expect(await output({ 'last-event-id': first.cursor })).toEqual([second]);
  expect((await call('GET', `/jobs/${id}/events?after=nonsense`)).code).toBe(400);
});

test('ends a watch when its client leaves, and every wait when the server closes', async () => {
  const { nexjob, app, call, send } = await serve();
  const [watch, waitFor] = [vi.spyOn(nexjob, 'watch'), vi.spyOn(nexjob, 'waitFor')];
  const { id } = await call('POST', '/jobs', { job: 'echo', delay: '1h' });
  await (await send('GET', `/jobs/${id}/events`)).body.cancel();
  await vi.waitFor(() => expect(watch.mock.calls[0][1].signal.aborted).toBe(true), 20_000);

  const stream = await send('GET', `/jobs/${id}/events`);
  const waiting = call('GET', `/jobs/${id}?wait=60`);
  await vi.waitFor(() => expect(waitFor).toHaveBeenCalled(), 20_000);
  await app.close();
  expect(await stream.text()).toContain('"status":"scheduled"');
  expect(await waiting).toMatchObject({ status: 'scheduled' });
});

async function onOwnPort() {
  const options = { nexjob: await instance(), authorize: bearerAuth('secret'), jobs: [greet], port: 0 };
  const { url, close } = await startJobsApi(options);
  onTestFinished(close);
  return url;
}
const lacks = (program) => spawnSync(program, ['--version']).status !== 0;
const outputOf = async (program, ...args) =>
  (await promisify(execFile)(program, args, { env: { PATH: process.env.PATH } })).stdout;

test.skipIf(lacks('python3'))("works from Python's standard library", async () => {
  const printed = await outputOf('python3', `${import.meta.dirname}/client.py`, await onOwnPort());
  expect(JSON.parse(printed)).toEqual([['Hello', 'Zoë'], { greeted: 'Zoë', count: '1' }]);
});

test.skipIf(lacks('curl'))('works from curl', async () => {
  const url = await onOwnPort();
  const curl = (...args) => outputOf('curl', '-sS', '--oauth2-bearer', 'secret', ...args);
  const { id } = JSON.parse(await curl(`${url}/jobs`, '--json', '{"job": "greet", "input": {"name": "Ada"}}'));
  expect(await curl('-N', `${url}/jobs/${id}/events`)).toContain('"status":"succeeded"');
  expect(await curl('-X', 'POST', `${url}/jobs/${id}/cancel`)).toBe('{"cancelled":false}');
});
