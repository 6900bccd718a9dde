import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { Readable } from 'node:stream';
import { createTestNexJob } from '@nexjob/core/testing';
import { expect, onTestFinished, test, vi } from 'vitest';
import { readPage, review } from '../src/jobs.js';

async function* eventsAt(url, headers = {}) {
  for await (const line of createInterface(Readable.fromWeb((await fetch(url, { headers })).body))) {
    if (line.startsWith('data: ')) yield JSON.parse(line.slice(6));
  }
}

test('a document is read although its worker is killed, and is published once it is approved', async () => {
  const app = spawn(process.execPath, ['dist/main.js', '--port', '0'], { stdio: ['ignore', 'pipe', 'ignore'] });
  onTestFinished(() => void app.kill());
  let printed = '';
  app.stdout.on('data', (text) => {
    printed += text;
  });
  const [, url] = await vi.waitUntil(() => printed.match(/Open (\S+)/), 25_000);
  const post = (path, body) =>
    fetch(url + path, { method: 'POST', headers: { 'content-type': 'application/json' }, body: JSON.stringify(body) });
  expect(await (await fetch(url)).text()).toContain('Document review');
  expect((await post('/documents', { pages: 0 })).status).toBe(400);

  const { id } = await (await post('/documents', { pages: 6 })).json();
  const events = [];
  for await (const event of eventsAt(`${url}/documents/${id}/events`)) {
    events.push(event);
    if (event.data?.kind === 'question') await post(`/documents/${id}/decision`, { approved: true });
  }
  const pages = new Map(events.flatMap(({ data }) => (data?.kind === 'page' ? [[data.page, data]] : [])));
  expect([...pages.keys()].sort()).toEqual([1, 2, 3, 4, 5, 6]);
  expect(pages.get(5).attempt).toBe(2);
  expect(printed).toContain('The worker was killed');
  expect(events.filter(({ data }) => data?.kind === 'question')).toHaveLength(1);
  expect(events.findLast(({ type }) => type === 'progress').percent).toBe(100);
  expect(events.at(-1)).toMatchObject({ status: 'succeeded', result: 'Published, with 1437 words' });

  const resumed = eventsAt(`${url}/documents/${id}/events`, { 'last-event-id': events.at(-1).cursor });
  for await (const { type } of resumed) expect(type).not.toBe('output');
  app.kill('SIGINT');
  expect(await once(app, 'exit')).toEqual([0, null]);
}, 60_000);

test('a review that nobody answers ends after three days', async () => {
  const nexjob = createTestNexJob({ jobs: [review, readPage] });
  const { id } = await nexjob.enqueue(review, { pages: 1 });
  expect(await nexjob.waitFor(id)).toBe('Nobody decided in time');
});
