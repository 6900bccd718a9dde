import type { LimitChange, LimitTarget, NexJob, ThrottleUser } from '@nexjob/core';
import { type Command, InvalidArgumentError } from 'commander';
import { wholeNumber } from '../input/arguments.js';
import type { Session } from '../session.js';
import { relative, table } from '../terminal/text.js';

/** A rate such as `100/1m` or `100/m`. */
function rate(text: string): LimitChange['rate'] {
  const [, limit, count, unit] = /^\s*(\d+)\s*\/\s*([\d.]*)\s*([a-z]+)\s*$/i.exec(text) ?? [];
  if (limit === undefined) throw new InvalidArgumentError('It must be a number and a duration, such as 100/1m.');
  return { limit: Number(limit), per: `${count || 1}${unit}` };
}

const userTable = (users: readonly ThrottleUser[], none: string, heading: string) =>
  table(users, none, {
    [heading]: ({ id }) => id,
    NAME: ({ name }) => name,
    PARTITION: ({ partition }) => partition,
    SINCE: ({ since }) => relative(since),
  });

/** The engine takes any name, so a limit on a mistyped one would seem to work. */
async function checkResource({ insights }: NexJob, resource: string): Promise<void> {
  const known = new Set((await insights.throttles()).map((throttle) => throttle.resource));
  if (known.has(resource)) return;
  const others = known.size > 0 ? `The resources are: ${[...known].join(', ')}. ` : '';
  throw new Error(`No live node has the resource ${JSON.stringify(resource)}. ${others}Add --force to set it anyway`);
}

/** `nexjob limits`. */
export function addLimits(program: Command, session: Session): void {
  const limits = program.command('limits').description('list throttles, and change their limits');
  const withTarget = (command: Command) =>
    command
      .option('--partition <partition>', 'for this partition only')
      .option('--per-partition', 'for each partition, where there is an overall limit too');
  const targetOf = (resource: string, { partition }: LimitTarget) =>
    partition === undefined ? resource : `${resource} for ${partition}`;

  limits
    .command('list', { isDefault: true })
    .description('list the limits that live nodes apply')
    .action(async () => {
      const all = await (await session.open()).insights.throttles();
      session.answer(all, () =>
        table(all, 'No live node has a throttle.', {
          RESOURCE: ({ resource }) => resource,
          LIMIT: ({ limit, per }) => (per ? `${limit} per ${per} ms` : `${limit} at once`),
          FOR: ({ scope, perPartition }) => (perPartition ? `${scope}, each partition` : scope),
          'IN USE': ({ inUse }) => inUse,
          WAITING: ({ waiting }) => waiting,
        }),
      );
    });

  limits
    .command('show <resource>')
    .description('list the jobs that hold a resource, and those that wait for it')
    .option('--partition <partition>', 'in this partition')
    .option('--limit <number>', 'at most this many of each', wholeNumber)
    .action(async (resource: string, options: { partition?: string; limit?: number }) => {
      const users = await (await session.open()).insights.throttleUsers(resource, options);
      session.answer(users, () => [
        ...userTable(users.holders, 'No job holds it.', 'HOLDING'),
        '',
        ...userTable(users.waiting, 'No job waits for it.', 'WAITING'),
      ]);
    });

  withTarget(limits.command('set <resource>'))
    .description('replace the limit in code, on every node')
    .option('--max-concurrent <number>', 'how many at once', wholeNumber)
    .option('--rate <rate>', 'how many in a window, such as 100/1m', rate)
    .option('--force', 'even if no live node has the resource')
    .action(async (resource: string, { force, ...limit }: LimitChange & { force?: boolean }) => {
      const nexjob = await session.open();
      if (!force) await checkResource(nexjob, resource);
      await nexjob.control.setLimit(resource, limit);
      await session.record('setLimit', targetOf(resource, limit));
      session.answer({ resource, ...limit }, () => [`Set the limit on ${targetOf(resource, limit)}.`]);
    });

  withTarget(limits.command('clear <resource>'))
    .description('go back to the limit in code')
    .action(async (resource: string, target: LimitTarget) => {
      await (await session.open()).control.clearLimit(resource, target);
      await session.record('clearLimit', targetOf(resource, target));
      session.answer({ resource, ...target }, () => [`Cleared the limit on ${targetOf(resource, target)}.`]);
    });
}
