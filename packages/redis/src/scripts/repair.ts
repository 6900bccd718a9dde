import { defineScript } from './script.js';
import { DAMAGE } from './shared/damage.js';

/** Takes a queue, the state that a damaged job is in, its entry, and the finished state to give it. */
export const setAside = defineScript<null>(`${DAMAGE}
local queue, state, entry, finishedState = unpack(ARGV)
if call('ZREM', indexKey(state, queue), entry) == 1 then setAside(queue, sub(entry, -ID_LENGTH), finishedState) end
`);

/**
 * Takes a hash of packs, rows or records and an `HSCAN` cursor, puts some of what it holds in the indexes, and answers
 * with the next cursor. It is safe while nodes work.
 */
export const reindex = defineScript<string>(`${DAMAGE}
local key, kind = base .. ARGV[1], string.match(ARGV[1], '^values:(.*)')
local cursor, fields = unpack(call('HSCAN', key, ARGV[2], 'COUNT', key == LABELS and 10 or 500))
for i = 1, #fields, 2 do
  local field, value = fields[i], fields[i + 1]
  if kind then
    local dueAt = string.match(value, FIELD .. '([1-9]%d*)' .. FIELD)
    if dueAt then call('ZADD', base .. 'due:' .. kind, dueAt, field) end
    if call('HGET', base .. 'kinds', kind) == 'listed' then call('ZADD', base .. 'keys:' .. kind, 0, field) end
  elseif key == LABELS then
    local pack = loadPack(field)
    if call('HEXISTS', STATUSES, pack.last) == 0 then call('ZADD', pack.index, 0, entryOf(pack)) end
    unpackJobs(pack)
  else
    local job = readJob(value, call('HGET', STATUSES, field) or '')
    if job then
      local prefix = ({
        enqueued = job.lane .. job.partition .. timeKey(job.runAt), scheduled = timeKey(job.runAt),
        awaiting = '', held = '', processing = '',
      })[job.state] or timeKey(job.finishedAt)
      call('ZADD', indexKey(job.state, job.queue), 0, prefix .. field)
      call('SADD', base .. 'queues', job.queue)
    end
  end
end
return cursor
`);
