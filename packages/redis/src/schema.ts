import { ConfigurationError, type Logger, type Migration, type Schema, type StoredFormat } from '@nexjob/core/storage';
import type { Primary } from './connection/primary.js';
import { STATES } from './layout/rows.js';
import { FIELD } from './layout/text.js';
import { FORMAT_2 } from './migrations/format-2.js';
import { inspect } from './scripts/counts.js';
import { reindex } from './scripts/repair.js';
import { bareScript } from './scripts/script.js';

/**
 * A step is the body of a Lua function of `base` and `cursor`. It does a bounded piece of work, and returns the cursor
 * to go on from, or nothing when it is done.
 */
export const MIGRATIONS: readonly Migration<string>[] = [
  { steps: [], breaking: true },
  { steps: FORMAT_2, breaking: true },
];

/**
 * Runs the next piece of a migration, and answers 1 if there is more. The piece and the record of its progress are one
 * script, so any number of processes can share the work, and be killed, without a lock.
 */
const migrationScript = (steps: readonly string[]) =>
  bareScript<number | null>(`
local steps = { ${steps.map((step) => `function(base, cursor) ${step} end`).join(', ')} }
local target, oldestUsable, progress = ARGV[1], ARGV[2], KEYS[2] .. 'migration'
local function record(format)
  redis.call('SET', KEYS[1], format == oldestUsable and format or format .. ' ' .. oldestUsable)
end
local format = string.match(redis.call('GET', KEYS[1]) or '0', '%d+')
if tonumber(format) >= tonumber(target) then return end
local done, cursor = unpack(redis.call('HMGET', progress, 'done', 'cursor'))
done = tonumber(done) or 0
if done >= #steps then
  redis.call('DEL', progress)
  return record(target)
end
record(format)
cursor = steps[done + 1](KEYS[2], cursor ~= '' and cursor)
redis.call('HSET', progress, 'done', cursor and done or done + 1, 'cursor', cursor or '')
return 1`);

/** One script, since another process may rename format 1's key at any moment. */
const readNodes = bareScript<string[]>(`
local old = KEYS[2] .. 'records:node'
return redis.call('HVALS', redis.call('TYPE', old).ok == 'hash' and old or KEYS[2] .. 'values:node')`);

/** Reads the value of the `format` key. */
export function parseFormat(text: string | null): StoredFormat {
  const [format = 0, oldestUsable = format] = (text ?? '0').split(' ').map(Number);
  return { format, oldestUsable };
}

/** How core sets up, upgrades and checks the keys under one prefix. */
export function schemaOf(primary: Primary, migrate: boolean, logger: Logger): Schema<string> {
  const { base } = primary;
  const subject = `The store ${base} on ${primary.endpoint.name}`;
  return {
    subject,
    migrations: MIGRATIONS,
    migrate,
    async format() {
      const text = await primary.send<string | null>('get', [`${base}format`]);
      if (text === null || /^\d+( \d+)?$/.test(text)) return parseFormat(text);
      throw new ConfigurationError(`${subject} has ${JSON.stringify(text)} in ${base}format, which is no format`);
    },
    async nodes() {
      const records = await primary.run(readNodes, []);
      return { now: await primary.time(), values: records.map((record) => record.split(FIELD)[2] ?? '') };
    },
    async missing(format) {
      // `jobs` is a string from format 2 on. Migrating over format 1's keys is harmless.
      if (format === 0 && (await primary.send('type', [`${base}jobs`])) === 'string')
        return [`the key ${base}format, which holds its format's number`];
      if (format < 2) return [];
      const [lost, unindexed] = await primary.run(inspect, STATES);
      if (lost.length > 0) return lost.map((key) => `the key ${base}${key}`);
      if (!migrate) return unindexed.map((key) => `an index of ${base}${key}`);
      for (const key of unindexed) {
        logger.warn(`${subject} has lost an index of ${base}${key}, which is being rebuilt`);
        let cursor = '0';
        do cursor = await primary.run(reindex, [key, cursor]);
        while (cursor !== '0');
      }
      return [];
    },
    async apply(steps, { format, oldestUsable }) {
      const script = migrationScript(steps);
      while (await primary.run(script, [format, oldestUsable]));
    },
  };
}
