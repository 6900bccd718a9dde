const { writeFileSync } = require('node:fs');
const { relative, resolve } = require('node:path');

const root = resolve(__dirname, '../..');

/**
 * To install a package from git, pnpm first installs a clone of this workspace, as the script `pnpm-install`.
 * Compiling one package needs neither the others' dependencies nor any native addon.
 */
function updateConfig(config) {
  if (process.env.npm_lifecycle_event !== 'pnpm-install') return config;
  // Tells prepack.mjs that this clone is a throwaway.
  writeFileSync(resolve(root, '.installing-from-git'), '');
  return {
    ...config,
    filterProd: [`${process.env.npm_package_name}...`, '@nexjob/packaging'],
    ignoreScripts: true,
    frozenLockfile: true,
    // The compiler is a development dependency, even for a user who installs for production.
    production: true,
    dev: true,
  };
}

/** Drops what only this workspace can use, and adds the fields that follow from the others. */
function beforePacking({ scripts, devDependencies, ...manifest }, directory) {
  return { ...manifest, ...entriesForOldResolvers(manifest.exports), ...repositoryOf(directory) };
}

/** TypeScript 5 ignores `exports` under `"module": "commonjs"`, which many servers still use. */
function entriesForOldResolvers(exports) {
  if (!exports) return {};
  const { '.': main, ...others } = exports;
  const subpaths = Object.entries(others).map(([path, { types }]) => [path.slice('./'.length), [types]]);
  return {
    main: main.default,
    types: main.types,
    ...(subpaths.length > 0 && { typesVersions: { '*': Object.fromEntries(subpaths) } }),
    exports: { ...exports, './package.json': './package.json' },
  };
}

/** npm checks provenance against this field, and resolves the README's links with it. */
function repositoryOf(directory) {
  const { GITHUB_SERVER_URL: server, GITHUB_REPOSITORY: name } = process.env;
  if (!name) return {};
  return { repository: { type: 'git', url: `git+${server}/${name}.git`, directory: relative(root, directory) } };
}

module.exports = { updateConfig, beforePacking };
