import { cpSync, existsSync, mkdirSync, readFileSync, realpathSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { delimiter, join } from 'node:path';
import { manifestIn, root, run } from './workspace.js';

/** The first shell block of a page of the manual that has this text, for a clone in `repository`. */
export function documentedCommands(page: string, text: string, repository: string): string[] {
  const blocks = [...readFileSync(join(root, page), 'utf8').matchAll(/^```sh\n([^`]*)\n```/gm)];
  const [, block] = blocks.find(([whole]) => whole.includes(text))!;
  return block!.replace('/path/to/nexjob', JSON.stringify(repository)).split('\n');
}

/** Installs a package manager in `scratch`, and gives the variables of a shell that has it. */
export async function shellWith(packageManager: string, scratch: string): Promise<{ PATH: string }> {
  const prefix = join(scratch, 'tools', packageManager);
  await run(scratch, ['npm', 'install', '--prefix', prefix, '--prefer-offline', '--no-audit', packageManager]);
  return { PATH: join(prefix, 'node_modules/.bin') + delimiter + process.env.PATH };
}

/** Makes a project with no dependencies, and with the user's programs in it. */
export function createProject(directory: string): string {
  mkdirSync(directory);
  cpSync(join(root, 'tooling/packaging/programs'), directory, { recursive: true });
  writeFileSync(join(directory, 'package.json'), JSON.stringify({ name: 'application', private: true }));
  return directory;
}

/** Where Node finds a dependency of the package or project in `from`. */
export function locate(name: string, from: string): string | undefined {
  const folders = createRequire(join(from, 'package.json')).resolve.paths(`${name}/package.json`) ?? [];
  const found = folders.map((folder) => join(folder, name)).find((path) => existsSync(path));
  return found && realpathSync(found);
}

/** The names of all that installing the package in `directory` brings, however indirectly. */
export function broughtBy(directory: string): Set<string> {
  const directories = new Set([directory]);
  for (const current of directories) {
    const { dependencies, optionalDependencies, peerDependencies, peerDependenciesMeta } = manifestIn(current);
    const peers = Object.keys(peerDependencies ?? {}).filter((name) => !peerDependenciesMeta?.[name]?.optional);
    for (const name of [...Object.keys({ ...dependencies, ...optionalDependencies }), ...peers]) {
      const found = locate(name, current);
      if (found) directories.add(found);
    }
  }
  return new Set([...directories].map((path) => manifestIn(path).name));
}

/** Stands in for better-sqlite3's install script, which can take minutes to compile what the workspace has. */
export function reuseSqliteAddon(project: string): void {
  const addonFor = (from: string) => join(locate('better-sqlite3', from)!, 'build/Release/better_sqlite3.node');
  cpSync(addonFor(join(root, 'packages/sqlite')), addonFor(locate('@nexjob/sqlite', project)!));
}
