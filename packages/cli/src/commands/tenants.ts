import type { NexJob, TenantInfo, TenantLimit } from '@nexjob/core';
import type { Command } from 'commander';
import { wholeNumber } from '../input/arguments.js';
import type { Session } from '../session.js';
import { relative, table } from '../terminal/text.js';
import { checkKnown } from './queues.js';

interface Options {
  force?: boolean;
  for?: string;
}

const CHANGES = [
  ['pause', 'pausePartition', "stop a partition's new starts on every node", 'Paused'],
  ['resume', 'resumePartition', "end a partition's pause or hold", 'Resumed'],
  ['trip-circuit', 'tripCircuit', "open a partition's circuit", 'Opened the circuit of'],
  ['reset-circuit', 'resetCircuit', "close a partition's circuit at once", 'Closed the circuit of'],
] as const;

const limitText = ({ resource, maxConcurrent, rate }: TenantLimit) =>
  `${resource}: ${[maxConcurrent && `${maxConcurrent} at once`, rate && `${rate.limit} per ${rate.per} ms`].filter(Boolean).join(' and ')}`;

const stateOf = ({ queues }: TenantInfo) =>
  queues
    .flatMap(({ queue, paused, heldUntil, circuit }) =>
      [paused && 'paused', heldUntil && 'held', circuit && `circuit ${circuit.state}`].flatMap((state) =>
        state ? `${state} in ${queue}` : [],
      ),
    )
    .join(', ') || 'ok';

/** `nexjob tenants`. */
export function addTenants(program: Command, session: Session): void {
  const tenants = program
    .command('tenants')
    .description('list, pause and resume partitions, and control their circuits');

  tenants
    .command('list', { isDefault: true })
    .description('list the partitions that have a backlog, limit, pause or circuit')
    .option('--queue <queue>', 'in this queue')
    .option('--partition <partition>', 'only this one')
    .option('--limit <number>', 'at most this many', wholeNumber)
    .option('--cursor <cursor>', 'from the page before')
    .action(async (options: Parameters<NexJob['insights']['tenants']>[0]) => {
      const page = await (await session.open()).insights.tenants(options);
      session.answer(page, () => [
        ...table(page.tenants, 'No partitions.', {
          PARTITION: ({ partition }) => partition,
          ENQUEUED: ({ backlog, complete }) => (complete ? backlog : `${backlog}+`),
          OLDEST: ({ oldestReadyAt }) => relative(oldestReadyAt),
          LIMITS: ({ limits }) => limits.map(limitText).join(', ') || undefined,
          STATE: stateOf,
        }),
        ...(page.cursor ? ['', `For more, add --cursor ${page.cursor}`] : []),
      ]);
    });

  for (const [name, method, description, done] of CHANGES) {
    const command = tenants.command(`${name} <queue> <partition>`).description(description);
    if (name === 'pause' || name === 'trip-circuit') command.option('--for <duration>', 'for this long, such as 10m');
    command
      .option('--force', 'even if the store knows no such queue')
      .action(async (queue: string, partition: string, { force, ...length }: Options) => {
        const nexjob = await session.open();
        if (!force) await checkKnown(nexjob, queue);
        if (method === 'tripCircuit' || method === 'resetCircuit')
          await nexjob.control[method](queue, { ...length, partition });
        else await nexjob.control[method](queue, partition, length);
        await session.record(method, `${partition} in ${queue}`);
        session.answer({ queue, partition, action: name }, () => [`${done} ${partition} in ${queue}.`]);
      });
  }
}
