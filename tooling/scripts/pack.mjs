import { renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { capture, pnpm } from './workspace.mjs';

const PACKAGES = '--filter=./packages/*';

/** Builds every package, and writes each to `folder` under a name with no version, such as `core.tgz`. */
export function pack(folder, build) {
  // The compiler never deletes the output of a source file that is gone.
  for (const { path } of JSON.parse(capture([...pnpm, PACKAGES, 'list', '--depth=-1', '--json']))) {
    rmSync(join(path, 'dist'), { recursive: true, force: true });
  }
  console.error('Building the packages...');
  capture([...build, PACKAGES]);

  // Without `prepack`, which would build core again for each package.
  const options = ['--config.ignore-scripts=true', '--json', '--pack-destination', folder];
  for (const { name, filename } of JSON.parse(capture([...pnpm, PACKAGES, 'pack', ...options]))) {
    const tarball = join(folder, `${name.replace('@nexjob/', '')}.tgz`);
    renameSync(filename, tarball);
    console.log(tarball);
  }
  return 0;
}
