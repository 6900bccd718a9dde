import { spawnSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';

const options = { encoding: 'utf8', timeout: 20_000, killSignal: 'SIGKILL' };
const program = fileURLToPath(new URL('fixtures/program.mjs', import.meta.url));

test.each([
  ['a producer exits by itself', 'producer', 0, ''],
  ['a stopped worker exits by itself', 'stop', 0, 'finished\n'],
  ['SIGTERM lets the job finish, then ends the process', 'SIGTERM', 0, 'finished\n'],
  ['SIGINT does the same', 'SIGINT', 0, 'finished\n'],
  ['an application that listens too ends the process itself', 'listening', 0, 'finished\nclosed\n'],
  ['signal-exit 3 and 4 do not count as the application', 'signal-exit', 0, 'finished\nexit\n'],
  ['an application that listens can enqueue until it ends', 'serving', 0, 'finished\nenqueued\n'],
  ['stop() after a signal is final', 'stop after signal', 0, 'finished\nStoppedError\n'],
  ['handleSignals: false leaves the signal alone', 'unhandled', 'SIGTERM', ''],
])('%s', (_, mode, ending, output) => {
  const { status, signal, stdout, stderr } = spawnSync(process.execPath, [program, mode], options);
  expect({ ending: status ?? signal, stdout, stderr }).toEqual({ ending, stdout: output, stderr: '' });
});

const careless = fileURLToPath(new URL('fixtures/careless.mjs', import.meta.url));

test.each([
  ['rejects', 'an unhandled rejection'],
  ['throws', 'an uncaught exception'],
])('the job that %s behind its handler is named as the process ends', (mode, what) => {
  const { status, stdout, stderr } = spawnSync(process.execPath, [careless, mode], options);
  expect(status).toBe(1);
  expect(stderr).toContain(`Job "careless" (${stdout.trim()}) caused ${what}: Nobody caught this`);
});

test('reporting progress in a tight loop holds no memory', () => {
  const { status, stderr } = spawnSync(process.execPath, ['--max-old-space-size=48', careless, 'reports'], options);
  expect({ status, stderr }).toEqual({ status: 0, stderr: '' });
});
