import { existsSync, readFileSync } from 'node:fs';
import { isBuiltin } from 'node:module';
import { join, posix } from 'node:path';
import ts from 'typescript';
import { expect, test } from 'vitest';
import { checkoutFiles, packages, root } from '../src/workspace.js';

const entries = packages.flatMap((each) => each.entries);
const packageOf = (path) => path.split('/', 2).join('/');

const imports = (await checkoutFiles())
  .filter((file) => /\.([cm]?js|tsx?)$/.test(file) && existsSync(join(root, packageOf(file), 'package.json')))
  .flatMap((file) =>
    ts.preProcessFile(readFileSync(join(root, file), 'utf8'), true, true).importedFiles.map(({ fileName }) => ({
      file,
      specifier: fileName,
      path: fileName.startsWith('.') ? posix.join(posix.dirname(file), fileName) : undefined,
    })),
  );

function expectAll(found, allowed) {
  expect(found.length).toBeGreaterThan(0);
  expect(found.filter((each) => !allowed(each)).map(({ file, specifier }) => `${file}: ${specifier}`)).toEqual([]);
}

test('no source, test or tool imports a file of another package by its path', () => {
  expectAll(imports, ({ file, path }) => !path || packageOf(path) === packageOf(file));
});

test.each(packages)('$name ships imports of its own source, and of the entry points of what it declares', (each) => {
  const source = `packages/${each.name.replace('@nexjob/', '')}/src/`;
  const declared = Object.keys({ ...each.manifest.dependencies, ...each.manifest.peerDependencies });
  // The throttle bundles Redis's connection code, so that its users need not install that store.
  if (each.name === '@nexjob/distributed-throttle') declared.push('@nexjob/redis/connection');
  expectAll(
    imports.filter(({ file }) => file.startsWith(source)),
    ({ specifier, path }) => {
      if (path) return path.startsWith(source);
      if (specifier.startsWith('@nexjob/') && !entries.includes(specifier)) return false;
      return isBuiltin(specifier) || declared.some((name) => `${specifier}/`.startsWith(`${name}/`));
    },
  );
});
