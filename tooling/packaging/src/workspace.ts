import { execFile } from 'node:child_process';
import { cpSync, existsSync, readdirSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';

/** The fields of a package.json that are checked here. */
export interface Manifest {
  name: string;
  version: string;
  exports?: Record<string, unknown>;
  dependencies?: Record<string, string>;
  optionalDependencies?: Record<string, string>;
  peerDependencies?: Record<string, string>;
  peerDependenciesMeta?: Record<string, { optional?: boolean }>;
}

export const root = fileURLToPath(new URL('../../..', import.meta.url));

export const manifestIn = (directory: string): Manifest =>
  JSON.parse(readFileSync(join(directory, 'package.json'), 'utf8'));

/** Every published package, with the names by which it can be imported. */
export const packages = readdirSync(join(root, 'packages'))
  .map((folder) => join(root, 'packages', folder))
  .filter((directory) => existsSync(join(directory, 'package.json')))
  .map((directory) => {
    const manifest = manifestIn(directory);
    const entries = Object.keys(manifest.exports ?? {}).map((path) => manifest.name + path.slice(1));
    return { name: manifest.name, directory, manifest, entries };
  });

/** A user's shell has none of the settings that pnpm gives to this workspace's scripts. */
const shell = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !/^(npm_|pnpm_|GIT_|VITEST|NODE_PATH$|NODE_ENV$)/.test(name)),
);

/** Runs a program and gives its output, or throws with all that it printed. */
export function run(cwd: string, [program, ...args]: [string, ...string[]], env = {}): Promise<string> {
  return new Promise((resolve, reject) => {
    execFile(program, args, { cwd, env: { ...shell, ...env }, maxBuffer: Infinity }, (error, stdout) =>
      error ? reject(new Error(`${error.message}\n${stdout}`)) : resolve(stdout),
    );
  });
}

/** The path from the root of every file that git has or would add. */
export async function checkoutFiles(): Promise<string[]> {
  const files = await run(root, ['git', 'ls-files', '-z', '--cached', '--others', '--exclude-standard']);
  return files.split('\0').filter((file) => file && existsSync(join(root, file)));
}

/** Copies the checkout, uncommitted changes too, into a new git repository whose files are not yet committed. */
export async function copyCheckout(target: string): Promise<void> {
  for (const file of await checkoutFiles()) cpSync(join(root, file), join(target, file));
  await run(target, ['git', 'init', '--initial-branch=main']);
}

/** Where turbo keeps this checkout's builds. Worktrees share the main one's. */
export async function buildCache(): Promise<string> {
  return resolve(root, (await run(root, ['git', 'rev-parse', '--git-common-dir'])).trim(), '../.turbo/cache');
}

/** Commits everything. */
export async function commitAll(repository: string): Promise<void> {
  const settings = ['user.name=test', 'user.email=test@localhost', 'commit.gpgsign=false'].flatMap((s) => ['-c', s]);
  await run(repository, ['git', 'add', '--all', '--force']);
  await run(repository, ['git', ...settings, 'commit', '--no-verify', '--message=Snapshot']);
}
