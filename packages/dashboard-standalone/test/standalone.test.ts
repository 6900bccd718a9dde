import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { mkdtemp, rm } from 'node:fs/promises';
import { get } from 'node:http';
import { Server } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { createNexJob, memoryStorage } from '@nexjob/core';
import { basicAuth, startDashboard } from '@nexjob/dashboard-standalone';
import { build } from 'esbuild';
import { expect, onTestFinished, test, vi } from 'vitest';

async function start(options = {}) {
  const nexjob = createNexJob({ storage: memoryStorage(), workers: 0 });
  onTestFinished(() => nexjob.stop());
  const running = await startDashboard({ nexjob, port: 0, ...options });
  onTestFinished(() => running.close());
  return { nexjob, ...running };
}

async function statusWithHost(url, host) {
  const [response] = await once(get(url, { headers: { host } }), 'response');
  return response.resume().statusCode;
}

test('serves /dashboard from a process that runs no jobs, until it is closed', async () => {
  const { nexjob, url, close } = await start();
  await nexjob.enqueue('report', {}, { queue: 'reports' });
  expect(url).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/dashboard$/);
  expect((await (await fetch(`${url}?read=queues`)).json()).data).toMatchObject([{ name: 'reports', nodes: 0 }]);
  expect((await fetch(new URL('/', url))).url).toBe(url);
  expect((await fetch(`${url}x`)).status).toBe(404);
  await close();
  await expect(fetch(url)).rejects.toThrow();
  expect((await nexjob.health()).ok).toBe(true);
});

test('asks for port 5005 on loopback, or on every address with localhostOnly: false', async () => {
  const { listen } = Server.prototype;
  const spy = vi.spyOn(Server.prototype, 'listen').mockImplementation(function () {
    return listen.call(this, 0, '127.0.0.1');
  });
  onTestFinished(() => spy.mockRestore());
  await start({ port: undefined });
  const { url } = await start({ port: ' 8080 ', localhostOnly: false, authorize: () => true });
  expect(spy.mock.calls).toEqual([[{ port: 5005, host: '127.0.0.1' }], [{ port: 8080 }]]);
  expect(await statusWithHost(url, 'jobs.example')).toBe(200);
});

test.each([
  ['jobs/', '/jobs'],
  [' /a//b ', '/a/b'],
  ['/', '/'],
  ['/a:b', '/a:b'],
  ['/tâches', '/t%C3%A2ches'],
])('takes the path %j', async (path, served) => {
  const { url } = await start({ path });
  expect(new URL(url).pathname).toBe(served);
  expect(await (await fetch(url)).text()).toContain('<title>NexJob');
});

test('refuses a foreign Host on loopback, unless it is allowed', async () => {
  const { url } = await start({ allowedHosts: ['Jobs.example'], authorize: () => true });
  for (const host of ['localhost:5005', 'LOCALHOST', '[::1]:80', 'jobs.example:443']) {
    expect(await statusWithHost(url, host)).toBe(200);
  }
  for (const host of ['other.example', 'localhost.other.example', '127.0.0.1.other.example']) {
    expect(await statusWithHost(`${url}?read=queues`, host)).toBe(403);
  }
});

test('enforces authorize on loopback too', async () => {
  const { url } = await start({ authorize: basicAuth({ username: 'ana', password: 'pw' }) });
  expect((await fetch(url)).status).toBe(401);
  expect((await fetch(url, { headers: { authorization: `Basic ${btoa('ana:pw')}` } })).status).toBe(200);
});

test('names what is wrong with its options', async () => {
  await expect(start({ localhostOnly: false })).rejects.toThrow('authorize: () => true');
  await expect(start({ allowedHosts: ['jobs.example'] })).rejects.toThrow('"authorize" is required with allowedHosts');
  await expect(start({ port: 70_000 })).rejects.toThrow('"port" must be a whole number');
  await expect(start({ prot: 1 })).rejects.toThrow('unknown option "prot"');
  const { port } = new URL((await start()).url);
  await expect(start({ port })).rejects.toThrow(`port ${port}: it is in use`);
});

test('works from a minified bundle with no files beside it, and lets the process exit', async () => {
  const folder = await mkdtemp(join(tmpdir(), 'nexjob-dashboard-'));
  onTestFinished(() => rm(folder, { recursive: true }));
  const contents = `
    import { createNexJob, memoryStorage } from '@nexjob/core';
    import { startDashboard } from '@nexjob/dashboard-standalone';
    const nexjob = createNexJob({ storage: memoryStorage() });
    startDashboard({ nexjob, port: 0 }).then(async ({ url, close }) => {
      const script = await (await fetch(url + '?asset=app.js')).text();
      console.log(script.includes('Why it is not running'), (await fetch(url + '?read=job&args={"id":"x"}')).status);
      await close();
      await nexjob.stop();
    });`;
  // Fastify is CommonJS, and esbuild gives an ES module no `require` for Node's own modules.
  const js = "import { createRequire } from 'node:module'; const require = createRequire(import.meta.url);";
  for (const [format, file, banner = {}] of [
    ['esm', 'app.mjs', { js }],
    ['cjs', 'app.cjs'],
  ]) {
    const stdin = { contents, resolveDir: import.meta.dirname };
    await build({
      stdin,
      format,
      banner,
      outfile: join(folder, file),
      bundle: true,
      minify: true,
      platform: 'node',
      logLevel: 'error',
    });
    const { stdout } = await promisify(execFile)(process.execPath, [file], { cwd: folder, env: {} });
    expect(stdout).toBe('true 404\n');
  }
}, 60_000);
