import { createLogger, type NexJob, type NodeInfo, type QueueInfo } from '@nexjob/core';
import type { Schema } from '@nexjob/core/storage';
import type { Command } from 'commander';
import { isNamed, messageOf } from '../errors.js';
import type { Session } from '../session.js';
import { providerFor } from '../store/providers.js';
import { withoutSecrets } from '../terminal/output.js';
import { counted } from '../terminal/text.js';
import { isUnserved } from './queues.js';

interface Finding {
  readonly check: 'store' | 'schema' | 'server' | 'queues' | 'nodes' | 'recurring';
  readonly status: 'ok' | 'warning' | 'failed';
  readonly message: string;
}

/** A warning for each problem, or else that all is well. */
const findings = (
  check: Finding['check'],
  problems: readonly (string | false | undefined)[],
  fine: string,
): Finding[] => {
  const warnings = problems.flatMap((message) => (message ? [{ check, status: 'warning' as const, message }] : []));
  return warnings.length > 0 ? warnings : [{ check, status: 'ok', message: fine }];
};

function queueProblems(queue: QueueInfo) {
  const { awaiting, scheduled, enqueued } = queue.counts;
  const subject = `Queue ${JSON.stringify(queue.name)}`;
  return [
    isUnserved(queue) &&
      `${subject} has ${counted(awaiting + scheduled + enqueued)} waiting, and no live node serves it`,
    ...queue.unknownJobs.map((name) => `${subject} has ${JSON.stringify(name)} jobs waiting that no live node knows`),
    queue.paused && `${subject} is paused`,
    queue.circuit?.state === 'open' && `${subject} has its circuit open`,
  ];
}

const nodeProblems = ({ id, host, silent, stuck, triggers }: NodeInfo) => [
  silent && `Node ${id} on ${host} has missed two heartbeats`,
  ...stuck.map((job) => `A run of job ${job} is stuck on ${host}: it has ignored its signal`),
  ...triggers.map(
    ({ source, state, lastError }) =>
      state === 'reconnecting' && `The trigger of ${source} on ${host} is reconnecting: ${lastError?.message}`,
  ),
];

async function examine({ insights, control }: NexJob): Promise<Finding[]> {
  const [queues, nodes, schedules] = await Promise.all([insights.queues(), insights.nodes(), control.listRecurring()]);
  const failing = schedules.map(({ id, error }) => error && `Schedule ${JSON.stringify(id)} cannot fire: ${error}`);
  return [
    ...findings('queues', queues.flatMap(queueProblems), 'Every queue with waiting jobs is served'),
    ...findings('nodes', nodes.flatMap(nodeProblems), `${counted(nodes.length, 'node')} running`),
    ...findings('recurring', failing, `${counted(schedules.length, 'schedule')}, none failing`),
  ];
}

async function describeFormat(schema: Schema): Promise<string> {
  const { format } = await schema.format();
  const own = schema.migrations.length;
  return `At version ${format}, which ${format === own ? 'is up to date' : `this release (version ${own}) can still use`}`;
}

async function diagnose(session: Session): Promise<Finding[]> {
  const { provider } = providerFor(session.options);
  // Each provider knows its server's risky settings, and warns of them as it connects.
  const risks: string[] = [];
  const logger = createLogger((level, _fields, message) => {
    if (level === 'warn' || level === 'error') risks.push(message);
  });
  try {
    const nexjob = await session.open({ logger });
    return [
      { check: 'store', status: 'ok', message: `Connected with ${provider.name}` },
      { check: 'schema', status: 'ok', message: await describeFormat(session.schema!) },
      ...findings('server', risks, 'No risky setting was reported'),
      ...(await examine(nexjob)),
    ];
  } catch (error) {
    if (isNamed(error, 'ConfigurationError')) throw error;
    return [{ check: 'store', status: 'failed', message: messageOf(error) }];
  }
}

/** `nexjob doctor`. */
export function addDoctor(program: Command, session: Session): void {
  program
    .command('doctor')
    .description("check the connection, the schema, the server's settings, queues and nodes")
    .action(async () => {
      const checks = (await diagnose(session)).map((each) => ({ ...each, message: withoutSecrets(each.message) }));
      const ok = checks.every(({ status }) => status === 'ok');
      session.answer({ ok, checks }, () =>
        checks.flatMap(({ status, check, message }) =>
          message.split('\n').map((line, index) => (index ? '' : status.padEnd(9) + check).padEnd(20) + line),
        ),
      );
      if (!ok) process.exitCode = 1;
    });
}
