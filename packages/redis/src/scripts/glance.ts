import { defineScript } from './script.js';

/**
 * Takes a time, the first `sortableTime` past it, the kind to list, the number of other kinds, those kinds, and queues.
 * Answers with 1 if there are jobs, the kinds that are due, and the revisions.
 */
export const glance = defineScript<[jobs: number, due: string[], revisions: string[]]>(`
local dueBy, notDue, firstQueue = ARGV[1], ARGV[2], 5 + tonumber(ARGV[4])

local function hasJobs()
  for i = firstQueue, #ARGV do
    if call('EXISTS', indexKey('enqueued', ARGV[i])) == 1 then return 1 end
    if call('ZLEXCOUNT', indexKey('scheduled', ARGV[i]), '-', '(' .. notDue) > 0 then return 1 end
  end
  return 0
end

local due = {}
for i = 5, firstQueue - 1 do
  if call('ZCOUNT', base .. 'due:' .. ARGV[i], 1, dueBy) > 0 then due[#due + 1] = ARGV[i] end
end

local revisions = call('HVALS', base .. 'records:' .. ARGV[3])
for i, text in ipairs(revisions) do revisions[i] = string.match(text, '^(.-)' .. FIELD) end
return { hasJobs(), due, revisions }
`);
