import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { project } from './support.js';

const env = { NEXJOB_API_TOKEN: 'secret\r' };
const post = (url, body, token = 'secret') =>
  fetch(`${url}/jobs`, {
    method: 'POST',
    headers: { authorization: `Bearer ${token}`, 'content-type': 'application/json' },
    body: JSON.stringify(body),
  });

test('serves the listed jobs to whoever has the token, until SIGTERM', async () => {
  const { launch, instance } = project();
  const worker = instance({ jobs: [{ name: 'double', execute: (n) => 2 * n }] });
  await worker.start();
  const { child, answer, ended } = launch(['serve', '--job', 'double', '--port', '0', '--json'], { env });
  const { url } = await answer();
  const { id } = await (await post(url, { job: 'double', input: 21 })).json();
  expect(await worker.waitFor(id)).toBe(42);
  expect((await post(url, { job: 'double' }, 'wrong')).status).toBe(401);
  expect((await fetch(`${url}/dashboard`)).status).toBe(404);
  child.kill('SIGTERM');
  expect((await ended).code).toBe(0);
});

test("serves a module's definitions and the dashboard on one port, each behind its own secret", async () => {
  const { folder, launch, instance } = project();
  await instance().counts();
  writeFileSync(
    join(folder, 'jobs.mjs'),
    "export const job = { name: 'job', queue: 'own', partition: (n) => 'p' + n };",
  );
  const args = ['serve', '--job', 'job', '--module', 'jobs.mjs', '--dashboard', '--port', '0', '--json'];
  const { url, dashboard } = await launch(args, { env: { ...env, NEXJOB_DASHBOARD_PASSWORD: 'pw' } }).answer();
  const { id } = await (await post(url, { job: 'job', input: 1 })).json();
  expect(await instance().getJob(id)).toMatchObject({ queue: 'own', partition: 'p1' });
  const statusWith = async (authorization) => (await fetch(dashboard, { headers: { authorization } })).status;
  expect([await statusWith('Bearer secret'), await statusWith(`Basic ${btoa('admin:pw')}`)]).toEqual([401, 200]);
});

test.each([
  [['--job', 'a'], {}, 'NEXJOB_API_TOKEN'],
  [[], env, '--job'],
  [['--job', 'a', '--dashboard'], env, '--dashboard needs NEXJOB_DASHBOARD_PASSWORD'],
])('refuses to serve with %j and %j', async (args, given, message) => {
  expect(await project().run(['serve', '--port', '0', ...args], { env: given })).toMatchObject({
    code: 2,
    stderr: expect.stringContaining(message),
  });
});
