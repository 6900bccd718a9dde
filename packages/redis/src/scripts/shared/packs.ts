import { MILLISECOND_LENGTH } from '../../layout/packs.js';

const PACK_MARK = '*';

/**
 * Lua for the packs of `layout/packs.ts`. A pack is named by its span: its last id, then its first. Its entry sorts
 * as that of its first waiting job would, and ends with the span and a mark.
 */
export const PACKS = `
local LABELS, TAKEN, SPANS = base .. 'packs', base .. 'pack-taken', base .. 'pack-spans'
local LAST_UNPACKED, PACK_MARK = base .. 'last-unpacked', '${PACK_MARK}'

local function waitingKey(queue)
  return base .. 'pack-waiting:' .. queue
end

local function idsIn(pack)
  pack.ids = pack.ids or nextList(pack.label, pack.idsAt)
  return pack.ids
end

local function entryOf(pack)
  return pack.prefix .. (pack.taken == 0 and pack.first or idsIn(pack)[pack.taken + 1]) .. pack.span .. PACK_MARK
end

local function readLabel(label, taken)
  local fields, idsAt = nextList(label, 1)
  local queue, lane, prefix, first, last, size = unpack(fields)
  local span = last .. first
  return {
    label = label, idsAt = idsAt, queue = queue, lane = lane, prefix = prefix, first = first, last = last, span = span,
    size = tonumber(size), taken = taken or 0, index = indexKey('enqueued', queue), rowsKey = base .. 'pack:' .. span,
  }
end

local function loadPack(span)
  return readLabel(call('HGET', LABELS, span), tonumber(call('HGET', TAKEN, span)))
end

-- The span of the pack at an entry, or false if a single job stands there.
local function spanAt(entry)
  return string.byte(entry, -1) == ${PACK_MARK.charCodeAt(0)} and sub(entry, -2 * ID_LENGTH - 1, -2)
end

-- An index counts a pack as one job, so the others are counted here.
local function countWaiting(pack, sign)
  local key = waitingKey(pack.queue)
  if call('HINCRBY', key, pack.lane, sign * (pack.size - pack.taken) - sign) <= 0 then call('HDEL', key, pack.lane) end
end

local function joinLane(pack)
  call('ZADD', pack.index, 0, entryOf(pack))
  if pack.taken > 0 then call('HSET', TAKEN, pack.span, pack.taken) end
  countWaiting(pack, 1)
end

-- Takes a pack out of its lane, and says whether it was still there.
local function leaveLane(pack)
  if call('ZREM', pack.index, entryOf(pack)) == 0 then return false end
  if pack.taken > 0 then call('HDEL', TAKEN, pack.span) end
  countWaiting(pack, -1)
  return true
end

local function storePack(pack)
  call('HSET', LABELS, pack.span, pack.label)
  call('ZADD', SPANS, 0, pack.span)
  call('INCRBY', base .. 'pack-rows', pack.size)
  joinLane(pack)
end

local function mayHaveBeenUnpacked(pack)
  return pack.span <= (call('GET', LAST_UNPACKED) or '')
end

-- The rows that this script has unpacked, by id.
local unpacked = {}

-- Gives each job its own row and, unless it has been claimed, its own entry.
local function unpackJobs(pack)
  local ids, fields, text = idsIn(pack), {}, call('GETDEL', pack.rowsKey) or ''
  local rows = { pcall(struct.unpack, string.rep('s', pack.size), text) }
  -- With too many or too few rows, nobody can tell whose each is.
  local whole = rows[pack.size + 2] == #text + 1
  if not whole then call('HSET', base .. 'damaged', pack.span, text) end
  for i, id in ipairs(ids) do
    unpacked[id] = whole and rows[i + 1] or APART
    fields[2 * i - 1], fields[2 * i] = id, unpacked[id]
  end
  call('HSET', ROWS, unpack(fields))
  if leaveLane(pack) then
    for i, id in ipairs(ids) do fields[2 * i - 1], fields[2 * i] = '0', pack.prefix .. id end
    call('ZADD', pack.index, unpack(fields, 2 * pack.taken + 1))
  end
  call('HDEL', LABELS, pack.span)
  call('ZREM', SPANS, pack.span)
  if call('DECRBY', base .. 'pack-rows', pack.size) <= 0 then call('DEL', base .. 'pack-rows') end
  if not mayHaveBeenUnpacked(pack) then call('SET', LAST_UNPACKED, pack.span) end
end

-- Unpacks every pack whose span takes in this id.
local function unpackAround(id)
  for _, span in ipairs(call('ZRANGE', SPANS, '[' .. id, '(' .. sub(id, 1, ${MILLISECOND_LENGTH}) .. '~', 'BYLEX')) do
    if sub(span, -ID_LENGTH) <= id then unpackJobs(loadPack(span)) end
  end
end

-- The rows of up to 2,000 jobs, empty where there is no such job. It unpacks those that are in packs.
local function readRows(ids)
  local rows = readFields(ROWS, ids)
  for i, id in ipairs(ids) do
    if rows[i] == '' then
      if not unpacked[id] then unpackAround(id) end
      rows[i] = unpacked[id] or ''
    end
  end
  return rows
end
`;
