import type { JobsReply } from '../layout/rows.js';
import { defineScript } from './script.js';

/**
 * Takes a list of ids, and flags for large inputs, large results and notes. Answers with the jobs and those of the
 * three that were asked for.
 */
export const get = defineScript<[jobs: JobsReply, inputs: string[], results: string[], notes: string[][]]>(`
local ids, withInputs, withResults, withNotes = nextList(ARGV[1], 1), ARGV[2] == '1', ARGV[3] == '1', ARGV[4] == '1'
local inputs, results, notes = {}, withResults and readFields(base .. 'results', ids) or {}, {}
for i, id in ipairs(ids) do
  if withInputs then inputs[i] = call('GET', base .. 'input:' .. id) or '' end
  if withNotes then notes[i] = call('HGETALL', base .. 'notes:' .. id) end
end
return { jobsReply(ids, readRows(ids), readFields(STATUSES, ids)), inputs, results, notes }
`);
