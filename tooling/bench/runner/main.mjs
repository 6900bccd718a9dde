import { execFileSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { cpus, totalmem, type } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import manifest from '../package.json' with { type: 'json' };
import { libraries, librariesOf } from './catalogue.mjs';
import { measure } from './measure.mjs';
import { readOptions, usage } from './options.mjs';
import { node24, testServers } from './programs.mjs';
import { nameOf, render } from './report.mjs';

let options;
try {
  options = readOptions();
} catch (error) {
  console.error(`${error.message}\n\n${usage}`);
  process.exit(2);
}
if (options.help) {
  console.log(usage);
  process.exit(0);
}

const hasWork = (store) => (scenario) => librariesOf(scenario, store).some((name) => options.libraries.has(name));
const plan = options.stores
  .map((store) => ({ store, scenarios: options.scenarios.filter(hasWork(store)) }))
  .filter(({ scenarios }) => scenarios.length > 0);
if (plan.length === 0) {
  console.error('None of the chosen libraries runs the chosen scenarios on the chosen stores.');
  process.exit(2);
}

const node = await node24();
const resultsFolder = fileURLToPath(new URL('../results', import.meta.url));
const report = {
  date: new Date().toISOString(),
  machine: `${cpus().length} cores (${cpus()[0].model}) and ${Math.round(totalmem() / 2 ** 30)} GB on ${type()}`,
  node: execFileSync(node, ['--print', 'process.versions.node'], { encoding: 'utf8' }).trim(),
  peers: libraries
    .filter((name) => name !== 'nexjob')
    .map((name) => `${nameOf(name)} ${manifest.dependencies[name === 'dbos' ? '@dbos-inc/dbos-sdk' : name]}`),
  runs: options.runs,
  scale: options.scale,
  workers: options.workers,
  results: [],
};
const resultsFile = join(resultsFolder, `${report.date.replaceAll(':', '-')}.json`);
mkdirSync(resultsFolder, { recursive: true });

const secondsSince = (time) => Math.round((performance.now() - time) / 1000);

for (const { store, scenarios } of plan) {
  const { url, stop } = await store.start(testServers);
  try {
    const server = await store.describe(url);
    for (const scenario of scenarios) {
      const started = performance.now();
      const entrants = await measure({ store, url, options, node, resultsFolder }, scenario);
      const seconds = secondsSince(started);
      console.error(`${store.name} ${scenario.name} took ${seconds} s (${secondsSince(0)} s so far)\n`);
      report.results.push({ store: store.name, server, scenario: scenario.name, seconds, entrants });
      // After every scenario, so that an interrupted benchmark leaves what it had.
      writeFileSync(resultsFile, JSON.stringify(report, null, 2));
    }
    await store.reset(url);
  } finally {
    await stop();
  }
}

console.log(render(report));
console.error(`\nEvery sample is in ${resultsFile}`);
if (report.results.some(({ entrants }) => entrants.some(({ error }) => error))) process.exitCode = 1;
