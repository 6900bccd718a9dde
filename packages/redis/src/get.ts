import type { GetOptions, StoredJob } from '@nexjob/core/storage';
import type { Primary } from './connection/primary.js';
import { inputKey } from './layout/keys.js';
import { parseJobs, parseNotes } from './layout/rows.js';
import { listsOf } from './layout/text.js';
import { get } from './scripts/get.js';

/** Reads jobs by id. Large inputs come by a command of their own, since Lua would hash and copy each. */
export async function getJobs(primary: Primary, ids: readonly string[], options: GetOptions): Promise<StoredJob[]> {
  const jobs = await readAtOnce(primary, ids, options, false);
  const large = options.bodies ? jobs.filter((job) => job.input === undefined) : [];
  if (large.length === 0) return jobs;
  const keys = large.map((job) => primary.base + inputKey(job.id));
  const inputs = await primary.send<(string | null)[]>('mget', keys);
  // A job was trimmed or deleted between the two reads.
  if (inputs.includes(null)) return readAtOnce(primary, ids, options, true);
  return jobs.map((job) => (job.input === undefined ? { ...job, input: inputs.shift()! } : job));
}

async function readAtOnce(primary: Primary, ids: readonly string[], options: GetOptions, withInputs: boolean) {
  const { bodies = false, notes = false } = options;
  const flags = [withInputs, bodies, notes].map(Number);
  const [jobs, inputs, results, noted] = await primary.run(get, [listsOf(ids), ...flags]);
  return parseJobs(jobs).flatMap((job, index): StoredJob | never[] => {
    if (!job) return [];
    const whole = bodies ? { ...job, input: job.input ?? inputs[index], result: job.result ?? results[index] } : job;
    return notes ? { ...whole, notes: parseNotes(noted[index]!) } : whole;
  });
}
