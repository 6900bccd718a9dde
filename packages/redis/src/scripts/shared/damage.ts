/** Lua for jobs whose stored text cannot be trusted. It follows `layout/rows.ts`. */
export const DAMAGE = String.raw`
local TEXT = '[^%z\30\31]*\31'
local STATUS = '^(' .. TEXT .. ')(%a+)\31((' .. TEXT .. ')%d+\31(%d+)\31%d+\31(%d+)\31' .. TEXT .. TEXT .. '[^%z\30]*)$'
local ROW = '^([^\30]*)\30(' .. TEXT .. ')([^%z\30\31]+)\31[^%z\30]+\30'

-- The fields of a job that decide its entry, or nothing if it is damaged. Texts keep the FIELD after them.
local function readJob(row, status)
  local firstStatus, partition, queue = string.match(row, ROW)
  if not queue or string.find(row, ITEM, 1, true) then return nil end
  local claim, later = string.match(status, '^(.*)\29(.*)')
  later = later or status
  local revision, state, rest, lane, runAt, finishedAt = string.match(later ~= '' and later or firstStatus, STATUS)
  return state and {
    queue = queue, partition = partition, revision = revision, state = claim and 'processing' or state, rest = rest,
    lane = lane, runAt = runAt, finishedAt = finishedAt,
  }
end

local function timeKey(time)
  return string.format('%015.0f', time)
end

-- Ends a damaged job in a form that people can see and delete, and keeps its text. The caller removes its entry.
local function setAside(queue, id, state)
  local row, now = readRows({ id })[1], call('TIME')[1] .. '000'
  local summary = '["Error","The stored job is damaged and cannot be read"]'
  local status = table.concat({ '', state, '', 0, now, 0, now, '', summary, '' }, FIELD)
  call('HSETNX', base .. 'damaged', id, row .. ITEM .. readFields(STATUSES, { id })[1])
  if not readJob(row, status) then call('HSET', ROWS, id, PART .. FIELD .. queue .. FIELD .. 'unknown' .. PART) end
  call('HSET', STATUSES, id, status)
  call('ZADD', indexKey(state, queue), 0, timeKey(now) .. id)
end
`;
