// Puts results files in the manual's tables, its chart and the README's headline table. Later files replace the rows
// of earlier ones.
import { readFileSync, writeFileSync } from 'node:fs';
import { markdownTable } from 'markdown-table';
import { librariesOf, scenarios, stores } from './runner/catalogue.mjs';
import { chart } from './runner/chart.mjs';
import { defaults } from './runner/options.mjs';
import { digits, render, tablesOf } from './runner/report.mjs';

const headlines = {
  drain: 'Running a backlog, jobs/s',
  'enqueue-concurrent': 'Enqueueing 100 at a time, jobs/s',
  'ordinary-day': '20 nodes, jobs per server CPU second',
};

function refuse(message) {
  console.error(message);
  process.exit(2);
}

function read(file) {
  const report = JSON.parse(readFileSync(file, 'utf8'));
  for (const [option, usual] of Object.entries(defaults)) {
    if (report[option] !== usual) refuse(`${file} was measured with --${option} ${report[option]}, not ${usual}.`);
  }
  return report;
}

/** The latest result of a scenario in which every library was measured, as a list of one or none. */
function latestResult(results, store, scenario) {
  const libraries = librariesOf(scenario, store);
  const isWhole = ({ entrants }) =>
    libraries.every((name) => entrants.some(({ library, error }) => library === name && !error));
  const own = results.filter((result) => result.store === store.name && result.scenario === scenario.name);
  const latest = own.at(-1);
  if (latest && isWhole(latest)) return [latest];
  if (latest || (libraries.length > 0 && !store.onlyByName)) {
    console.error(
      `Left out ${store.name} ${scenario.name}: ${latest ? 'a library failed or was not run' : 'no result'}.`,
    );
    process.exitCode = 1;
  }
  return [];
}

function headline(rows, name) {
  const row = rows.find(({ scenario }) => scenario === name);
  if (!row?.ratio) return row?.ours.text;
  return `${row.ours.text}, ${digits(row.ratio, 2)}× ${row.peers[0].name}`;
}

/** Replaces what the pattern matches in a file of the repository. */
function rewrite(path, pattern, text) {
  const file = new URL(`../../${path}`, import.meta.url);
  const before = readFileSync(file, 'utf8');
  if (!pattern.test(before)) refuse(`${path} has nothing that matches ${pattern}.`);
  writeFileSync(
    file,
    before.replace(pattern, () => text),
  );
}

const reports = process.argv.slice(2).map(read);
if (reports.length === 0) refuse('Usage: node tooling/bench/publish.mjs FILE...');
const given = reports.flatMap((report) => report.results);
const results = stores.flatMap((store) => scenarios.flatMap((scenario) => latestResult(given, store, scenario)));
const tables = tablesOf(results);
const headlineTable = markdownTable([
  ['Store', ...Object.values(headlines)],
  ...tables.map(({ title, rows }) => [title, ...Object.keys(headlines).map((name) => headline(rows, name))]),
]);

rewrite('docs/performance.md', /(?<=^## Results\n\n).*/ms, `${render({ ...reports.at(-1), results })}\n`);
rewrite('README.md', /(?<=performance\.svg\)\n\n)(\|.*\n)+/, `${headlineTable}\n`);
writeFileSync(new URL('../../docs/images/performance.svg', import.meta.url), chart(tables));
