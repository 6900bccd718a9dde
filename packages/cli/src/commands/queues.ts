import type { NexJob, QueueInfo } from '@nexjob/core';
import type { Command } from 'commander';
import type { Session } from '../session.js';
import { relative, table } from '../terminal/text.js';

const CHANGES = [
  ['pause', 'pauseQueue', 'stop new starts on every node; running jobs go on', 'Paused'],
  ['resume', 'resumeQueue', 'let a paused queue start jobs again', 'Resumed'],
  ['trip-circuit', 'tripCircuit', "open a queue's circuit", 'Opened the circuit of'],
  ['reset-circuit', 'resetCircuit', "close a queue's circuit at once", 'Closed the circuit of'],
] as const;

/** Whether jobs wait in a queue that no live node serves. */
export const isUnserved = ({ nodes, counts }: QueueInfo): boolean =>
  nodes === 0 && counts.enqueued + counts.scheduled + counts.awaiting > 0;

function stateOf(queue: QueueInfo): string {
  const { paused, circuit, window } = queue;
  const obstacles = [
    paused && 'paused',
    circuit && circuit.state !== 'closed' && `circuit ${circuit.state}`,
    window?.open === false && 'outside its window',
    isUnserved(queue) && 'unserved',
    queue.unknownJobs.length > 0 && 'unknown jobs',
  ];
  return obstacles.filter(Boolean).join(', ') || 'ok';
}

/** A row for each queue. */
export const queueTable = (queues: readonly QueueInfo[]): string[] =>
  table(queues, 'No queues yet.', {
    QUEUE: ({ name }) => name,
    AWAITING: ({ counts }) => counts.awaiting,
    SCHEDULED: ({ counts }) => counts.scheduled,
    ENQUEUED: ({ counts }) => counts.enqueued,
    PROCESSING: ({ counts }) => counts.processing,
    SUCCEEDED: ({ counts }) => counts.succeeded,
    FAILED: ({ counts }) => counts.failed,
    OLDEST: ({ oldestReadyAt }) => relative(oldestReadyAt),
    NODES: ({ nodes }) => nodes,
    STATE: stateOf,
  });

/** The engine takes any name, so pausing a mistyped one would seem to work while the real queue ran on. */
export async function checkKnown({ insights }: NexJob, queue: string): Promise<void> {
  const [queues, types] = await Promise.all([insights.queues(), insights.jobTypes()]);
  const known = new Set([...queues.map(({ name }) => name), ...types.map((type) => type.queue)]);
  if (known.has(queue)) return;
  const others = known.size > 0 ? `The queues are: ${[...known].join(', ')}. ` : '';
  throw new Error(`There is no queue ${JSON.stringify(queue)}. ${others}Add --force for one that is still to come`);
}

/** `nexjob queues`. */
export function addQueues(program: Command, session: Session): void {
  const queues = program.command('queues').description('list, pause and resume queues, and control their circuits');

  queues
    .command('list', { isDefault: true })
    .description('list the queues')
    .action(async () => {
      const all = await (await session.open()).insights.queues();
      session.answer(all, () => queueTable(all));
    });

  for (const [command, method, description, done] of CHANGES) {
    queues
      .command(`${command} <queue>`)
      .description(description)
      .option('--force', 'even if the store knows no such queue')
      .action(async (queue: string, { force }: { force?: boolean }) => {
        const nexjob = await session.open();
        if (!force) await checkKnown(nexjob, queue);
        await nexjob.control[method](queue);
        await session.record(method, queue);
        session.answer({ queue, action: command }, () => [`${done} ${queue}.`]);
      });
  }
}
