/** Who must hear of a stored change: other nodes through notifications, and the application through events. */

import type { Transition } from '../jobs/transitions.js';
import { applyMove, isFinished, type StoredJob } from '../storage/rows.js';
import { type Events, eventOf } from './events.js';
import type { Outbox } from './notifications.js';

/** Jobs that a write added and moved. */
export interface JobChanges {
  readonly inserts: readonly StoredJob[];
  readonly moves: readonly Transition[];
  /** Whether a node moved jobs that it held. Otherwise the nodes that hold them must be told. */
  readonly byHolder: boolean;
}

/** Sends the notifications for some changes. Ends of jobs are many, so they are reported only if asked for. */
export function notifyOf(outbox: Pick<Outbox, 'send'>, { inserts, moves, byHolder }: JobChanges, reportEnds: boolean) {
  const earliest = new Map<string, number>();
  let last: StoredJob | undefined;
  const wakeWorkers = (job: StoredJob) => {
    const { state, queue, lane, partition, runAt } = job;
    if (state === 'scheduled') earliest.set(queue, Math.min(runAt, earliest.get(queue) ?? runAt));
    if (state !== 'enqueued' || (lane === last?.lane && queue === last.queue && partition === last.partition)) return;
    last = job;
    outbox.send('ready', [queue, lane, partition]);
  };

  for (const job of inserts) wakeWorkers(job);
  for (const move of moves) {
    const { job, state, remove, effects } = move;
    if (!state && !remove) continue;
    if (state && !isFinished(state)) wakeWorkers(applyMove(move, ''));
    else if (reportEnds || !byHolder) outbox.send('finished', [job.id]);
    if (!byHolder && job.state === 'processing') outbox.send('revoked', [job.node]);
    if (effects?.notify) outbox.send(effects.notify);
  }
  for (const due of earliest) outbox.send('due', due);
}

/** Emits the events for some changes. */
export function emitEvents(events: Events, { inserts, moves }: JobChanges): void {
  if (events.heard('enqueued')) {
    for (const job of inserts) if (!isFinished(job.state)) events.emit('enqueued', eventOf(job));
  }
  for (const move of moves) {
    const { event, job, outcome, duration = 0 } = move;
    if (!event || !events.heard(event)) continue;
    const about = eventOf(job);
    const error = outcome as Error;
    if (event === 'succeeded') events.emit(event, { ...about, duration, result: outcome });
    else if (event === 'retrying') events.emit(event, { ...about, duration, error, runAt: new Date(move.runAt!) });
    else if (event !== 'failed') events.emit(event, about);
    else events.emit(event, { ...about, duration, error, deadLetter: move.state === 'deadLetter' });
  }
}
