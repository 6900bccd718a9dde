import { defineJob } from '@nexjob/core';
import { describeWith } from '@nexjob/test-servers/vitest';
import { expect, test, vi } from 'vitest';
import { shortId } from '../src/vocabulary.js';
import { browserAndStore, sceneIn } from './support/browser.js';
import { eventually, task } from './support/client.js';

vi.setConfig({ testTimeout: 120_000 });

describeWith(browserAndStore, 'pages tell the truth and keep their place, in Chromium', (servers) => {
  const setUp = sceneIn(servers);

  test('a group of failures outlasts its example, and its search stays live', async () => {
    const { nexjob, counts, open } = await setUp();
    const fail = (...errors) =>
      nexjob.enqueueMany(
        task,
        errors.map((error) => ({ error })),
      );
    await fail('HTTP 503 for ada@example.com', 'HTTP 503 for bo@example.org', 'HTTP 404 for cy@example.com');
    await counts({ failed: 3 });
    const { page, visit, see, press, dialog } = await open('failures');
    const group = page.getByRole('row', { name: /503/ });
    const example = (await group.getByRole('link', { name: /503/ }).getAttribute('href')).split('id=')[1];
    await group.getByRole('link', { name: 'task' }).click();
    await see('2 jobs shown');
    await nexjob.control.deleteJob(example);
    await page.reload();
    await see('1 job shown');
    await press('Delete');
    await press('Delete 1 job', dialog);
    await see('No jobs match');

    await visit('jobs?text=404&utm_source=x');
    await see('1 job shown');
    await fail('HTTP 404');
    await see('2 jobs shown');
    await visit('actions');
    await see(/failure: HTTP 503 for/);
  });

  test('a cancelled job leads to the parent that failed, and a cut log says so', async () => {
    const chatty = defineJob({
      name: 'chatty',
      execute(_input, ctx) {
        for (let line = 0; line < 5; line++) ctx.logger.info(`Line ${line}`);
        return task.execute({ error: 'No disk' });
      },
    });
    const { nexjob, counts, open } = await setUp({ jobs: [task, chatty], maxJobLogLines: 3 });
    const parents = await nexjob.enqueueMany([...Array(14).fill({ job: task }), { job: chatty }]);
    await counts({ succeeded: 14, failed: 1 });
    const { id } = await nexjob.enqueue(task, undefined, { after: parents.map((parent) => parent.id) });
    const { page, see } = await open(`job?id=${id}`);
    const short = shortId(parents.at(-1).id);
    await page.locator('.graph a', { hasText: `failed ${short}` }).waitFor();
    await page.locator('.notice').getByRole('link', { name: short }).click();
    await see('The latest 3 of 5');
  });

  test('schedules that fail or skip, a silent node and old actions are all shown as they are', async () => {
    const { nexjob, viewer, open } = await setUp({
      recurring: {
        broken: { job: task, cron: '@yearly', input: { error: 'No disk' } },
        blocked: { job: task, cron: '* * * * * *', queue: 'unserved' },
      },
    });
    await nexjob.control.triggerRecurring('broken');
    const [node] = await viewer.insights.nodes();
    const lastSeenAt = new Date(+node.startedAt + 90_000);
    vi.spyOn(viewer.insights, 'nodes').mockResolvedValue([{ ...node, silent: true, running: 3, lastSeenAt }]);
    await nexjob.insights.recordAction({ actor: 'ada', action: 'pauseQueue', target: 'the oldest' });
    await Promise.all(
      Array.from({ length: 205 }, () => nexjob.insights.recordAction({ actor: 'bo', action: 'runNow' })),
    );

    const { page, visit, see, press, dialog } = await open('recurring');
    await page.getByRole('row', { name: /blocked.*Skipping/ }).waitFor();
    await press('Change timing', page.getByRole('row', { name: /broken.*Failing/ }));
    await dialog.getByLabel('Cron expression').fill('0 12 14 7 *');
    await dialog
      .getByText(/^Jul 1[45]/)
      .first()
      .waitFor();
    await visit('nodes');
    await page.getByRole('row', { name: /Silent.*Unknown.*was 1m 30s/ }).waitFor();
    await visit('actions');
    await page.getByRole('link', { name: 'Older entries' }).click();
    await see('the oldest');
  });

  test('going back, reloading and acting on a row keep the rows, selection, scroll and focus', async () => {
    const { nexjob, open } = await setUp();
    await nexjob.enqueueMany(
      task,
      Array.from({ length: 120 }, (_, n) => n),
      { delay: '1h' },
    );
    const { page, see, press, dialog } = await open('jobs?status=scheduled');
    const row = (index) => page.locator('tbody tr').nth(index);
    await press('Show more');
    await row(80).getByRole('checkbox').check();
    const top = await page.evaluate(() => scrollY);
    expect(top).toBeGreaterThan(1000);
    async function expectSamePlace(rows) {
      await see(rows);
      await see('1 selected');
      await eventually(async () => expect(await page.evaluate(() => scrollY)).toBe(top));
      expect(await row(99).count()).toBe(1);
    }

    await row(81).getByRole('link').click();
    await see('Details');
    await page.goBack();
    await expectSamePlace('Show more');
    await page.reload();
    await expectSamePlace('Show more');

    const next = await row(82).getByRole('link').getAttribute('href');
    await row(81).getByRole('button', { name: 'Run now' }).press('Enter');
    await page.locator(`tr:focus a[href="${next}"]`).waitFor();
    await expectSamePlace('Brought forward');

    await row(81).getByRole('link').click();
    await see('Details');
    await press('Delete');
    await press('Delete 1 job', dialog);
    await expectSamePlace('Deleted 1 job');

    await page.getByRole('link', { name: 'Queues' }).click();
    await page.getByRole('button', { name: 'Pause', exact: true }).press('Enter');
    await page.locator('.card:focus', { hasText: 'Resume' }).waitFor();
  });

  test('no link or button is off the screen at the widths of a tablet', async () => {
    const job = defineJob({ name: 'a-job-with-quite-a-long-name', partition: () => 'a-tenant', execute() {} });
    const { nexjob, open } = await setUp({ jobs: [job], recurring: { nightly: { job, cron: '@yearly' } } });
    await nexjob.enqueue(job, 1, { delay: '1h' });
    const { page, visit, see } = await open('catalogue');
    const offScreen = () =>
      [...document.querySelectorAll('nav a, main a, main button, td')]
        .filter((each) => each.getBoundingClientRect().right > innerWidth)
        .map((each) => each.outerHTML);
    for (const [fragment, landmark] of Object.entries({
      catalogue: 'partitioned',
      jobs: 'a-tenant',
      recurring: 'nightly',
    })) {
      await visit(fragment);
      await see(landmark);
      for (const width of [720, 870, 1024]) {
        await page.setViewportSize({ width, height: 700 });
        await eventually(async () => expect(await page.evaluate(offScreen), `${fragment} at ${width}`).toEqual([]));
      }
    }
  });
});
