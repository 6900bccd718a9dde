import { defineJob } from '@nexjob/core';
import { expect, test } from 'vitest';
import { project } from './support.js';

test('what would be misread is refused with its cause, and nothing is stored', async () => {
  const { run, instance } = project(['@nexjob/core', '@nexjob/sqlite']);
  const worker = instance({ jobs: [defineJob({ name: 'send', queue: 'mail', execute() {} })] });
  await worker.start();
  const slips = [
    [['enqueue', 'send', '--queue', 'Mail'], 'Did you mean "mail"?'],
    [['enqueue', 'send', '--delay', '30'], 'has no unit'],
    [['jobs', 'list', '--until', '6M'], "Write 'm' for minutes"],
  ];
  for (const [args, cause] of slips) {
    const { code, stderr } = await run(args);
    expect(stderr).toContain(cause);
    expect(code).not.toBe(0);
  }
  expect(await worker.counts()).toEqual({});
});
