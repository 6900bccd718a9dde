import { once } from 'node:events';
import { mkdtempSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { mongodb, postgres, redis } from '@nexjob/test-servers';
import { describeWith } from '@nexjob/test-servers/vitest';
import { beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { brokenLinks } from '../src/links.js';
import { pages, readPage } from '../src/pages.js';
import { createProject, project } from '../src/project.js';
import { node, run, save, typeErrors } from '../src/samples.js';

const SERVERS = { DATABASE_URL: postgres, REDIS_URL: redis, MONGODB_URL: mongodb };

beforeAll(createProject);

test('every sample compiles', { timeout: 180_000 }, () => {
  expect(pages.flatMap((page) => page.samples)).not.toEqual([]);
  expect(typeErrors(pages)).toEqual([]);
});

test('every relative link leads somewhere', () => {
  expect(pages.flatMap((page) => brokenLinks(page).map((link) => `${page.path}: ${link}`))).toEqual([]);
});

for (const sample of pages.flatMap((page) => page.samples).filter(({ runs }) => runs)) {
  const declare = ([needed, ...rest], variables) => {
    if (!needed) test(`${sample.page}:${sample.line} runs`, () => run(sample, variables));
    else describeWith(SERVERS[needed], `with ${needed}`, ({ url }) => declare(rest, { ...variables, [needed]: url }));
  };
  declare(
    Object.keys(SERVERS).filter((name) => sample.code.includes(name)),
    {},
  );
}

/** A reader's folder, to which `follow(file)` saves a page's samples in order, as far as the next of that name. */
function readerOf(page, variables?) {
  const folder = mkdtempSync(join(project, 'reader-'));
  const { samples } = readPage(page);
  return {
    folder,
    follow(file) {
      for (const sample of samples.splice(0, samples.findIndex((each) => each.file === file) + 1)) save(sample, folder);
    },
    run: (...args) => node(folder, args, variables),
  };
}

describe('the tutorial', { timeout: 120_000 }, () => {
  const TUTORIAL = 'docs/getting-started.md';

  function startWorker(reader) {
    const running = reader.run('worker.js');
    const { child } = running;
    // What it prints is checked instead of how it ends, which is by a signal.
    running.catch(() => {});
    onTestFinished(() => void child.kill('SIGKILL'));
    let output = '';
    for (const stream of [child.stdout, child.stderr]) stream.on('data', (text) => (output += text));
    return {
      prints: (text) => expect.poll(() => output, { timeout: 20_000 }).toContain(text),
      async stop() {
        child.kill('SIGTERM');
        await once(child, 'close');
        return output;
      },
    };
  }

  test('sends mail, retries, and carries a workflow across a restart', async () => {
    const reader = readerOf(TUTORIAL);
    reader.follow('worker.ts');
    await reader.run('send.js', 'ada@example.com');
    const first = startWorker(reader);
    await first.prints('Sent "Hello" to ada@example.com');
    await reader.run('send.js', 'flaky@example.com');
    await first.prints('Sent "Hello" to flaky@example.com');
    expect(await first.stop()).toContain('The mail server is busy');

    reader.follow('user.ts');
    await reader.run('user.js', 'signup', 'grace@example.com');
    const second = startWorker(reader);
    await second.prints('Sent "Please confirm" to grace@example.com');
    await second.stop();
    await reader.run('user.js', 'signup', 'grace@example.com');
    await reader.run('user.js', 'confirm', 'grace@example.com');
    const third = startWorker(reader);
    await third.prints('Sent "Tips for the free plan" to grace@example.com');
    expect(await third.stop()).not.toContain('Please confirm');

    reader.follow('onboard.test.ts');
    expect((await reader.run('--test', 'onboard.test.js')).stdout).toContain('pass 1');
  });

  describeWith(postgres, 'on PostgreSQL', ({ url }) => {
    test('runs with only the store changed', async () => {
      const reader = readerOf(TUTORIAL, { DATABASE_URL: url });
      reader.follow('onboard.test.ts');
      reader.follow('storage.ts');
      await reader.run('send.js', 'ada@example.com');
      await startWorker(reader).prints('Sent "Hello" to ada@example.com');
    });
  });
});

test('the Vitest recipe passes', async () => {
  const reader = readerOf('docs/recipes/jest-and-vitest.md');
  reader.follow('remind.test.ts');
  // Otherwise Vitest would look upwards, and find this package's configuration.
  writeFileSync(join(reader.folder, 'vitest.config.js'), 'export default {};');
  const vitest = join(project, 'node_modules/vitest/vitest.mjs');
  const { stdout } = await reader.run(vitest, 'run', '--reporter=json');
  expect(JSON.parse(stdout).numPassedTests).toBe(1);
});

describe('the checks themselves catch', () => {
  const sample = (line, code) => ({ page: 'made-up.md', line, code });

  test('a type error that spans samples', { timeout: 180_000 }, () => {
    const samples = [sample(1, 'const { size } = { size: 1 };'), sample(10, '\nconst text: string = size;')];
    expect(typeErrors([{ samples }])).toEqual([expect.stringMatching(/^made-up.md:11 Type 'number'/)]);
  });

  test('a program that fails', () => expect(run(sample(20, 'throw new Error("oops")'), {})).rejects.toThrow('oops'));

  test('a missing page or heading', () => {
    const links = ['testing.md#options', 'testing.md#nothing', 'nothing.md', 'https://example.com/'];
    expect(brokenLinks({ path: 'docs/made-up.md', links })).toEqual(['testing.md#nothing', 'nothing.md']);
  });
});
