import { defineScript } from './script.js';

/** The guard holds. */
export const HOLDS = '+';
/** The guard shows that this very write was applied before. */
export const REPEAT = '=';

const BODY = `
local revision, newIds, guards, newRecords, commands = unpack(ARGV, 1, 5)
local firstText = 7 + ARGV[6]

local function anyJobExists(ids)
  local rows = call('HMGET', ROWS, unpack(ids))
  for i = 1, #rows do
    if rows[i] then return true end
  end
  return false
end

-- A repeat makes the same packs as the first call did.
local function wasStored(pack)
  return call('HEXISTS', LABELS, pack.span) == 1 or (mayHaveBeenUnpacked(pack) and anyJobExists(idsIn(pack)))
end

-- The values that the fields of a list have now. The fields are every other item, from the given one.
local function currentValues(key, list, first)
  local fields = {}
  for i = 1, (#list - first + 1) / 2 do fields[i] = list[first + 2 * i - 2] end
  return call('HMGET', key, unpack(fields)), fields
end

-- A job that has never moved has its status at the front of its row.
local function fillFromRows(ids, statuses)
  local unmoved, positions = {}, {}
  for i = 1, #ids do
    if not statuses[i] then unmoved[#unmoved + 1], positions[#positions + 1] = ids[i], i end
  end
  for i, row in ipairs(readRows(unmoved)) do statuses[positions[i]] = row end
end

for ids in lists(newIds) do
  if anyJobExists(ids) then return '${REPEAT}' end
end
local packs = {}
for i = 7, firstText - 1 do
  packs[#packs + 1] = readLabel(ARGV[i])
  if wasStored(packs[#packs]) then return '${REPEAT}' end
end

local verdicts, count, allHold = {}, 0, true
local function fail(value)
  allHold = false
  return sub(value, 1, ID_LENGTH) == revision and '${REPEAT}' or '-'
end

for guard in lists(guards) do
  local key = base .. guard[1]
  local values, fields = currentValues(key, guard, 2)
  if key == STATUSES then fillFromRows(fields, values) end
  for i = 1, #fields do
    local value, expected = values[i] or '', guard[2 * i + 1]
    count = count + 1
    verdicts[count] = sub(value, 1, #expected) == expected and '${HOLDS}' or fail(value)
  end
end
local creations = {}
for command in lists(newRecords) do
  creations[#creations + 1] = command
  local values = currentValues(base .. 'values:' .. command[2], command, 3)
  for i = 1, #values do
    if values[i] then verdicts[#verdicts + 1] = fail(values[i]) end
  end
end
if not allHold then return table.concat(verdicts) end

-- Each is given a whole list: its own name, a kind of record or nothing, and then the items.
local own = {}
function own.unpack(list)
  readRows({ unpack(list, 3) })
end
function own.keep(list)
  for i = 3, #list, 2 do
    local text, key = ARGV[firstText + list[i]], base .. list[i + 1]
    if text then call('SET', key, text) else call('RENAME', base .. 'staged:' .. list[i], key) end
  end
end
function own.unlink(list)
  for i = 3, #list do list[i] = base .. list[i] end
  call('UNLINK', unpack(list, 3))
end
function own.addUnlisted(list, listed)
  call('HSET', base .. 'kinds', list[2], listed or 'unlisted')
  call('HSET', base .. 'values:' .. list[2], unpack(list, 3))
end
function own.addRecords(list)
  own.addUnlisted(list, 'listed')
  for i = 3, #list, 2 do list[i], list[i + 1] = '0', list[i] end
  call('ZADD', base .. 'keys:' .. list[2], unpack(list, 3))
end
function own.deleteRecords(list)
  call('HDEL', base .. 'values:' .. list[2], unpack(list, 3))
  call('ZREM', base .. 'keys:' .. list[2], unpack(list, 3))
  call('ZREM', base .. 'due:' .. list[2], unpack(list, 3))
end

local function run(command)
  if own[command[1]] then return own[command[1]](command) end
  command[2] = base .. command[2]
  call(unpack(command))
end

for _, pack in ipairs(packs) do storePack(pack) end
for _, command in ipairs(creations) do run(command) end
for command in lists(commands) do run(command) end
return false
`;

/**
 * Takes the arguments of a `WriteBuilder`. Applies it and answers `null` if every guard holds. Otherwise it changes nothing,
 * and answers with a character for each guard, and for each new record that exists.
 */
export const write = defineScript<string | null>(BODY);

/** The same, for a write with inserts. */
export const writeWithJobs = defineScript<string | null>(BODY, { addsJobs: true });
