import { markdownTable } from 'markdown-table';
import { median } from '../workload/statistics.mjs';
import { scenarios, stores } from './catalogue.mjs';

const properNames = {
  nexjob: 'NexJob',
  bullmq: 'BullMQ',
  agenda: 'Agenda',
  groupmq: 'GroupMQ',
  dbos: 'DBOS',
  openworkflow: 'OpenWorkflow',
};

/** A library's name as its makers write it. */
export const nameOf = (library) => properNames[library] ?? library;

export const digits = (value, maximumSignificantDigits = 3) =>
  value.toLocaleString('en-US', { maximumSignificantDigits });

/** One row of a result: each library's median, and NexJob's ratio to the best peer. */
function rowOf({ scenario, entrants }, { title, unit, figure, lowerIsBetter }) {
  const all = entrants.map(({ library, samples, error }) => {
    const value = error ? undefined : median(samples.map((sample) => sample[figure]));
    return { name: nameOf(library), value, text: error ? 'failed' : digits(value) };
  });
  const ours = all.find(({ name }) => name === 'NexJob');
  const peers = all.filter((each) => each !== ours);
  const row = { scenario, title: `${title} (${unit})`, ours, peers };
  // With a peer missing, the best of the rest would flatter NexJob.
  if (!ours || peers.length === 0 || all.some(({ value }) => value === undefined)) return row;
  peers.sort((a, b) => (lowerIsBetter ? a.value - b.value : b.value - a.value));
  return { ...row, ratio: lowerIsBetter ? peers[0].value / ours.value : ours.value / peers[0].value };
}

/** Gives `{ title, server, rows }` for each store that has results. Of two results for one scenario, the later counts. */
export function tablesOf(results) {
  return stores.flatMap(({ name, title }) => {
    const own = results.filter(({ store }) => store === name);
    const rows = scenarios.flatMap((scenario) => {
      const result = own.findLast((each) => each.scenario === scenario.name);
      return result ? scenario.rows.map((row) => rowOf(result, row)) : [];
    });
    return rows.length > 0 ? { title, server: own.at(-1).server, rows } : [];
  });
}

const cellsOf = ({ title, ours, peers, ratio }) => [
  title,
  ours?.text,
  peers.map(({ name, text }) => `${name} ${text}`).join('; '),
  ratio === undefined ? '' : `${ratio.toFixed(2)}×`,
];

/** The whole report as Markdown. */
export function render({ machine, node, peers, runs, scale, workers, results }) {
  return [
    `The store and Node ${node} shared ${machine}. The peers were ${new Intl.ListFormat('en-GB').format(peers)}.`,
    `Each figure is ${runs === 1 ? 'from one run' : `the median of ${runs} runs`}` +
      `${scale === 1 ? '' : ` at ${scale} times the usual sizes`}, with ${workers} workers and jobs that do nothing ` +
      'unless its scenario says otherwise. A ratio above 1 means that NexJob did better than the best peer.',
    ...tablesOf(results).flatMap(({ server, rows }) => [
      `### ${server}`,
      markdownTable([['Scenario', 'NexJob', 'Peers', 'Ratio'], ...rows.map(cellsOf)]),
    ]),
  ].join('\n\n');
}
