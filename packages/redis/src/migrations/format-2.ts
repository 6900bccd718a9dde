/** Format 1 to 2, which orders a lane by due time. The text stands alone, and never changes once released. */

/**
 * Format 1's scripts never check the format, but each reads one of these keys before it writes. So the keys get new
 * names, and strings take the old ones, which makes every write of an old process fail whole with WRONGTYPE.
 */
const SHUT_OUT_FORMAT_1 = `
local function rename(old, new)
  local keyType = redis.call('TYPE', base .. old).ok
  if keyType ~= 'none' and keyType ~= 'string' then redis.call('RENAME', base .. old, base .. new) end
  redis.call('SET', base .. old, 'Format 2 keeps this in ' .. new)
end
rename('jobs', 'job-rows')
rename('statuses', 'job-statuses')
rename('pack-labels', 'packs')
redis.call('UNLINK', base .. 'claims')
redis.call('SET', base .. 'claims', 'Format 2 keeps no claims')
local kinds = 'action activity cohort deadletter departed followup heirs job key link manifest node permit place result schedule setting'
for kind in string.gmatch(kinds, '%a+') do
  rename('records:' .. kind, 'values:' .. kind)
  redis.call('HSET', base .. 'kinds', kind, (kind == 'key' or kind == 'cohort') and 'unlisted' or 'listed')
end
`;

/**
 * Puts the due time in each pack's label and index entry. A pack is unpacked for the next step instead if its jobs have
 * several, or if one that was claimed from it is enqueued again.
 */
const CONVERT_PACKS = String.raw`
local call = redis.call
local function split(text)
  local items, at = {}, 1
  for past in string.gmatch(text, '%z()') do items[#items + 1], at = string.sub(text, at, past - 2), past end
  return items
end
local function runAtOf(row)
  return string.match(row or '', '^[^\31]*\31[^\31]*\31[^\31]*\31%d+\31(%d+)\31')
end

local scanned = call('HSCAN', base .. 'packs', cursor or '0', 'COUNT', 20)
for at = 1, #scanned[2], 2 do
  -- A label is 6, queue, lane, prefix, first id, last id and size, then the size again and the ids.
  local span, label = scanned[2][at], split(scanned[2][at + 1])
  local queue, lane, prefix, size = label[2], label[3], label[4], tonumber(label[7])
  if size and string.sub(prefix, -1) == '\31' then
    local index, taken = base .. 'index:enqueued:' .. queue, tonumber(call('HGET', base .. 'pack-taken', span) or 0)
    local text = call('GET', base .. 'pack:' .. span) or ''
    local rows, suffix = split(text), label[9 + taken] .. span .. '*'
    local statuses = call('HMGET', base .. 'job-statuses', unpack(label, 9))
    local waiting = not statuses[size]
    local runAt = runAtOf(rows[1])
    local stays = runAt ~= nil and #rows == size
    for i = 1, size do
      stays = stays and runAtOf(rows[i]) == runAt and not string.find(statuses[i] or '', '^[^\31]*\31enqueued\31')
    end
    call('ZREM', index, prefix .. suffix)
    if stays then
      label[4] = prefix .. string.format('%015.0f', runAt)
      call('HSET', base .. 'packs', span, table.concat(label, '\0') .. '\0')
      call('INCRBY', base .. 'pack-rows', size)
      if waiting then call('ZADD', index, 0, label[4] .. suffix) end
    else
      for i = 1, size do
        call('HSET', base .. 'job-rows', label[8 + i], #rows == size and rows[i] or '')
        if waiting and i > taken then call('ZADD', index, 0, prefix .. label[8 + i]) end
      end
      local counts = base .. 'pack-waiting:' .. queue
      if waiting and call('HINCRBY', counts, lane, 1 + taken - size) <= 0 then call('HDEL', counts, lane) end
      if #rows ~= size then call('HSET', base .. 'damaged', span, text) end
      call('DEL', base .. 'pack:' .. span)
      call('HDEL', base .. 'packs', span)
      call('HDEL', base .. 'pack-taken', span)
      call('ZREM', base .. 'pack-spans', span)
    end
  end
end
return scanned[1] ~= '0' and scanned[1]
`;

/** Puts the due time in the index entry of each enqueued job that is not in a pack. */
const CONVERT_ROWS = String.raw`
local call = redis.call
local scanned = call('HSCAN', base .. 'job-rows', cursor or '0', 'COUNT', 500)
for at = 1, #scanned[2], 2 do
  local id, row = scanned[2][at], scanned[2][at + 1]
  local status = call('HGET', base .. 'job-statuses', id) or row
  local lane, runAt = string.match(status, '^[^\31]*\31enqueued\31([^\31]*\31)%d+\31(%d+)\31')
  local partition, queue = string.match(lane and row or '', '^[^\30]*\30([^\31]*\31)([^\31]*)\31')
  if queue then
    local index = base .. 'index:enqueued:' .. queue
    call('ZADD', index, 0, lane .. partition .. string.format('%015.0f', runAt) .. id)
    call('ZREM', index, lane .. partition .. id)
  end
end
return scanned[1] ~= '0' and scanned[1]
`;

/** The steps, in order. */
export const FORMAT_2 = [SHUT_OUT_FORMAT_1, CONVERT_PACKS, CONVERT_ROWS];
