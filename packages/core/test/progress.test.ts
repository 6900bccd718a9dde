import { defineJob } from '@nexjob/core';
import { expect, test, vi } from 'vitest';
import { ProgressSender } from '../src/isolation/progress-sender.js';
import { start } from './harness.js';

test.each([
  [[100.00000000000001], { percent: 100 }],
  [[100 / 0], { percent: 100 }],
  [[0 / 0, 'no files'], { percent: 0, message: 'no files' }],
  [[-1, null], { percent: 0 }],
  [['12.5', 3], { percent: 12.5, message: '3' }],
  [[{ step: 1 }, Object.create(null)], { percent: 0 }],
])('reportProgress(...%o) does not fail the job', async (args, progress) => {
  const job = defineJob({ name: 'job', execute: (_, ctx) => ctx.reportProgress(...args) });
  const nexjob = await start({ jobs: [job] });
  const { id } = await nexjob.enqueue(job);
  await nexjob.waitFor(id);
  expect((await nexjob.getJob(id)).progress).toEqual(progress);
});

test("an isolated job's tight loop sends few reports, and its last", async () => {
  const send = vi.fn(async () => {});
  const sender = new ProgressSender(send);
  for (let percent = 0; percent < 100; percent += 0.01) sender.report({ percent });
  await sender.report({ percent: 100 });
  expect(send.mock.calls.length).toBeLessThan(100);
  expect(send).toHaveBeenLastCalledWith({ percent: 100 });
});
