import { defineJob } from '@nexjob/core';
import { describeWith } from '@nexjob/test-servers/vitest';
import { expect, test, vi } from 'vitest';
import { z } from 'zod';
import { browserAndStore, sceneIn } from './support/browser.js';
import { eventually, task } from './support/client.js';

vi.setConfig({ testTimeout: 120_000 });

const DAY = 86_400_000;
const NIGHTLY = { nightly: { job: task, cron: '0 0 1 1 *' } };

const idIn = (page) => page.url().split('id=')[1];
const isWrite = (url) => url.searchParams.has('write');
const loseNextReply = (page) => page.route(isWrite, (route) => route.fetch().then(() => route.abort()), { times: 1 });

/** The error that is shown with a field. */
const errorAt = (field) =>
  field
    .and(field.page().locator('[aria-invalid=true]'))
    .evaluate((input) => document.getElementById(input.getAttribute('aria-describedby')).textContent);

describeWith(browserAndStore, 'actions do what was meant, in Chromium', (servers) => {
  const setUp = sceneIn(servers);

  test('a double click is one action, even when another has slid under the pointer', async () => {
    const { nexjob, open } = await setUp({ recurring: NIGHTLY });
    await nexjob.enqueueMany(task, [1, 2, 3], { delay: '1h' });
    const { page, visit, see } = await open('jobs?status=scheduled');
    const writes = [];
    page.on('request', (request) => request.method() === 'POST' && writes.push(request.url().split('write=')[1]));
    async function doubleClick(name, outcome) {
      await page.locator('tbody, .cards').getByRole('button', { name, exact: true }).first().click();
      await see(outcome);
      await page.locator('[aria-disabled=true]').first().waitFor({ state: 'detached' });
      await page.mouse.down({ clickCount: 2 });
      await page.mouse.up({ clickCount: 2 });
    }
    await doubleClick('Run now', '2 jobs shown');
    await visit('recurring');
    await see('nightly');
    await doubleClick('Run now', 'Enqueued a job');
    await visit('queues');
    await doubleClick('Pause', 'Resume');
    await visit('actions');
    await see('Pause queue');
    expect(writes).toEqual(['jobs', 'triggerSchedule', 'queue']);
  });

  test('a confirmation names its jobs and their dependants, and keeps to its count', async () => {
    const { nexjob, counts, open } = await setUp();
    const orders = (count) => Array.from({ length: count }, (_, n) => ({ error: `Order ${n} is gone` }));
    await nexjob.enqueueMany(task, orders(22));
    await nexjob.enqueueMany(task, orders(10), { delay: '1h', tags: ['late'] });
    const parent = await nexjob.enqueue(task, undefined, { delay: '1h' });
    await nexjob.enqueueMany(task, [1, 2], { after: parent.id });
    await counts({ failed: 22 });
    const { visit, see, press, dialog } = await open('failures');
    await press('Delete all');
    await see(/Errors like: Order \d+ is gone/);
    await nexjob.control.runNow({ tag: 'late' });
    await counts({ failed: 32 });
    await press('Delete 22 jobs', dialog);
    await see('Deleted 22 jobs');
    expect((await nexjob.findJobs({ status: 'failed', tag: 'late' })).jobs).toHaveLength(10);

    await visit(`job?id=${parent.id}`);
    await press('Cancel');
    await see('This also cancels 2 waiting dependants');
    expect(await dialog.innerText()).toContain(parent.id.slice(-8));
  });

  test('pressing again after a lost reply makes no second job, and a write that hangs times out', async () => {
    const charge = defineJob({
      name: 'charge',
      input: z.object({ to: z.email(), cents: z.int().min(1) }),
      execute() {},
    });
    const { nexjob, open } = await setUp({
      jobs: [charge],
      recurring: { nightly: { job: charge, cron: '@yearly', input: { to: 'a@example.com', cents: 5 } } },
    });
    const { page, visit, see, press, dialog } = await open('catalogue');
    await press('Run');
    await loseNextReply(page);
    await press('Enqueue', dialog);
    await see('may or may not have been made');
    await press('Enqueue', dialog);
    await see('Your earlier press had already made this job');
    // The input is the example that the schema gave.
    expect((await nexjob.findJobs()).jobs).toMatchObject([{ input: { to: expect.stringContaining('@'), cents: 1 } }]);

    await visit('recurring');
    await loseNextReply(page);
    await press('Run now');
    await see('may or may not have been made');
    await press('Run now');
    await see('Your earlier press had already made a job');
    expect((await nexjob.control.getRecurring('nightly')).history).toHaveLength(1);

    await page.clock.install();
    const hung = Promise.all([page.route(isWrite, () => {}), page.waitForRequest(/write=/)]);
    await press('Pause');
    await hung;
    await page.clock.fastForward(15_000);
    await see('The server did not answer. The change may or may not');
  });

  test("an edited copy joins its tenant's line, and keeps its parents and time", async () => {
    const sync = defineJob({ name: 'sync', partition: ({ tenant }) => tenant, execute() {} });
    const { nexjob, open } = await setUp({ jobs: [sync, task] });
    const parent = await nexjob.enqueue(task, undefined, { delay: '1h' });
    const { id } = await nexjob.enqueue(sync, { tenant: 'acme' }, { after: parent.id, delay: '2h' });
    const { page, see, press, dialog } = await open(`job?id=${id}`);
    await press('Edit and enqueue');
    await dialog.getByLabel('Input').fill('{ "tenant": "globex", "n": 1e999 }');
    await press('Enqueue', dialog);
    expect(await errorAt(dialog.getByLabel('Input'))).toContain('too large for a number');
    await dialog.getByLabel('Input').fill('{ "tenant": "globex" }');
    await press('Enqueue', dialog);
    await see('Enqueued a new job');
    const { runAt } = await nexjob.getJob(id);
    expect(await nexjob.getJob(idIn(page))).toMatchObject({ partition: 'globex', parents: [parent.id], runAt });
  });

  test("a queue's form sends only what was edited, and shows each error at its field", async () => {
    const window = { start: '22:00', end: '06:00', days: ['mon', 'tue'] };
    const { nexjob, open } = await setUp({ queueOptions: { default: { window } } });
    const own = async () => (await nexjob.control.getSettings()).queues.default;
    const { page, see, press, dialog } = await open('queues');
    await press('Trip circuit');
    await dialog.getByLabel('Keep it open for').fill('30');
    await press('Trip circuit', dialog);
    expect(await errorAt(dialog.getByLabel('Keep it open for'))).toMatch(/^Needs a unit/);
    await page.keyboard.press('Escape');

    await press('Configure');
    await nexjob.control.updateSettings({ queues: { default: { weight: 7 } } });
    await dialog.getByLabel('Time zone').fill('Paris');
    await press('Save', dialog);
    expect(await errorAt(dialog.getByLabel('Time zone'))).toMatch(/^Must be a time zone/);
    await dialog.getByLabel('Time zone').fill('Europe/Paris ');
    await press('Save', dialog);
    await see('22:00–06:00 Europe/Paris');
    expect(await own()).toEqual({ weight: 7, window: { ...window, timeZone: 'Europe/Paris' } });

    await eventually(async () => {
      await page.keyboard.press('Escape');
      await press('Configure');
      expect(await dialog.getByLabel('Window opens').inputValue()).toBe('22:00');
    });
    for (const label of ['Window opens', 'Window closes']) await dialog.getByLabel(label).fill('');
    await press('Save', dialog);
    await see('22:00–06:00 UTC');
    expect(await own()).toEqual({ weight: 7 });
  });

  test('Settings shows what is in force, keeps what another operator saved, and warns before it deletes', async () => {
    const { nexjob, counts, open } = await setUp({ workers: 4, retention: { succeeded: '3d' } });
    await nexjob.enqueueMany(task, [1, 2]);
    await counts({ succeeded: 2 });
    const { page, see, press, dialog } = await open('settings');
    await see('In force: 3d');
    await see('In force: 4');
    await page.getByLabel('Succeeded').fill('1ms');
    await nexjob.control.updateSettings({ workers: 6, retention: { failed: '90d' } });
    await see('In force: 90d');
    await press('Save');
    await see('This deletes 2 succeeded jobs');
    await nexjob.control.updateSettings({ retention: { failed: '91d' } });
    await press('Save and delete', dialog);
    await see('Saved the settings');
    expect(await nexjob.control.getSettings()).toMatchObject({
      workers: 6,
      retention: { succeeded: 1, failed: 91 * DAY },
    });
    await eventually(async () => expect((await nexjob.findJobs()).jobs).toEqual([]));
  });

  test('text that is typed and not yet applied is never ignored', async () => {
    const { nexjob, open } = await setUp();
    await nexjob.enqueueMany(task, ['Oslo', 'Oslo', 'Lima'], { delay: '1h' });
    const { page, see, press, dialog } = await open('jobs');
    await see('3 jobs shown');
    await page.getByRole('searchbox').fill('oslo');
    await page.getByRole('link', { name: /^scheduled/i }).click();
    await see('2 jobs shown');
    await page.getByRole('searchbox').fill('lima');
    await press('Delete');
    await see('1 job shown');
    await press('Delete');
    await see('Text: lima');
    await press('Delete 1 job', dialog);
    await see('No jobs match');
  });
});
