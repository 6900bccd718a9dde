import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import Slugger from 'github-slugger';
import { marked, type Token } from 'marked';

export const root = join(import.meta.dirname, '../../..');

export interface Sample {
  readonly page: string;
  /** Of its first line of code. */
  readonly line: number;
  readonly code: string;
  readonly runs: boolean;
  /** The name under which the reader saves it, if it begins with a comment such as `// lib/x.ts`. */
  readonly file?: string | undefined;
}

export interface Page {
  readonly path: string;
  readonly samples: Sample[];
  readonly links: string[];
  readonly anchors: string[];
}

const plainText = (token: Token): string =>
  'tokens' in token && token.tokens ? token.tokens.map(plainText).join('') : 'text' in token ? token.text : '';

/** Reads a Markdown file, given its path from the repository's root. */
export function readPage(path: string): Page {
  const text = readFileSync(join(root, path), 'utf8');
  const page: Page = { path, samples: [], links: [], anchors: [] };
  const slugger = new Slugger();
  const fences = text.split('\n').flatMap((line, index) => (/^[\s>]*```(ts|typescript)\b/.test(line) ? index + 2 : []));
  marked.walkTokens(marked.lexer(text), (token) => {
    if (token.type === 'heading') page.anchors.push(slugger.slug(plainText(token)));
    if (token.type === 'link' || token.type === 'image') page.links.push(token.href);
    if (token.type !== 'code') return;
    const [language, ...marks] = (token.lang ?? '').split(/\s+/);
    if (language !== 'ts' && language !== 'typescript') return;
    const file = /^\/\/ (\S+\.ts)\n/.exec(token.text)?.[1];
    page.samples.push({ page: path, line: fences.shift()!, code: token.text, runs: marks.includes('run'), file });
  });
  return page;
}

/** The folder of each package, from the root. */
export const packages = readdirSync(join(root, 'packages'))
  .map((name) => `packages/${name}`)
  .filter((folder) => existsSync(join(root, folder, 'package.json')));

/** The manual. */
export const pages = [
  'README.md',
  'CONTRIBUTING.md',
  ...readdirSync(join(root, 'docs'), { recursive: true, encoding: 'utf8' }).map((name) => `docs/${name}`),
  ...packages.map((folder) => `${folder}/README.md`),
]
  .filter((path) => path.endsWith('.md') && existsSync(join(root, path)))
  .map(readPage);
