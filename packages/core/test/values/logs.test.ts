import { once } from 'node:events';
import { createServer } from 'node:http';
import { format, inspect } from 'node:util';
import { defineJob } from '@nexjob/core';
import { withoutUrlSecrets } from '@nexjob/core/secrets';
import axios from 'axios';
import got from 'got';
import ky from 'ky';
import pino from 'pino';
import { afterAll, beforeAll, expect, onTestFinished, test, vi } from 'vitest';
import { eventually, mockLogger, run, start } from '../harness.js';

const server = createServer((_, response) => response.writeHead(401).end('{}'));
beforeAll(() => once(server.listen(0, '127.0.0.1'), 'listening'));
afterAll(() => void server.close());

const url = () => `http://127.0.0.1:${server.address().port}/pay?key=hunter2`;
const [headers, json] = [{ authorization: 'Bearer hunter2' }, { card: 'hunter2' }];
const post = () => axios.post(url(), json, { headers, proxy: false });

const CALLS = [
  ['axios', post],
  ['got', () => got.post(url(), { headers, json })],
  ['ky', () => ky.post(url(), { headers, json })],
  [
    'a wrapper',
    () => post().catch((cause) => Promise.reject(Object.assign(new Error('401', { cause }), { cause2: cause }))),
  ],
  ['Promise.any', () => Promise.any([post()])],
  ['an interceptor that throws the response', () => post().catch((error) => Promise.reject(error.response))],
];

const LOGGERS = {
  'the default': (lines) => {
    for (const level of ['warn', 'error']) {
      const spy = vi.spyOn(console, level).mockImplementation((...args) => lines.push(format(...args)));
      onTestFinished(() => spy.mockRestore());
    }
  },
  pino: (lines) => pino({}, { write: (line) => lines.push(line) }),
  'a logger that shows everything': (lines) => {
    const write = (...args) => lines.push(inspect(args, { depth: 12, showHidden: true }));
    return { debug: write, info: write, warn: write, error: write };
  },
};

for (const [name, make] of Object.entries(LOGGERS)) {
  test.each(CALLS)(`${name} is given none of the request behind an error from %s`, async (_, call) => {
    const lines = [];
    const job = defineJob({
      name: 'job',
      execute: (_input, { logger }) =>
        call().catch((err) => {
          logger.warn({ tries: [{ err }] }, 'nested');
          logger.warn('formatted: %j %o', err, err);
          throw err;
        }),
      onDeadLetter: (_job, error) => Promise.reject(error),
    });
    const nexjob = await start({ jobs: [job], logger: make(lines), maxAttempts: 1 });
    const { id } = await nexjob.enqueue(job);
    await eventually(() => expect(lines).toHaveLength(4));
    expect(lines.find((line) => line.includes('will not be tried again'))).toMatch(/401|All promises/);
    expect(lines.join('\n')).not.toContain('hunter2');
    expect(JSON.stringify(await nexjob.getJob(id))).not.toContain('hunter2');
  });
}

const DSN = 'postgres://app:hunter2@db/shop?sslkey=hunter2';

test.each([
  ['fetch', () => fetch(url().replace('//', '//me:hunter2@'))],
  ['fetch, given only a path', () => fetch('/pay?key=hunter2')],
  ['a driver', () => Promise.reject(new Error(`Cannot connect to ${DSN}`))],
  ['thrown text', () => Promise.reject(DSN)],
  ['a cause', () => Promise.reject(new Error('no', { cause: new Error(DSN) }))],
  ['a small field', () => Promise.reject(Object.assign(new Error('no'), { reason: DSN }))],
  ['a message that is cut at the password', () => Promise.reject(new Error(`${'x'.repeat(1976)} ${DSN}`))],
])('the secrets in a URL from %s are neither stored nor logged, and the input keeps them', async (_, call) => {
  const lines = [];
  const job = defineJob({ name: 'job', execute: (_input, ctx) => ctx.step('call', call) });
  const logger = LOGGERS['a logger that shows everything'](lines);
  const nexjob = await start({ jobs: [job], logger, maxAttempts: 1 });
  const { id } = await nexjob.enqueue(job, { dsn: DSN, error: new Error(DSN) });
  await expect(nexjob.waitFor(id)).rejects.toThrow();
  const { input, ...rest } = await nexjob.getJob(id);
  expect(input).toMatchObject({ dsn: DSN, error: { message: DSN } });
  expect(rest.errors).toHaveLength(1);
  expect(JSON.stringify([rest, lines])).not.toContain('hunter2');
});

test.each([
  ['GET https://a.test/pay?key=s(1)&b=2: 401', 'GET https://a.test/pay?…: 401'],
  ["'https://token@a.test/x#access_token=s'", "'https://***@a.test/x#…'"],
  ['redis://:p/a@ss@[::1]:6379 amqp://me:a?b@mq', 'redis://***@[::1]:6379 amqp://***@mq'],
  ['mongodb://me:s@a:1,b:2/db?user=a@b&password=s', 'mongodb://***@a:1,b:2/db?…'],
  ['sqlserver://db;user=sa;password=s;encrypt=true', 'sqlserver://db;user=sa;password=***;encrypt=true'],
  ['Is it http://a.test:80/@me#top? at file:///a/@b/c.js?v=1:2:3', undefined],
])('the text %s is shown as %s', (text, shown = text) => {
  expect(withoutUrlSecrets(text)).toBe(shown);
  expect(withoutUrlSecrets(shown)).toBe(shown);
});

test('an error that carries nothing is logged as the very object', async () => {
  const [error, logger] = [Object.assign(new TypeError('no', { cause: new Error('why') }), { code: 1 }), mockLogger()];
  const job = defineJob({ name: 'job', execute: () => Promise.reject(error) });
  await (await start({ jobs: [job], logger })).enqueue(job);
  await eventually(() => expect(logger.warn.mock.calls[0][0].err).toBe(error));
});

const hide = (text) => text.replaceAll('hunter2', '***');

test.each([
  ['paths', { redact: ['user.iban'] }, "{ user: { id: 7, iban: '[Redacted]' } }"],
  [
    'wildcards, below its level',
    { level: 'error', redact: { paths: ['*.iban'], remove: true } },
    '{ user: { id: 7 } }',
  ],
  ['a serializer', { serializers: { user: ({ id }) => id } }, '{ user: 7 }'],
  ['a nested key', { nestedKey: 'data', redact: ['user'], messageKey: 'text' }, "{ user: '[Redacted]' }"],
  ['a hook', { hooks: { streamWrite: hide }, msgPrefix: 'app: ' }, "{ user: { id: 7, iban: '***' } }"],
])('what pino hides by %s is not stored with the job', async (_, options, fields) => {
  const lines = [];
  const logger = pino(options, { write: (line) => lines.push(line) }).child({ service: 'billing' });
  const job = defineJob({
    name: 'job',
    execute: (_input, ctx) => ctx.logger.info({ user: { id: 7, iban: 'hunter2' } }, 'paid %d%%', 100),
  });
  const nexjob = await start({ jobs: [job], logger });
  await run(nexjob, job);
  const { id } = (await nexjob.findJobs()).jobs[0];
  expect((await nexjob.getJob(id)).logs).toMatchObject([{ message: 'paid 100%', fields }]);
  expect(lines.filter((line) => line.includes('paid'))).toHaveLength(options.level ? 0 : 1);
});
