import type { JobsReply } from '../layout/rows.js';
import { defineScript } from './script.js';

/**
 * Takes a revision, a time, a `claimHead` and lists of takes. Answers with how many jobs each take got and the jobs
 * as they were before, or with `null` if this claim has been made already.
 */
export const claim = defineScript<[counts: number[], jobs: JobsReply] | null>(`
local revision, startedAt, claimHead, takes = ARGV[1], ARGV[2], ARGV[3], ARGV[4]
local CLAIMS, CLAIMS_REMEMBERED = base .. 'claims', 10000
-- Each bite of a pack reads all its rows, so for claims smaller than this it is cheaper to unpack it.
local SMALLEST_BITE = 8
if call('ZSCORE', CLAIMS, revision) then return false end

-- Every job taken; the rows, as one entry for each pack or single job; and where the single jobs are in both.
local ids, taken, rows, singles, singleAt, singleRowAt = {}, 0, {}, {}, {}, {}

-- The position after so many rows of a pack.
local function pastRows(text, at, count)
  for _ = 1, count do at = string.find(text, ITEM, at, true) + 1 end
  return at
end

local function takePacked(pack, most)
  leaveLane(pack)
  local all, skipped, text = idsIn(pack), pack.taken, call('GET', pack.rowsKey)
  local count = math.min(most, pack.size - skipped)
  for i = 1, count do ids[taken + i] = all[skipped + i] end
  taken, pack.taken = taken + count, skipped + count
  if count < pack.size then
    local from = pastRows(text, 1, skipped)
    text = sub(text, from, pastRows(text, from, count) - 1)
  end
  rows[#rows + 1] = text
  if pack.taken < pack.size then joinLane(pack) end
end

local function takeSingle(id)
  local single, rowAt = #singles + 1, #rows + 1
  taken = taken + 1
  ids[taken], rows[rowAt] = id, ''
  singles[single], singleAt[single], singleRowAt[single] = id, taken, rowAt
end

local function takeFrom(index, from, to, limit)
  -- A place can hold dozens of jobs, so it looks ahead only as far as single jobs give it reason to.
  local full, window = taken + limit, 8
  while taken < full do
    local places = call('ZRANGE', index, from, to, 'BYLEX', 'LIMIT', 0, math.min(window, full - taken) + 1)
    if #places == 0 then return end
    local span = spanAt(places[1])
    if span then
      local pack = loadPack(span)
      local worthKeeping = limit >= SMALLEST_BITE or pack.size - pack.taken <= full - taken
      if worthKeeping and (#places == 1 or pack.last < sub(places[2], #pack.prefix + 1)) then
        takePacked(pack, full - taken)
        window = 1
      else
        unpackJobs(pack)
        window = pack.size
      end
    else
      local count = 0
      while count < #places and taken < full and not spanAt(places[count + 1]) do
        count = count + 1
        takeSingle(sub(places[count], -ID_LENGTH))
      end
      call('ZREMRANGEBYLEX', index, from, '[' .. places[count])
      window = count * 4
    end
  end
end

local counts, processing = {}, {}
for take in lists(takes) do
  for at = 1, #take, 4 do
    local queue, from, to, limit = unpack(take, at, at + 3)
    local before, members = taken, processing[queue] or {}
    takeFrom(indexKey('enqueued', queue), from, to, tonumber(limit))
    counts[#counts + 1] = taken - before
    local size = #members
    for i = before + 1, taken do members[size + 1], members[size + 2], size = '0', ids[i], size + 2 end
    if size > 0 then processing[queue] = members end
  end
end

-- A job that waited in a pack has never moved, so only the others can have a status.
local statuses = {}
for i = 1, taken do statuses[i] = '' end
for i, status in ipairs(readFields(STATUSES, singles)) do statuses[singleAt[i]] = status end
for i, row in ipairs(readRows(singles)) do rows[singleRowAt[i]] = row end

if taken > 0 then
  local claimed, status = {}, nil
  for i = 1, taken do
    if statuses[i] ~= statuses[i - 1] then status = claimHead .. statuses[i] end
    claimed[2 * i - 1] = ids[i]
    claimed[2 * i] = status
  end
  call('HSET', STATUSES, unpack(claimed))
  for queue, members in pairs(processing) do call('ZADD', indexKey('processing', queue), unpack(members)) end
  call('ZADD', CLAIMS, startedAt, revision)
  call('ZREMRANGEBYRANK', CLAIMS, 0, -CLAIMS_REMEMBERED - 1)
end
return { counts, jobsReply(ids, rows, statuses) }
`);
