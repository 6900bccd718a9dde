import { execFile } from 'node:child_process';
import { cpSync, mkdirSync, mkdtempSync, realpathSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { install } from '@nexjob/test-servers';
import { expect, onTestFinished, test } from 'vitest';

const here = join(import.meta.dirname, '..');
const own = join(here, 'node_modules');
const newest = join(realpathSync(join(own, '@nexjob/nest-12')), 'node_modules');
const run = (...args) => promisify(execFile)(...args);

/** A project as `nest new` makes it, with the version of Nest that is in `modules` and a copy of this package. */
function createProject(modules) {
  const project = mkdtempSync(join(tmpdir(), 'nexjob-nest-'));
  onTestFinished(() => rmSync(project, { recursive: true, force: true }));
  cpSync(join(here, 'test/fixtures'), project, { recursive: true });
  const target = (name) => join(project, 'node_modules', name);
  mkdirSync(target('@nexjob'), { recursive: true });
  for (const file of ['package.json', 'dist'])
    cpSync(join(here, file), join(target('@nexjob/nestjs'), file), { recursive: true });
  for (const name of ['@nestjs', 'reflect-metadata']) symlinkSync(join(modules, name), target(name));
  for (const name of ['@nexjob/core', '@nexjob/dashboard', '@types', 'ts-jest', 'zod'])
    symlinkSync(join(own, name), target(name));
  return project;
}

test.each([
  { version: 11, modules: own, flags: [] },
  // Nest 12 is an ES module, which Jest can require only in this way, and only from Node 24.
  { version: 12, modules: newest, flags: ['--experimental-vm-modules'] },
])(
  'the specs compile and pass under Jest on Nest $version',
  { timeout: 300_000 },
  async ({ version, modules, flags }) => {
    const cwd = createProject(modules);
    const node = version === 12 ? join(await install(['nodejs=24'], 'PATH'), 'node') : process.execPath;
    const compiled = await run(process.execPath, [join(own, 'typescript/bin/tsc'), '--noEmit'], { cwd }).catch(
      (error) => error,
    );
    expect(compiled.stdout).toBe('');
    const { stdout } = await run(node, [...flags, join(own, 'jest/bin/jest.js'), '--json', '--runInBand'], { cwd });
    expect(JSON.parse(stdout)).toMatchObject({ success: true, numPassedTestSuites: 2 });
  },
);
