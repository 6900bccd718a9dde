import { defineScript } from './script.js';

/**
 * Takes a kind, a way to read, lists and a limit. The lists hold keys for `HMGET`, and pairs of bounds for the
 * commands that read a range. Answers with each record as `parseRecord` reads it.
 */
export const records = defineScript<string[]>(`
local kind, way, limit = ARGV[1], ARGV[2], ARGV[4]
local index = base .. (way == 'ZRANGEBYSCORE' and 'due:' or 'keys:') .. kind

local keys = {}
local function addKeys(some)
  for i = 1, #some do keys[#keys + 1] = some[i] end
end

for list in lists(ARGV[3]) do
  if way == 'HMGET' then
    addKeys(list)
  else
    for i = 1, #list, 2 do addKeys(call(way, index, list[i], list[i + 1], 'LIMIT', 0, limit)) end
  end
end

local found = {}
for first = 1, #keys, 2000 do
  local texts = call('HMGET', base .. 'values:' .. kind, unpack(keys, first, math.min(first + 1999, #keys)))
  for i = 1, #texts do
    if texts[i] then found[#found + 1] = keys[first + i - 1] .. FIELD .. texts[i] end
  end
end
return found
`);
