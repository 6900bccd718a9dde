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

  test('Throttles says who holds and who waits, and a tenant is limited, paused and tripped from its page', async () => {
    const hook = defineJob({
      name: 'hook',
      partition: (tenant) => tenant,
      throttle: [{ resource: 'hooks', maxConcurrent: 1, perPartition: true }],
      execute: (_tenant, ctx) => aborted(ctx.signal),
    });
    const { nexjob, counts, open } = await setUp({ jobs: [hook] });
    await nexjob.enqueueMany(hook, ['acme', 'acme', 'acme', 'acme', 'globex']);
    await counts({ processing: 2 });
    const { page, visit, see, press, dialog } = await open('throttles');
    const acme = async () => (await nexjob.insights.tenants({ partition: 'acme' })).tenants[0];
    await page.getByRole('row', { name: /^globex 1 \w{8} 0/ }).waitFor();
    await page
      .getByRole('row', { name: /^acme 1 \w{8} 3 .*\(1 at once for "acme"\) is full/ })
      .getByRole('link', { name: 'acme' })
      .click();

    await see('For each tenant');
    await press('Set limit');
    await dialog.getByLabel('At once').fill('2');
    await press('Save', dialog);
    await counts({ processing: 3 });
    await press('Pause');
    await dialog.getByLabel('Pause for').fill('1h');
    await press('Pause', dialog);
    await press('Trip circuit');
    await press('Trip circuit', dialog);
    await see('Circuit open');

    await visit('tenants');
    await page
      .getByRole('row', { name: /^acme default Paused · resumes in .*Circuit open.* hooks: 2 at once 2/ })
      .waitFor();
    await page.goBack();
    await press('Resume');
    await press('Reset circuit');
    await see('Not held back');
    await press('Set limit');
    await dialog.getByLabel('At once').fill('');
    await press('Save', dialog);
    await see('Saved the limit');
    expect(await acme()).toMatchObject({ limits: [], queues: [{ paused: false, circuit: undefined }] });

    await visit('throttles');
    await see('Who uses hooks');
    await press('Set limit');
    await dialog.getByLabel('At once').fill('4');
    await press('Save', dialog);
    await counts({ processing: 5 });
  });
});
