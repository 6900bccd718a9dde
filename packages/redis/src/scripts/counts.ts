import type { JobState } from '@nexjob/core/storage';
import { defineScript } from './script.js';

const COUNTS = `
local counts = {}
for _, queue in ipairs(call('SMEMBERS', base .. 'queues')) do
  local before = #counts
  for _, state in ipairs(ARGV) do
    local count = call('ZCARD', indexKey(state, queue))
    if state == 'enqueued' then
      for _, packed in ipairs(call('HVALS', waitingKey(queue))) do count = count + packed end
    end
    if count > 0 then counts[#counts + 1] = { queue, state, count } end
  end
  if #counts == before then call('SREM', base .. 'queues', queue) end
end
`;

/** Takes every state, and counts the jobs in each. It forgets a queue that it finds empty. */
export const counts = defineScript<[queue: string, state: JobState, count: number][]>(`${COUNTS} return counts`);

/** Takes every state. Answers with the hashes that are gone, and those that hold more than their indexes do. */
export const inspect = defineScript<[lost: string[], unindexed: string[]]>(`${COUNTS}
local lost, unindexed, indexed, running = {}, {}, 0, false
for _, count in ipairs(counts) do indexed, running = indexed + count[3], running or count[2] == 'processing' end
local rows, packs, spans = call('HLEN', ROWS), call('HLEN', LABELS), call('ZCARD', SPANS)
local stored = rows + (call('GET', base .. 'pack-rows') or 0)
if indexed < stored or spans < packs or (packs > 0 and stored == rows) then unindexed = { 'packs', 'job-rows' }
elseif indexed > stored and rows == 0 then lost[1] = 'job-rows' end
if packs < spans then lost[#lost + 1] = 'packs' end
if running and call('EXISTS', STATUSES) == 0 then lost[#lost + 1] = 'job-statuses' end

for _, kind in ipairs(call('HKEYS', base .. 'kinds')) do
  local values, listed = base .. 'values:' .. kind, call('HGET', base .. 'kinds', kind) == 'listed'
  local whole = not listed or call('ZCARD', base .. 'keys:' .. kind) >= call('HLEN', values)
  -- Only some records have a due time, so a sample shows whether their index should be there.
  for _, key in ipairs(call('EXISTS', base .. 'due:' .. kind) == 0 and call('HRANDFIELD', values, 20) or {}) do
    whole = whole and not string.find(call('HGET', values, key), FIELD .. '[1-9]%d*' .. FIELD)
  end
  if not whole then unindexed[#unindexed + 1] = 'values:' .. kind end
end
return { lost, unindexed }
`);
