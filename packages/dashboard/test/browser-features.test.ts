import { defineJob } from '@nexjob/core';
import { describeWith } from '@nexjob/test-servers/vitest';
import { expect, test, vi } from 'vitest';
import { browserAndStore, sceneIn, violations } from './support/browser.js';
import { aborted } from './support/client.js';

vi.setConfig({ testTimeout: 120_000 });

describeWith(browserAndStore, 'waits, output and tenants, in Chromium', (servers) => {
  const setUp = sceneIn(servers);

  test('a waiting job is rescheduled and reprioritised, and then shows its output as it comes', async () => {
    let running;
    const writer = defineJob({
      name: 'writer',
      execute(_input, ctx) {
        running = ctx;
        return aborted(ctx.signal);
      },
    });
    const { nexjob, open } = await setUp({ jobs: [writer] });
    const { id } = await nexjob.enqueue(writer, undefined, { delay: '1d' });
    const { page, see, press, dialog } = await open(`job?id=${id}`);
    await press('Reschedule');
    await dialog.getByLabel('Priority').fill('urgent');
    await press('Save', dialog);
    await dialog.locator('[name=priority][aria-invalid=true]').waitFor();
    expect(await violations(page)).toEqual([]);
    await dialog.getByLabel('Priority').fill('7');
    await dialog.getByLabel('Run in').fill('0');
    await press('Save', dialog);
    await see('Attempt 1');
    expect(await nexjob.getJob(id)).toMatchObject({ priority: 7 });

    await Promise.all(
      [...Array.from({ length: 600 }, (_, n) => ({ n })), 'Forty', '-two'].map((each) => running.emit(each)),
    );
    await see('Forty-two');
    await see('The latest 500 of 602');
    expect(await page.getByRole('log', { name: 'Output' }).innerText()).toMatch(/^{"n":102}/);
  });
});
