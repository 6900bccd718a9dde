import type { JobsReply } from '../layout/rows.js';
import { defineScript } from './script.js';

/** Takes a `claimHead` and lists of takes. Answers with how many jobs each take got, and the jobs as they were. */
export const claim = defineScript<[counts: number[], jobs: JobsReply]>(`
local claimHead, takes = ARGV[1], ARGV[2]
-- Taking part of a pack reads all its rows, so for a claim smaller than this it is cheaper to unpack it.
local SMALLEST_PART = 8

-- Every job taken; the rows, as one entry for each pack or single job; and where the single jobs are in both.
local ids, taken, rows, singles, singleAt, singleRowAt = {}, 0, {}, {}, {}, {}

-- The position after so many rows of a pack, or past its end if it has fewer.
local function pastRows(text, at, count)
  for _ = 1, count do at = (string.find(text, ITEM, at, true) or #text + 1) + 1 end
  return at
end

local function takePacked(pack, most)
  leaveLane(pack)
  local all, skipped, text = idsIn(pack), pack.taken, call('GET', pack.rowsKey) or ''
  local count = math.min(most, pack.size - skipped)
  for i = 1, count do ids[taken + i] = all[skipped + i] end
  taken, pack.taken = taken + count, skipped + count
  if count < pack.size then
    local from = pastRows(text, 1, skipped)
    local past = pastRows(text, from, count)
    text = pastRows(text, past, pack.size - pack.taken) == #text + 1 and sub(text, from, past - 1) or ''
  end
  rows[#rows + 1] = { text, count }
  if pack.taken < pack.size then joinLane(pack) end
end

local function takeSingle(id)
  local single, rowAt = #singles + 1, #rows + 1
  taken = taken + 1
  ids[taken], rows[rowAt] = id, ''
  singles[single], singleAt[single], singleRowAt[single] = id, taken, rowAt
end

local function takeFrom(index, from, to, limit)
  -- One entry can be a pack of dozens of jobs, so more entries are read at once only after single jobs.
  local full, window = taken + limit, 8
  while taken < full do
    local entries = call('ZRANGE', index, from, to, 'BYLEX', 'LIMIT', 0, math.min(window, full - taken) + 1)
    if #entries == 0 then return end
    local span = spanAt(entries[1])
    if span then
      local pack = loadPack(span)
      local worthKeeping = limit >= SMALLEST_PART or pack.size - pack.taken <= full - taken
      -- A job that is due at the same time can stand between the pack's first and last.
      local interleaved = entries[2] and sub(entries[2], 1, #pack.prefix) == pack.prefix
        and sub(entries[2], #pack.prefix + 1) < pack.last
      if worthKeeping and not interleaved then
        takePacked(pack, full - taken)
        window = 1
      else
        unpackJobs(pack)
        window = pack.size
      end
    else
      local count = 0
      while count < #entries and taken < full and not spanAt(entries[count + 1]) do
        count = count + 1
        takeSingle(sub(entries[count], -ID_LENGTH))
      end
      call('ZREMRANGEBYLEX', index, from, '[' .. entries[count])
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
  local claimed = {}
  for i = 1, taken do claimed[2 * i - 1], claimed[2 * i] = ids[i], claimHead .. statuses[i] end
  call('HSET', STATUSES, unpack(claimed))
  for queue, members in pairs(processing) do call('ZADD', indexKey('processing', queue), unpack(members)) end
end
return { counts, jobsReply(ids, rows, statuses) }
`);
