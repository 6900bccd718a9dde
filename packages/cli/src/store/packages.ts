import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';

const INSTALLERS = [
  ['pnpm-lock.yaml', 'pnpm add'],
  ['yarn.lock', 'yarn add'],
  ['bun.lock', 'bun add'],
  ['package-lock.json', 'npm install'],
] as const;

/** The install command of the package manager whose lockfile is nearest. */
function installer(folder: string): string {
  const [, command] = INSTALLERS.find(([lockfile]) => existsSync(join(folder, lockfile))) ?? [];
  return command ?? (dirname(folder) === folder ? 'npm install' : installer(dirname(folder)));
}

/** Imports a peer. */
export const load = async <TModule>(name: string): Promise<TModule> => import(pathToFileURL(locate(name)).href);

/** Finds a peer in the user's project, or else beside this package, as after a global install. */
export function locate(name: string): string {
  for (const from of [join(process.cwd(), 'package.json'), import.meta.url]) {
    try {
      return createRequire(from).resolve(name);
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'MODULE_NOT_FOUND') throw error;
    }
  }
  throw new Error(`${name} is not installed in this project. Run: ${installer(process.cwd())} ${name}`);
}
