import { parseArgs } from 'node:util';
import { libraries, scenarios, stores } from './catalogue.mjs';

const known = {
  store: stores.map(({ name }) => name),
  scenario: scenarios.map(({ name }) => name),
  library: libraries,
};

/** The settings of the figures in the manual. */
export const defaults = { runs: 3, scale: 1, workers: 100 };

export const usage = `Usage: npm run bench -- [names] [options]

  --store NAMES     ${known.store.join(', ')}
  --scenario NAMES  ${known.scenario.join(', ')}
  --library NAMES   ${known.library.join(', ')}
  --runs N          runs to take the median of (${defaults.runs})
  --scale X         multiplies job counts and timed periods (${defaults.scale})
  --workers N       jobs at once in each worker process (${defaults.workers})
  --profile         writes a CPU profile of each measured process to tooling/bench/results

NAMES are separated by commas. A bare name selects the store, scenario or library that has it.`;

function positive(flag, text, { whole }) {
  const value = Number(text);
  if (value > 0 && (whole ? Number.isInteger(value) : Number.isFinite(value))) return value;
  throw new Error(`--${flag} must be a positive ${whole ? 'whole ' : ''}number, not "${text}".`);
}

/** Reads the command line. A kind of filter that names nothing selects everything. */
export function readOptions() {
  const names = { type: 'string', multiple: true, default: [] };
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: {
      store: names,
      scenario: names,
      library: names,
      runs: { type: 'string', default: `${defaults.runs}` },
      scale: { type: 'string', default: `${defaults.scale}` },
      workers: { type: 'string', default: `${defaults.workers}` },
      profile: { type: 'boolean', default: false },
      help: { type: 'boolean', short: 'h', default: false },
    },
  });

  const split = (lists) => lists.flatMap((text) => text.split(/[\s,]+/)).filter(Boolean);
  const bare = split(positionals);
  const stray = bare.find((name) => !Object.values(known).flat().includes(name));
  if (stray) throw new Error(`No store, scenario or library is called "${stray}".`);

  function select(kind, usual = known[kind]) {
    const chosen = [...split(values[kind]), ...bare.filter((name) => known[kind].includes(name))];
    const unknown = chosen.find((name) => !known[kind].includes(name));
    if (unknown) throw new Error(`No ${kind} is called "${unknown}".`);
    return new Set(chosen.length > 0 ? chosen : usual);
  }

  const usualStores = stores.filter(({ onlyByName }) => !onlyByName).map(({ name }) => name);
  const [storeNames, scenarioNames] = [select('store', usualStores), select('scenario')];
  return {
    stores: stores.filter(({ name }) => storeNames.has(name)),
    scenarios: scenarios.filter(({ name }) => scenarioNames.has(name)),
    libraries: select('library'),
    runs: positive('runs', values.runs, { whole: true }),
    scale: positive('scale', values.scale, { whole: false }),
    workers: positive('workers', values.workers, { whole: true }),
    profile: values.profile,
    help: values.help,
  };
}
