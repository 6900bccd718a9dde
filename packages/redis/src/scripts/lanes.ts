import { defineScript } from './script.js';

/** Takes queues, and answers with their lanes. It skips from each lane to the next, whatever lies between. */
export const lanes = defineScript<[queue: string, lane: string, size: number][]>(`
local lanes = {}
for _, queue in ipairs(ARGV) do
  local index = indexKey('enqueued', queue)
  local entry = call('ZRANGE', index, 0, 0)[1]
  while entry do
    local lane = string.match(entry, '^(.-)' .. FIELD)
    local entries = call('ZLEXCOUNT', index, '[' .. entry, '(' .. lane .. ' ')
    lanes[#lanes + 1] = { queue, lane, entries + (call('HGET', waitingKey(queue), lane) or 0) }
    entry = call('ZRANGE', index, '[' .. lane .. ' ', '+', 'BYLEX', 'LIMIT', 0, 1)[1]
  end
end
return lanes
`);

/**
 * Takes a queue, a lane, how the first entry to look at goes on after the lane, and a limit. Answers with the
 * partitions from there on, skipping from each to the next, and the earliest due time in them.
 */
export const partitions = defineScript<[partitions: string[], oldestRunAt?: number]>(`
local index, lane, from, limit = indexKey('enqueued', ARGV[1]), ARGV[2], ARGV[3], tonumber(ARGV[4])
local partitions, oldest = {}, nil
while #partitions < limit do
  local entry = call('ZRANGE', index, '[' .. lane .. FIELD .. from, '(' .. lane .. ' ', 'BYLEX', 'LIMIT', 0, 1)[1]
  if not entry then break end
  local partition, time = string.match(entry, '^(.-)' .. FIELD .. '(' .. string.rep('.', 15) .. ')', #lane + 2)
  local runAt = tonumber(time)
  if runAt then oldest = math.min(oldest or runAt, runAt) end
  partitions[#partitions + 1], from = partition, partition .. ' '
end
return { partitions, oldest }
`);
