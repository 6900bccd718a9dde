import { APART, FIELD, PART } from '../../layout/text.js';

const code = (character: string) => `'\\${character.charCodeAt(0)}'`;

/** Lua for the keys of `layout/keys.ts` and the text of `layout/text.ts`. */
export const BASICS = String.raw`
local call, sub, base = redis.call, string.sub, KEYS[2]
local ITEM, PART, FIELD, APART, ID_LENGTH = '\0', ${code(PART)}, ${code(FIELD)}, ${code(APART)}, 36
local ROWS, STATUSES = base .. 'job-rows', base .. 'job-statuses'

local function indexKey(state, queue)
  return base .. 'index:' .. state .. ':' .. queue
end

-- The list that starts at a position, and the position after it. struct splits it in C, unlike a Lua loop.
local function nextList(text, at)
  local count, first = struct.unpack('s', text, at)
  local list = { struct.unpack(string.rep('s', tonumber(count)), text, first) }
  return list, table.remove(list)
end

local function lists(text)
  local at = 1
  return function()
    if at > #text then return nil end
    local list
    list, at = nextList(text, at)
    return list
  end
end

local function idsOf(entries)
  local ids = {}
  for i = 1, #entries do ids[i] = sub(entries[i], -ID_LENGTH) end
  return ids
end

-- The values of up to 2,000 fields, empty where there is none.
local function readFields(key, fields)
  if #fields == 0 then return {} end
  local values = call('HMGET', key, unpack(fields))
  for i = 1, #values do
    if not values[i] then values[i] = '' end
  end
  return values
end

-- The rows are not joined: Lua builds a long string in stages, and hashes all of it at each.
local function jobsReply(ids, rows, statuses)
  for i, status in ipairs(statuses) do
    -- A damaged status must not be read as two, which would give the jobs after it the wrong ones.
    if status ~= '' and string.find(status, ITEM, 1, true) then statuses[i] = APART end
  end
  return { table.concat(ids), rows, table.concat(statuses, ITEM) }
end
`;
