// Compiles ui/ into dist/assets.js as strings, so that nothing is read from disk at run time and bundlers work.
import { createHash } from 'node:crypto';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { build } from 'esbuild';

const { outputFiles, metafile } = await build({
  entryPoints: { app: 'ui/main.tsx', style: 'ui/styles/index.css' },
  outdir: 'out',
  bundle: true,
  minify: true,
  target: ['chrome123', 'firefox120', 'safari17.5'],
  legalComments: 'none',
  alias: { 'fast-xml-parser': './ui/lib/no-xml.ts' },
  metafile: true,
  write: false,
});

// The libraries' licences ask to travel with their code.
const libraries = Object.keys(metafile.inputs).flatMap(
  (path) => path.match(/.*node_modules\/(@[^/]+\/)?[^/]+/)?.[0] ?? [],
);
const licences = [...new Set(libraries)].map((folder) => {
  const file = readdirSync(folder).find((name) => /^licen[cs]e/i.test(name));
  return `/*! ${folder.split('node_modules/').at(-1)}\n${readFileSync(`${folder}/${file}`, 'utf8')}*/\n`;
});

const output = (ending) => outputFiles.find(({ path }) => path.endsWith(ending)).text;
const assets = {
  script: output('app.js') + licences.join(''),
  style: output('style.css'),
  icon: readFileSync('ui/icon.svg', 'utf8'),
};
const version = createHash('sha256').update(JSON.stringify(assets)).digest('hex').slice(0, 12);
const exported = Object.entries({ ...assets, version }).map(
  ([name, text]) => `export const ${name} = ${JSON.stringify(text)};\n`,
);
writeFileSync('dist/assets.js', exported.join(''));
