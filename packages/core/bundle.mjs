// Node takes about a millisecond to load each file, so the entry points are bundled. They share one copy of the code.
import { readFileSync, rmSync } from 'node:fs';
import { build } from 'esbuild';

const { exports } = JSON.parse(readFileSync('package.json', 'utf8'));

// A chunk is named by its content, so an earlier build's would stay, and be published.
rmSync('dist/shared', { recursive: true, force: true });

await build({
  entryPoints: Object.values(exports).map((entry) => entry.default.replace(/dist(.*)js$/, 'src$1ts')),
  outdir: 'dist',
  chunkNames: 'shared/[hash]',
  bundle: true,
  splitting: true,
  packages: 'external',
  platform: 'node',
  format: 'esm',
});
