import type { JobsReply } from '../layout/rows.js';
import { defineScript } from './script.js';

/**
 * Takes a state, a queue, the id that the search has reached (or none), and the arguments of a `ZRANGE` over their
 * index. Answers with the jobs in that range, and their entries.
 */
export const scan = defineScript<[jobs: JobsReply, entries: string[]]>(`
local state, index, reached = ARGV[1], indexKey(ARGV[1], ARGV[2]), ARGV[3]
-- A pack that starts before the range can have jobs within it.
if state == 'enqueued' and reached ~= '' then unpackAround(reached) end

local entries, span
repeat
  entries, span = call('ZRANGE', index, unpack(ARGV, 4)), false
  for _, entry in ipairs(entries) do span = span or spanAt(entry) end
  if span then unpackJobs(loadPack(span)) end
until not span

local ids = idsOf(entries)
return { jobsReply(ids, readRows(ids), readFields(STATUSES, ids)), entries }
`);
