import { defineJob, NonRetryableError } from '@nexjob/core';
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
    await page.getByRole('row', { name: /^globex 1 \S+ 0/ }).waitFor();
    await page
      .getByRole('row', { name: /^acme 1 \S+ 3 .*\(1 at once for "acme"\) is full/ })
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

  test('a long job is shown as a tree of pages, is sent a signal, and is retried from a step', async () => {
    const ran = [];
    const read = defineJob({ name: 'read', execute: (page, ctx) => ctx.step('scan', () => `Text of page ${page}`) });
    const review = defineJob({
      name: 'review',
      async execute(_input, ctx) {
        await Promise.all(Array.from({ length: 2000 }, (_, n) => ctx.step(`check ${n}`, () => n)));
        await ctx.invokeMany(
          'pages',
          read,
          Array.from({ length: 60 }, (_, page) => page),
        );
        const answer = await ctx.waitForSignal('approval', 'approved', { key: 'doc-7' });
        await ctx.step('publish', () => ran.push(answer.data.by));
        if (ran.length === 1) throw new NonRetryableError('Published in the wrong place');
      },
    });
    const { nexjob, open } = await setUp({ jobs: [read, review] });
    const { id } = await nexjob.enqueue(review);
    const { page, see, press, dialog } = await open(`job?id=${id}`);
    // The server shares a slow read for up to 15 seconds.
    page.setDefaultTimeout(60_000);
    await see('1,903–2,002 of 2,002');
    await press('Details of pages');
    await press('Last', page.locator('.branch'));
    await see('36–60 of 60');
    await page.getByRole('button', { name: 'Details of read' }).last().click();
    await press('Details of scan');
    await page.locator('.branch .branch').getByText('Text of page 59').waitFor();

    await press('Send signal');
    await dialog.getByLabel('Data').fill('{ "by": "ada" }');
    await press('Send signal', dialog);
    await see('Published in the wrong place');
    await press('Retry from publish');
    await press('Retry from this step', dialog);
    await page.locator('.page-header').getByText('succeeded').waitFor();
    expect(ran).toEqual(['ada', 'ada']);
    await press('First');
    await see('check 0');
  });
});
