import { execFileSync } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { dashboard } from '@nexjob/dashboard';
import { postgresStorage } from '@nexjob/postgres';
import { postgres, ServerUnavailableError } from '@nexjob/test-servers';
import axe from 'axe-core';
import express from 'express';
import { chromium } from 'playwright-core';
import { expect, onTestFinished } from 'vitest';
import { eventually, instance, listen, task } from './client.js';

function findChromium() {
  if (process.env.NEXJOB_TEST_CHROMIUM) return process.env.NEXJOB_TEST_CHROMIUM;
  try {
    return execFileSync('sh', ['-c', 'command -v chromium || command -v chromium-browser'], {
      encoding: 'utf8',
    }).trim();
  } catch {
    throw new ServerUnavailableError(
      'Chromium is not on PATH. Install it (apt-get install chromium), or set NEXJOB_TEST_CHROMIUM to its path.',
    );
  }
}

/** A browser and a PostgreSQL server, for `describeWith`. */
export async function browserAndStore() {
  const executablePath = findChromium();
  const store = await postgres();
  // No name resolves, so the browser can reach nothing but the tests' own servers.
  const args = ['--disable-gpu', '--disable-quic', '--host-resolver-rules=MAP * ~NOTFOUND , EXCLUDE 127.0.0.1'];
  const browser = await chromium.launch({ executablePath, args });
  return { browser, storeUrl: store.url, stop: () => browser.close().finally(() => store.stop()) };
}

/** A tab that fails the test on any script error, alert, breach of the content policy or request to another site. */
async function openTab(browser, url, options = {}) {
  const page = await browser.newPage(options);
  const faults = [];
  page.setDefaultTimeout(20_000);
  page.on('pageerror', (error) => faults.push(error.message));
  page.on('dialog', (dialog) => dialog.dismiss().then(() => faults.push('An alert opened')));
  page.on('console', (line) => /Content Security Policy|Trusted/i.test(line.text()) && faults.push(line.text()));
  page.on('request', (request) => new URL(request.url()).host === new URL(url).host || faults.push(request.url()));
  onTestFinished(async () => {
    await page.close();
    expect(faults).toEqual([]);
  });
  await page.goto(url);
  return {
    page,
    visit: (fragment) => page.evaluate((hash) => location.assign(`#/${hash}`), fragment),
    see: (text) => page.locator('main').getByText(text).filter({ visible: true }).first().waitFor(),
    press: (name, within = page) => within.getByRole('button', { name, exact: true }).first().click(),
    dialog: page.getByRole('dialog'),
  };
}

/** Sets up a worker, and tabs on a dashboard that has none of the jobs' code. */
export const sceneIn =
  ({ browser, storeUrl }) =>
  async (options = {}, { connectionString = storeUrl, authorize = () => true, user = '' } = {}) => {
    const schema = `dashboard_${randomUUID().slice(0, 8)}`;
    const storage = postgresStorage({ connectionString: storeUrl, schema });
    const nexjob = instance({ storage, jobs: [task], ...options });
    await nexjob.start();
    const viewer = instance({
      storage: postgresStorage({ connectionString, schema }),
      workers: 0,
      storageTimeout: 3000,
    });
    const origin = await listen(
      express()
        .use(express.json())
        .use('/ops/jobs', dashboard({ nexjob: viewer, authorize })),
    );
    const url = `${origin.replace('//', `//${user}`)}/ops/jobs`;
    return {
      nexjob,
      viewer,
      storage,
      counts: (wanted) => eventually(async () => expect((await nexjob.counts()).default).toMatchObject(wanted)),
      open: (fragment = '') => openTab(browser, `${url}#/${fragment}`),
    };
  };

/** What axe finds wrong with the page. */
export async function violations(page) {
  if (!(await page.evaluate(() => 'axe' in window))) await page.evaluate(axe.source);
  const found = await page.evaluate(() => window.axe.run({ resultTypes: ['violations'], preload: false }));
  return found.violations.map(({ id, nodes }) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`);
}
