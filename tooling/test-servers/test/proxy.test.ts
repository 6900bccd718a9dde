import { once } from 'node:events';
import { connect, createServer } from 'node:net';
import { startProxy } from '@nexjob/test-servers';
import { beforeEach, expect, test } from 'vitest';

let proxy;
let received;

beforeEach(async () => {
  received = '';
  const echo = createServer((socket) => {
    socket.on('error', () => {}).on('data', (chunk) => (received += chunk));
    socket.pipe(socket);
  });
  await once(echo.listen(0, '127.0.0.1'), 'listening');
  proxy = await startProxy(`echo://user@127.0.0.1:${echo.address().port}/path`);
  return async () => {
    await proxy.stop();
    echo.close();
  };
});

const open = () => connect(proxy.port, '127.0.0.1').on('error', () => {});

async function roundTrip(socket, text) {
  socket.write(text);
  return String(await once(socket, 'data'));
}

test('changes only the address in the URL', () => {
  expect(proxy.url).toBe(`echo://user@127.0.0.1:${proxy.port}/path`);
});

test('cut resets old and new connections until resume', async () => {
  const socket = open();
  await roundTrip(socket, 'a');
  proxy.cut();
  await expect(once(socket, 'data')).rejects.toThrow('ECONNRESET');
  await expect(once(open(), 'data')).rejects.toThrow('ECONNRESET');
  proxy.resume();
  expect(await roundTrip(open(), 'b')).toBe('b');
});

test('stalled replies let a request through, and arrive after resume', async () => {
  proxy.stall('replies');
  const socket = open();
  const reply = roundTrip(socket, 'a');
  await expect.poll(() => received, { timeout: 10_000 }).toBe('a');
  expect(socket.bytesRead).toBe(0);
  proxy.resume();
  expect(await reply).toBe('a');
});

test('a cut loses what a stall held back', async () => {
  const socket = open();
  await roundTrip(socket, 'a');
  proxy.stall();
  await new Promise((written) => socket.write('lost', written));
  proxy.cut();
  proxy.resume();
  await roundTrip(open(), 'b');
  expect(received).toBe('ab');
});

test('a silently dropped connection stays open and carries nothing, while a new one works', async () => {
  const socket = open();
  await roundTrip(socket, 'a');
  proxy.dropSilently();
  await new Promise((written) => socket.write('lost', written));
  expect(await roundTrip(open(), 'b')).toBe('b');
  expect(received).toBe('ab');
  expect(socket.readyState).toBe('open');
});

test('delay applies each way', async () => {
  proxy.delay(50);
  const start = performance.now();
  await roundTrip(open(), 'a');
  expect(performance.now() - start).toBeGreaterThan(90);
});
