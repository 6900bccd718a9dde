import { defineJob, NonRetryableError } from '@nexjob/core';
import { basicAuth } from '@nexjob/dashboard';
import { startProxy } from '@nexjob/test-servers';
import { describeWith } from '@nexjob/test-servers/vitest';
import { expect, onTestFinished, test, vi } from 'vitest';
import { browserAndStore, sceneIn, violations } from './support/browser.js';
import { aborted, eventually, task } from './support/client.js';

vi.setConfig({ testTimeout: 120_000 });

const HOSTILE = `<img src=x onerror=alert(1)>"'</script>&amp;#?%`;

describeWith(browserAndStore, 'in Chromium, on PostgreSQL', ({ browser, storeUrl }) => {
  const setUp = sceneIn({ browser, storeUrl });

  test('every page shows hostile text as text, passes axe in light and dark, and fits a phone', async () => {
    const hostile = defineJob({
      name: HOSTILE,
      queue: HOSTILE,
      throttle: [{ resource: HOSTILE, maxConcurrent: 1 }],
      async execute(_input, ctx) {
        await ctx.step(HOSTILE, () => HOSTILE);
        await ctx.saveCheckpoint({ [HOSTILE]: 1 });
        await ctx.reportProgress(40, HOSTILE);
        for (const level of ['info', 'warn', 'error']) ctx.logger[level]({ note: HOSTILE }, HOSTILE);
        throw new NonRetryableError(HOSTILE + 'x'.repeat(300));
      },
    });
    const trigger = {
      system: 'test',
      source: HOSTILE,
      options: { job: hostile },
      run: ({ signal }) => aborted(signal),
    };
    const recurring = { [HOSTILE]: { job: hostile, cron: '0 0 1 1 *', input: HOSTILE } };
    const { nexjob, open } = await setUp({ jobs: [hostile], triggers: [trigger], recurring });
    const { first } = await nexjob.enqueueGraph({
      first: { job: hostile, input: { [HOSTILE]: HOSTILE }, tags: [HOSTILE] },
      second: { job: hostile, after: ['first'] },
    });
    await expect(nexjob.waitFor(first.id)).rejects.toThrow('failed');
    await nexjob.control.pauseQueue(HOSTILE);
    await nexjob.control.pausePartition(HOSTILE, HOSTILE);
    await nexjob.control.tripCircuit(HOSTILE, { for: '1h' });
    await nexjob.insights.recordAction({ actor: HOSTILE, action: 'retryJob', target: HOSTILE });

    const { page, visit, see } = await open();
    const pages = {
      '': 'Throughput',
      jobs: '2 jobs shown',
      [`job?id=${first.id}`]: 'Workflow',
      failures: 'Retry all',
      queues: /Circuit open · canary in/,
      throttles: '1 at once',
      tenants: 'Paused',
      [`tenant?id=${encodeURIComponent(HOSTILE)}`]: '1 at once',
      recurring: '0 0 1 1 *',
      [`schedule?id=${encodeURIComponent(HOSTILE)}`]: 'Next runs',
      triggers: 'Connecting on 1 node',
      nodes: `pid ${process.pid}`,
      catalogue: 'throttled',
      settings: 'Polling interval',
      actions: 'Retry job',
    };
    for (const [fragment, landmark] of Object.entries(pages)) {
      await page.emulateMedia({ colorScheme: 'light' });
      await page.setViewportSize({ width: 1280, height: 800 });
      await visit(fragment);
      await see(landmark);
      expect(await page.locator('main').innerText(), fragment).toContain(HOSTILE);
      expect(await page.locator('body img, body script').count()).toBe(0);
      expect(await violations(page), fragment).toEqual([]);

      await page.emulateMedia({ colorScheme: 'dark' });
      await page.setViewportSize({ width: 375, height: 700 });
      await page.getByRole('button', { name: 'Use the light theme' }).waitFor();
      await eventually(async () =>
        expect(await page.evaluate(() => document.documentElement.scrollWidth), fragment).toBe(375),
      );
      expect(await violations(page), fragment).toEqual([]);
    }
  });

  test('a job that no node knows, and a stuck one, are shown', async () => {
    const deaf = defineJob({
      name: 'deaf',
      timeout: 1,
      retry: { maxAttempts: 1 },
      execute: () => new Promise(() => {}),
    });
    const { nexjob, open } = await setUp({ jobs: [deaf], abortGracePeriod: 0 });
    await nexjob.enqueueMany([{ job: deaf }, { job: HOSTILE.padEnd(200, 'x'), queue: 'default' }]);
    const { page, visit, see } = await open();
    await page.setViewportSize({ width: 375, height: 700 });
    for (const [fragment, text] of Object.entries({ queues: `No node knows ${HOSTILE}`, nodes: 'Stuck jobs' })) {
      await visit(fragment);
      await see(text);
      expect(await page.evaluate(() => document.documentElement.scrollWidth), fragment).toBe(375);
    }
  });

  test('jobs are found by keyboard, and acted on one by one, as a selection and all at once', async () => {
    const { nexjob, counts, open } = await setUp();
    const { page, visit, see, press, dialog } = await open();
    await visit('jobs');
    await see('No jobs yet');
    const inputs = Array.from({ length: 70 }, (_, n) => ({ city: n < 60 ? 'Oslo' : 'Lima' }));
    const [{ id }] = await nexjob.enqueueMany(task, inputs, { delay: '1h' });
    await see('50 jobs shown');
    await press('Show more');
    await see('70 jobs shown');

    await page.keyboard.press('/');
    await page.keyboard.type('lima\n');
    await see('10 jobs shown');
    expect(page.url()).toContain('#/jobs?text=lima');
    await page.reload();
    await press('Run now', page.locator('tbody tr').first());
    await counts({ succeeded: 1 });
    await see('Brought forward 1 job');

    await page.getByLabel('Select all that are shown').check();
    await press('Delete');
    expect(await violations(page)).toEqual([]);
    await press('Delete 10 jobs', dialog);
    await see('No jobs match');

    await visit('jobs?status=scheduled');
    await see('50 jobs shown');
    await press('Cancel');
    await press('Cancel 60 jobs', dialog);
    await see('Cancelled 60 jobs');
    await counts({ cancelled: 60, scheduled: 0, succeeded: 0 });

    await page.getByRole('searchbox').fill(` ${id} `);
    await page.keyboard.press('Enter');
    await see('cancelled on request');
    await visit('actions');
    await see('status: scheduled');
  });

  test('a job says why it waits, shows its logs as they come, and is edited and enqueued again', async () => {
    let running;
    const slow = defineJob({
      name: 'slow',
      execute(_input, ctx) {
        running = ctx;
        return aborted(ctx.signal);
      },
    });
    const { nexjob, open } = await setUp({ jobs: [slow] });
    await nexjob.control.pauseQueue('default');
    const input = { to: 'old', password: 'hunter2', at: new Date(5) };
    const { id } = await nexjob.enqueue(slow, input);
    const { page, visit, see, press, dialog } = await open();
    await visit(`job?id=${id}`);
    await see(/"default" is paused/);
    await nexjob.control.resumeQueue('default');
    await see('Attempt 1');
    running.logger.info('Half way there');
    await running.reportProgress(50);
    await see('Half way there');
    await see('50%');

    await press('Edit and enqueue');
    const editor = dialog.getByLabel('Input');
    const text = await editor.inputValue();
    expect(text).not.toContain('hunter2');
    await editor.fill('{');
    await press('Enqueue', dialog);
    await see('The input is not JSON');
    await editor.fill(text.replace('old', 'new'));
    await press('Enqueue', dialog);
    await see('"new"');
    expect((await nexjob.getJob(page.url().split('id=')[1])).input).toEqual({ ...input, to: 'new' });
  });

  test('failures, queues, schedules, the catalogue and settings are all controlled from their pages', async () => {
    const { nexjob, counts, open } = await setUp({ recurring: { nightly: { job: task, cron: '0 0 1 1 *' } } });
    await nexjob.enqueueMany(task, [{ error: 'Order 1 is gone' }, { error: 'Order 2 is gone' }, { error: 'No disk' }]);
    await counts({ failed: 3 });
    const { page, visit, see, press, dialog } = await open();

    await visit('queues');
    await press('Pause');
    await press('Trip circuit');
    await press('Trip circuit', dialog);
    await see('Circuit open');
    await press('Reset circuit');
    await press('Configure');
    await dialog.getByLabel('Window opens').fill('22:00');
    await dialog.getByLabel('Window closes').fill('06:00');
    await dialog.getByLabel('Sun').uncheck();
    await press('Save', dialog);
    await see('22:00–06:00 UTC, Mon Tue Wed Thu Fri Sat');
    expect(await nexjob.insights.queues()).toMatchObject([{ paused: true, circuit: undefined }]);

    await visit('failures');
    await press('Retry all');
    await press('Retry 2 jobs', dialog);
    await see('Retried 2 jobs');
    await counts({ failed: 1, enqueued: 2 });

    await visit('catalogue');
    await press('Run');
    await dialog.getByLabel('Input').fill('{ "n": { "$bigint": "7" } }');
    await press('Enqueue', dialog);
    await see('Why it is not running');
    expect((await nexjob.getJob(page.url().split('id=')[1])).input).toEqual({ n: 7n });

    await visit('schedule?id=nightly');
    await press('Run now');
    await see('An operator');
    await press('Change timing');
    await dialog.getByLabel('Cron expression').fill('0 0 2 1 *');
    await press('Save', dialog);
    await see('Registered');
    await press('Delete');
    await press('Delete schedule', dialog);
    await press('Restore');
    await press('Pause');
    await see('Resume');
    expect(await nexjob.control.getRecurring('nightly')).toMatchObject({ status: 'paused', cron: '0 0 2 1 *' });

    await visit('settings');
    await page.getByLabel('Succeeded').fill('30');
    await press('Save');
    await see('needs a unit');
    await page.getByLabel('Succeeded').fill(' 30d ');
    await page.getByLabel('Workers', { exact: true }).fill('3');
    await press('Save');
    await see('Saved the settings');
    expect(await nexjob.control.getSettings()).toMatchObject({ workers: 3, retention: { succeeded: 30 * 86_400_000 } });
  });

  test('a read-only operator is offered no changes, and sees the store go down and come back', async () => {
    const proxy = await startProxy(storeUrl);
    onTestFinished(() => proxy.stop());
    const authorize = basicAuth({ username: 'bo', password: 'look', readOnly: true });
    const { nexjob, open } = await setUp({}, { connectionString: proxy.url, authorize, user: 'bo:look@' });
    await nexjob.enqueue(task, { city: 'Oslo' }, { delay: '1h' });
    const { page, visit, see } = await open();
    await visit('jobs');
    await see('Oslo');
    await page.getByText('Read-only').waitFor();
    expect(await page.getByRole('button', { name: /Delete|Cancel|Run now/ }).count()).toBe(0);

    proxy.cut();
    await see('The store is not answering');
    expect(await page.locator('main').innerText()).toContain('Oslo');
    expect(await violations(page)).toEqual([]);
    proxy.resume();
    await nexjob.enqueue(task, { city: 'Lima' }, { delay: '1h' });
    await see('Lima');
    await page.getByText('The store is not answering').waitFor({ state: 'detached' });
  });
});
