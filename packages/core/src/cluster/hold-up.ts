import ms from 'ms';

/** The same jobs have had every worker that a queue may use on a node. */
export interface HoldUp {
  readonly queue: string;
  /** For how many milliseconds. */
  readonly lasted: number;
  /** The few that have run the longest. */
  readonly jobs: readonly { readonly id: string; readonly name: string }[];
}

/** Says what a hold-up means for the jobs that are ready. `node` is the subject of the sentence. */
export function describeHoldUp(node: string, { queue, lasted, jobs }: HoldUp): string {
  const fact = `${node} has started nothing from the queue "${queue}" for ${ms(lasted, { long: true })}`;
  const holders = jobs.map(({ id, name }) => `"${name}" (${id})`).join(', ');
  return `${fact}, although jobs are ready: its workers are all still running jobs such as ${holders}. If those have hung, cancel them and give them a "timeout"`;
}
