import type { TableChange, TableStore } from '@nexjob/core/storage';
import { type Primary, RedisFault } from '@nexjob/redis/connection';

/**
 * A key holds its revision, a space and its value. ARGV has the new revision, then for each key the revision expected,
 * the value and the lifetime; an empty revision or value stands for none. Finding the new revision means a repeat.
 */
const WRITE = `
for index, key in ipairs(KEYS) do
  local revision = string.match(redis.call('GET', key) or '', '^[^ ]*')
  if revision == ARGV[1] then return 1 end
  if revision ~= ARGV[index * 3 - 1] then return 0 end
end
for index, key in ipairs(KEYS) do
  local value = ARGV[index * 3]
  if value == '' then redis.call('DEL', key)
  else redis.call('SET', key, ARGV[1] .. ' ' .. value, 'PX', ARGV[index * 3 + 1]) end
end
return 1`;

/** Core's permit tables, as Redis strings that expire. */
export class RedisTables implements TableStore {
  constructor(
    private readonly primary: Primary,
    private readonly timeout: number,
  ) {}

  async read(keys: readonly string[]): ReturnType<TableStore['read']> {
    const texts = await this.send<(string | null)[]>(
      'mget',
      keys.map((key) => this.primary.base + key),
    );
    return texts.flatMap((text, index) => {
      if (text === null) return [];
      const space = text.indexOf(' ');
      return { key: keys[index]!, revision: text.slice(0, space), value: text.slice(space + 1) };
    });
  }

  async write(changes: readonly TableChange[], revision: string): Promise<boolean> {
    const keys = changes.map(({ key }) => this.primary.base + key);
    const args = changes.flatMap(({ expected, value, lifetime }) => [expected ?? '', value ?? '', lifetime]);
    return (await this.send('eval', [WRITE, keys.length, ...keys, revision, ...args])) === 1;
  }

  async close(): Promise<void> {
    this.primary.close();
  }

  /** A call that fails early, as on a dropped connection or after a failover, is made once more over a new one. */
  private async send<TReply>(command: string, args: (string | number)[]): Promise<TReply> {
    const began = performance.now();
    try {
      return await this.primary.send(command, args);
    } catch (error) {
      if (!(error instanceof RedisFault) || performance.now() - began > this.timeout / 2) throw error;
      return this.primary.send(command, args);
    }
  }
}
