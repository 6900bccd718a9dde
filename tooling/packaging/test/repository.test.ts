import { cpSync, existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { createProject, documentedCommands, locate, reuseSqliteAddon, shellWith } from '../src/project.js';
import { commitAll, copyCheckout, packages, root, run } from '../src/workspace.js';

const scratch = mkdtempSync(join(tmpdir(), 'nexjob-repository-'));
const repository = join(scratch, 'repository');

beforeAll(async () => {
  await copyCheckout(repository);
  mkdirSync(join(repository, 'packages/sqlite/dist'));
  writeFileSync(join(repository, 'packages/sqlite/dist/stale.js'), '');
  await commitAll(repository);
});
afterAll(() => rmSync(scratch, { recursive: true, force: true }));

const { packageManager } = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8'));

test.each([packageManager, 'pnpm@12.31.0'])('%s installs from git packages that are built afresh', async (pnpm) => {
  const project = createProject(join(scratch, `with-${pnpm}`));
  const command = documentedCommands('docs/installing.md', 'git+file:', repository).join('\n');
  // better-sqlite3 is left unbuilt, which pnpm 12 would take for an error.
  const unbuilt = command.replace('--allow-build=better-sqlite3', '--prefer-offline --config.strict-dep-builds=false');
  await run(project, ['bash', '-ec', unbuilt], pnpm === packageManager ? {} : await shellWith(pnpm, scratch));
  reuseSqliteAddon(project);

  expect(await run(project, ['node', 'sqlite.mjs'])).toContain('Ran a job');
  const sqlite = locate('@nexjob/sqlite', project);
  expect(locate('@nexjob/core', sqlite)).toBe(locate('@nexjob/core', project));
  expect(existsSync(join(sqlite, 'LICENSE'))).toBe(true);
  expect(existsSync(join(sqlite, 'dist/stale.js'))).toBe(false);
});

test('no package takes from the catalog what its users install, since pnpm 12 could not resolve it from git', () => {
  const ranges = packages.flatMap(({ name, manifest }) =>
    Object.entries({ ...manifest.dependencies, ...manifest.peerDependencies }).map((each) => [name, ...each].join(' ')),
  );
  expect(ranges.filter((range) => range.includes('catalog:'))).toEqual([]);
});

const changesetStatus = ['node', join(root, 'node_modules/@changesets/cli/bin.js'), 'status', '--output=../plan.json'];

async function plannedReleases() {
  await run(repository, changesetStatus);
  return JSON.parse(readFileSync(join(scratch, 'plan.json'), 'utf8')).releases.filter(({ type }) => type !== 'none');
}

test('the pending changesets keep every package within the peer ranges, below 1.0', async () => {
  expect((await plannedReleases()).filter(({ newVersion }) => !/^0\.\d+\.\d+$/.test(newVersion))).toEqual([]);
});

test('a minor changeset releases its package alone', async () => {
  const changesets = join(repository, '.changeset');
  // These two are the ones that others depend on.
  const changed = packages.filter(({ name }) => ['@nexjob/core', '@nexjob/dashboard'].includes(name));
  rmSync(changesets, { recursive: true });
  cpSync(join(root, '.changeset/config.json'), join(changesets, 'config.json'));
  writeFileSync(
    join(changesets, 'a.md'),
    `---\n${changed.map(({ name }) => `'${name}': minor\n`).join('')}---\n\nNew\n`,
  );

  expect((await plannedReleases()).map(({ name, type }) => `${name} ${type}`)).toEqual([
    '@nexjob/core minor',
    '@nexjob/dashboard minor',
  ]);
});
