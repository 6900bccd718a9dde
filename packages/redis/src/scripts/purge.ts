import { defineScript } from './script.js';

/** Takes a state, a queue, a `timeKey` and a limit of up to 2,000. Answers with how many jobs it deleted. */
export const purge = defineScript<number>(`
local index = indexKey(ARGV[1], ARGV[2])
local ids = idsOf(call('ZRANGE', index, '-', '(' .. ARGV[3], 'BYLEX', 'LIMIT', 0, ARGV[4]))
if #ids == 0 then return 0 end
-- Rows cannot be deleted from a pack, and reading them takes them out.
local rows, keys = readRows(ids), {}
for i, id in ipairs(ids) do
  keys[#keys + 1] = base .. 'notes:' .. id
  if sub(rows[i], -1) == APART then keys[#keys + 1] = base .. 'input:' .. id end
end
call('UNLINK', unpack(keys))
for _, key in ipairs({ ROWS, STATUSES, base .. 'results', base .. 'damaged' }) do call('HDEL', key, unpack(ids)) end
return call('ZREMRANGEBYRANK', index, 0, #ids - 1)
`);
