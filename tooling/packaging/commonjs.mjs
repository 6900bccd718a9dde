// The last step of each package's build. Node requires the ES modules themselves, so that `require` and `import` share
// one copy. Jest's own `require` cannot, and is given what this makes of them.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { posix } from 'node:path';
import { build } from 'esbuild';

const BUNDLE = 'dist/commonjs.cjs';

/** Dependencies that have no CommonJS build of their own, and so are built in. */
const ESM_ONLY = ['birpc', 'devalue'];

const { exports, dependencies = {}, peerDependencies } = JSON.parse(readFileSync('package.json', 'utf8'));
const builtIn = ESM_ONLY.filter((name) => name in dependencies);

function licenceOf(name) {
  const file = readdirSync(`node_modules/${name}`).find((each) => /^licen[cs]e/i.test(each));
  return `/*! ${name}\n${readFileSync(`node_modules/${name}/${file}`, 'utf8')}*/`;
}

// The entry points share one bundle. Each is loaded only when asked for, since it may need an optional peer.
const loaders = Object.entries(exports).map(([path, entry]) => `'${path}': () => require('${entry.default}')`);

await build({
  stdin: { contents: `module.exports = { ${loaders.join(', ')} };`, resolveDir: '.' },
  outfile: BUNDLE,
  bundle: true,
  external: Object.keys({ ...dependencies, ...peerDependencies }).filter((name) => !builtIn.includes(name)),
  platform: 'node',
  format: 'cjs',
  supported: { 'dynamic-import': false },
  footer: { js: builtIn.map(licenceOf).join('\n') },
  logLevel: 'warning',
});

for (const [path, entry] of Object.entries(exports)) {
  const bundle = posix.relative(posix.dirname(entry.require), BUNDLE);
  writeFileSync(entry.require, `module.exports = require('./${bundle}')['${path}']();\n`);
}
