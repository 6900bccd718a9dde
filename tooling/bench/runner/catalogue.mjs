import { readdirSync } from 'node:fs';
import { basename } from 'node:path';

const root = new URL('../', import.meta.url);

/** The files in stores/, in the order of the report. */
export const stores = await Promise.all(
  ['postgres', 'redis', 'mongodb', 'sqlite', 'sqlserver'].map(async (name) => ({
    name,
    ...(await import(new URL(`stores/${name}.mjs`, root))),
  })),
);

/** The files in scenarios/, in the order of the report. */
const files = [
  'drain',
  'enqueue',
  'pickup',
  'ordinary-day',
  'network',
  'processes',
  'quiet-tenant',
  'fan-out',
  'workflows',
  'trigger',
];

async function scenariosIn(file) {
  const moduleUrl = new URL(`scenarios/${file}.mjs`, root).href;
  return Object.entries((await import(moduleUrl)).scenarios).map(([name, fields]) => ({ name, moduleUrl, ...fields }));
}

export const scenarios = (await Promise.all(files.map(scenariosIn))).flat();

/** Names only: adapters are loaded in the measured processes, which run on Node 24. */
export const libraries = readdirSync(new URL('libraries', root)).map((file) => basename(file, '.mjs'));

/** The libraries that run a scenario on a store, NexJob first. None if the scenario does not run there. */
export const librariesOf = (scenario, store) => Object.keys(scenario.sizes[store.name] ?? {});
