import { librariesOf } from './catalogue.mjs';
import { runInProcess, sample } from './processes.mjs';

const processesUrl = new URL('processes.mjs', import.meta.url).href;
const sampleTimeout = 2 * 60_000;

async function sampleOnce({ store, url, options, node, resultsFolder }, scenario, library, run) {
  await store.reset(url);
  const size = Math.ceil(scenario.sizes[store.name][library] * options.scale);
  const settings = { store: store.name, url, library, scenario: scenario.name, size, workers: options.workers };
  const profile = `${store.name}-${scenario.name}-${library}-${run}.cpuprofile`;
  return runInProcess(settings, processesUrl, sample, scenario.moduleUrl, {
    execPath: node,
    execArgv: options.profile ? ['--cpu-prof', `--cpu-prof-dir=${resultsFolder}`, `--cpu-prof-name=${profile}`] : [],
    timeout: sampleTimeout,
    killSignal: 'SIGKILL',
  });
}

/**
 * Measures one scenario on one server, and gives `{ library, samples, error? }` for each library. They take turns
 * within each run, so that a drift in the machine's speed falls on all of them.
 */
export async function measure(context, scenario) {
  const { store, options } = context;
  const libraries = librariesOf(scenario, store).filter((library) => options.libraries.has(library));
  const entrants = libraries.map((library) => ({ library, samples: [] }));
  for (let run = 1; run <= options.runs; run++) {
    for (const entrant of entrants.filter(({ error }) => !error)) {
      const title = `${store.name} ${scenario.name} ${entrant.library} #${run}`;
      try {
        const figures = await sampleOnce(context, scenario, entrant.library, run);
        entrant.samples.push(figures);
        const text = Object.entries(figures).map(([name, value]) => `${name} ${Number(value.toPrecision(3))}`);
        console.error(`${title}: ${text.join(', ')}`);
      } catch (error) {
        entrant.error = String(error);
        console.error(`${title} failed:`, error);
      }
    }
  }
  return entrants;
}
