import { mkdirSync, mkdtempSync, readdirSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { checkPackage, createPackageFromTarballData } from '@arethetypeswrong/core';
import { freePort, install, postgres } from '@nexjob/test-servers';
import { describeWith } from '@nexjob/test-servers/vitest';
import { build } from 'esbuild';
import { publint } from 'publint';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { compileImports } from '../src/declarations.js';
import { broughtBy, createProject, documentedCommands, locate, reuseSqliteAddon } from '../src/project.js';
import { buildCache, commitAll, copyCheckout, packages, root, run } from '../src/workspace.js';

const driverOwners = {
  pg: ['postgres'],
  ioredis: ['redis', 'distributed-throttle'],
  mongodb: ['mongodb'],
  tedious: ['sqlserver'],
  'better-sqlite3': ['sqlite'],
  vitest: ['storage-contract'],
  '@opentelemetry/sdk-node': [],
  kafkajs: ['trigger-kafka'],
  amqplib: ['trigger-rabbitmq'],
  '@aws-sdk/client-sqs': ['trigger-sqs'],
  '@azure/service-bus': ['trigger-service-bus'],
  '@google-cloud/pubsub': ['trigger-pubsub'],
};
/** The package's own tests use API 1.9, which is the last that an SDK for Node 20 accepts. */
const newestTelemetry = ['@opentelemetry/api@~1.10.0', '@opentelemetry/sdk-node@~0.303.0'];

const scratch = realpathSync(mkdtempSync(join(tmpdir(), 'nexjob-tarballs-')));
const projects = { npm: createProject(join(scratch, 'npm')), pnpm: createProject(join(scratch, 'pnpm')) };
const coreOnly = createProject(join(scratch, 'core-only'));
const entries = packages.flatMap((each) => each.entries);
// The contract suite loads only inside vitest.
const loadable = entries.filter((entry) => entry !== '@nexjob/storage-contract');
const fromReadme = createProject(join(scratch, 'readme'));
const clone = join(scratch, 'clone');
const [packCommand, installCommand] = documentedCommands('README.md', 'run pack', clone);
const tarballs = Object.fromEntries(
  packages.map(({ name, directory }) => [name, join(fromReadme, 'vendor/nexjob', `${basename(directory)}.tgz`)]),
);

beforeAll(async () => {
  await copyCheckout(clone);
  await commitAll(clone);
  mkdirSync(join(clone, 'packages/sqlite/dist'));
  writeFileSync(join(clone, 'packages/sqlite/dist/stale.js'), '');
  // The clone has this checkout's files, so turbo can restore their builds.
  await run(fromReadme, ['bash', '-ec', packCommand], { TURBO_CACHE_DIR: await buildCache() });

  const options = ['--prefer-offline', '--ignore-scripts'];
  const pnpmAdd = ['pnpm', 'add', ...options, '--strict-peer-dependencies'];
  await Promise.all([
    run(projects.npm, ['npm', 'install', ...options, '--no-audit', ...Object.values(tarballs), ...newestTelemetry]),
    run(projects.pnpm, [...pnpmAdd, ...Object.values(tarballs), ...newestTelemetry]),
    run(coreOnly, [...pnpmAdd, tarballs['@nexjob/core']]),
  ]);
  Object.values(projects).forEach(reuseSqliteAddon);
});
afterAll(() => rmSync(scratch, { recursive: true, force: true }));

test("the README's commands install packages that are built afresh, and run a job", async () => {
  await run(fromReadme, ['bash', '-ec', `${installCommand} --prefer-offline --ignore-scripts --no-audit`]);
  reuseSqliteAddon(fromReadme);
  expect(await run(fromReadme, ['node', 'sqlite.mjs'])).toContain('Ran a job');
  expect(readdirSync(join(locate('@nexjob/sqlite', fromReadme), 'dist'))).not.toContain('stale.js');
});

describe.each(packages)('$name', ({ name, directory, manifest }) => {
  test('holds its build, licence and README, and nothing else', () => {
    const installed = locate(name, projects.npm);
    const files = readdirSync(installed).filter((file) => !['node_modules', 'CHANGELOG.md'].includes(file));
    expect(files.sort()).toEqual(['LICENSE', 'README.md', 'dist', 'package.json']);
    expect(readdirSync(join(installed, 'dist'), { recursive: true }).filter((f) => f.includes('.test.'))).toEqual([]);
    expect(manifest.scripts.prepack).toBe('node ../../tooling/packaging/prepack.mjs');
  });

  test('passes publint and are-the-types-wrong', async () => {
    const tarball = new Uint8Array(readFileSync(tarballs[name]));
    const { messages } = await publint({ pack: { tarball: tarball.buffer }, level: 'warning' });
    // Every Node that we support requires the ES module itself, so one set of declarations describes both ways.
    expect(messages.filter(({ code }) => code !== 'EXPORTS_TYPES_INVALID_FORMAT')).toEqual([]);
    if (!manifest.exports) return;
    const { problems } = await checkPackage(createPackageFromTarballData(tarball));
    expect(problems.filter(({ kind }) => !['CJSResolvesToESM', 'FalseESM'].includes(kind))).toEqual([]);
  });

  test('brings only its own driver, and our other packages only as peers', () => {
    const brought = broughtBy(locate(name, projects.pnpm));
    const drivers = Object.keys(driverOwners);
    const own = drivers.filter((driver) => driverOwners[driver].includes(basename(directory)));
    expect(drivers.filter((driver) => brought.has(driver))).toEqual(own);
    expect(Object.keys(manifest.dependencies ?? {}).filter((each) => each.startsWith('@nexjob/'))).toEqual([]);
  });
});

describe.each(Object.entries(projects))('installed with %s', (_, project) => {
  test('every package finds the same core', () => {
    const cores = packages.map(({ name }) => locate('@nexjob/core', locate(name, project)));
    expect(new Set(cores)).toEqual(new Set([locate('@nexjob/core', project)]));
  });

  test.each(['sqlite.mjs', 'sqlite.cjs'])('%s runs a job', async (program) => {
    expect(await run(project, ['node', program])).toContain('Ran a job');
  });

  test('a job is traced and counted with the newest OpenTelemetry', async () => {
    const output = await run(project, ['node', 'telemetry.mjs']);
    expect(output).toContain("The job's parent is request");
    expect(output).toContain('nexjob.jobs.succeeded: 1');
  });
});

test('every entry point gives CommonJS the same module as ESM', async () => {
  const program = `(async () => {
    for (const entry of process.argv.slice(1)) {
      const [required, imported] = [require(entry), await import(entry)];
      if (Object.keys(imported).every((name) => required[name] === imported[name])) console.log(entry);
    }
  })()`;
  expect((await run(projects.pnpm, ['node', '--eval', program, ...loadable])).trim().split('\n')).toEqual(loadable);
});

test.each([
  ['jest29', 'this Node'],
  ['jest', 'this Node'],
  ['jest29', 'Node 24'],
  ['jest', 'Node 24'],
])('%s, with no transform or mapping, runs tests that use the packages, on %s', async (jest, version) => {
  const node = version === 'Node 24' ? join(await install(['nodejs=24'], 'PATH'), 'node') : 'node';
  const program = join(locate(jest, join(root, 'tooling/packaging')), 'bin/jest.js');
  // The NestJS package has Jest tests of its own, for each version of Nest.
  const ENTRIES = loadable.filter((entry) => !/^@nexjob\/(storage-contract|nestjs)/.test(entry)).join(' ');
  const report = await run(projects.pnpm, [node, program, '--json', '--testMatch=**/jest.test.cjs'], {
    ENTRIES,
    SQLITE_NODE: process.version,
  });
  expect(JSON.parse(report)).toMatchObject({ success: true, numPassedTests: ENTRIES.split(' ').length + 3 });
});

test.each(packages.flatMap(({ manifest }) => Object.keys(manifest.bin ?? {})))(
  'the command %s starts',
  async (command) => {
    expect(await run(projects.pnpm, ['pnpm', 'exec', command, '--help'])).toContain(`Usage: ${command}`);
  },
);

test('an import from BullMQ says how to install the driver that it needs', async () => {
  const project = createProject(join(scratch, 'cli'));
  const needed = ['core', 'cli', 'sqlite'].map((name) => tarballs[`@nexjob/${name}`]);
  await run(project, ['pnpm', 'add', '--prefer-offline', '--ignore-scripts', ...needed]);
  reuseSqliteAddon(project);
  const nexjob = (args) => run(project, ['pnpm', 'exec', 'nexjob', ...args], { NEXJOB_URL: 'jobs.db' });
  await nexjob(['migrate']);
  await expect(nexjob(['import', 'bullmq', '--from', `redis://127.0.0.1:${await freePort()}`])).rejects.toThrow(
    'ioredis is not installed in this project. Run: pnpm add ioredis',
  );
});

describe('the declarations', () => {
  test('of core compile with only what core brings, in a CommonJS project', () => {
    const core = packages.find(({ name }) => name === '@nexjob/core');
    expect(compileImports(coreOnly, 'types.cts', core.entries).errors()).toEqual([]);
  });

  test('of every package compile, and every export has a doc comment', () => {
    const compiled = compileImports(projects.pnpm, 'types.mts', entries);
    expect.soft(compiled.errors()).toEqual([]);
    const exported = compiled.exports();
    expect(exported.map(({ name }) => name)).toContain('@nexjob/core: createNexJob');
    expect(exported.filter(({ comment }) => !comment).map(({ name }) => name)).toEqual([]);
  });
});

describeWith(postgres, 'a minified bundle', (server) => {
  // pg is CommonJS, and esbuild gives an ES module no `require` for Node's own modules.
  const banner = { js: "import { createRequire } from 'node:module'; const require = createRequire(import.meta.url);" };

  test.each([
    { format: 'cjs', file: 'bundle.cjs' },
    { format: 'esm', file: 'bundle.mjs', banner },
  ])('as $format runs a job and serves the dashboard, away from node_modules', async ({ file, ...options }) => {
    const { warnings } = await build({
      entryPoints: [join(projects.pnpm, 'service.mjs')],
      outfile: join(scratch, file),
      bundle: true,
      minify: true,
      platform: 'node',
      ...options,
    });
    expect(warnings).toEqual([]);
    const output = await run(scratch, ['node', file], { DATABASE_URL: server.url });
    expect(output).toContain('Served the dashboard\nRan a job');
  });
});
