import { defineScript } from './script.js';
import { DAMAGE } from './shared/damage.js';

/**
 * Takes the first `timeKey` that is not due, a limit of up to 2,000, and queues. Answers with the lanes that gained
 * jobs, and the `timeKey` of the next job (empty for none).
 */
export const promote = defineScript<[lanes: [queue: string, lane: string][], next: string]>(`${DAMAGE}
local notDue, limit = ARGV[1], tonumber(ARGV[2])
local count, lanes, nextRunAt = 0, {}, ''

local function enqueue(queue, entries)
  local ids, changes, members, seen = idsOf(entries), {}, {}, {}
  local rows, statuses = readRows(ids), readFields(STATUSES, ids)
  for i, id in ipairs(ids) do
    local job, size = readJob(rows[i], statuses[i]), #changes
    if not job then
      setAside(queue, id, 'failed')
    elseif job.state == 'scheduled' then
      changes[size + 1], changes[size + 2] = id, job.revision .. 'enqueued' .. FIELD .. job.rest
      members[size + 1], members[size + 2] = '0', job.lane .. job.partition .. entries[i]
      if not seen[job.lane] then lanes[#lanes + 1] = { queue, sub(job.lane, 1, -2) } end
      seen[job.lane] = true
    end
  end
  if #changes == 0 then return end
  call('HSET', STATUSES, unpack(changes))
  call('ZADD', indexKey('enqueued', queue), unpack(members))
end

for i = 3, #ARGV do
  local index = indexKey('scheduled', ARGV[i])
  local entries = call('ZRANGE', index, '-', '(' .. notDue, 'BYLEX', 'LIMIT', 0, limit - count)
  if #entries > 0 then
    enqueue(ARGV[i], entries)
    call('ZREMRANGEBYRANK', index, 0, #entries - 1)
    count = count + #entries
  end
  local runAt = sub(call('ZRANGE', index, 0, 0)[1] or '', 1, #notDue)
  if runAt ~= '' and (nextRunAt == '' or runAt < nextRunAt) then nextRunAt = runAt end
end
return { lanes, nextRunAt }
`);
