import { once } from 'node:events';
import { createServer } from 'node:http';
import { createNexJob, defineJob, memoryStorage, NonRetryableError } from '@nexjob/core';
import { dashboard } from '@nexjob/dashboard';
import { onTestFinished, vi } from 'vitest';

const silent = { debug() {}, info() {}, warn() {}, error() {} };

export const eventually = (check) => vi.waitFor(check, { timeout: 15_000, interval: 50 });

export const aborted = (signal) => new Promise((resolve) => signal.addEventListener('abort', resolve));

export const task = defineJob({
  name: 'task',
  execute(input) {
    if (input?.error) throw new NonRetryableError(input.error);
  },
});

/** An instance that stops when the test ends. */
export function instance(options = {}) {
  const nexjob = createNexJob({
    storage: memoryStorage(),
    handleSignals: false,
    logger: silent,
    shutdownTimeout: 500,
    ...options,
  });
  onTestFinished(() => nexjob.stop());
  return nexjob;
}

/** Serves a handler on loopback until the test ends, and gives its origin. */
export async function listen(handler) {
  const server = createServer(handler).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => void server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}`;
}

export const post = (body, headers = {}) => ({
  method: 'POST',
  headers: { 'content-type': 'application/json', ...headers },
  body: typeof body === 'string' ? body : JSON.stringify(body),
});

/** Calls a dashboard as its pages do, with no network between. A refusal rejects with its status and message. */
export function clientOf(nexjob, options = {}) {
  const { fetch } = dashboard({ nexjob, authorize: () => true, ...options });
  const send = (query, init) => fetch(new Request(`http://localhost/jobs?${new URLSearchParams(query)}`, init));
  async function call(query, init) {
    const response = await send(query, init);
    const { data, error } = await response.json();
    if (!response.ok) throw new Error(`${response.status} ${error}`);
    return data;
  }
  return {
    send,
    read: (name, args = {}) => call({ read: name, args: JSON.stringify(args) }),
    write: (name, args) => call({ write: name }, post(args)),
  };
}
