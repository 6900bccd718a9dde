import type { Transition } from '../jobs/transitions.js';
import { applyMove, isFinished, type StoredJob } from '../storage/rows.js';
import type { Clock } from '../support/clock.js';
import { type Events, eventOf } from './events.js';
import type { Notifications, Outbox } from './notifications.js';

/** How long one `waiting` notification keeps a node reporting the jobs that it finishes. */
const AUDIENCE_LASTS = 5000;

type Sender = Pick<Outbox, 'send'>;

/** Sends the notifications that wake whoever should run some jobs, without repeating one for each job of a batch. */
class WakeUps {
  private queue = '';
  private lane = '';
  private partition = '';
  private earliest: Map<string, number> | undefined;

  constructor(private readonly sender: Sender) {}

  add({ state, queue, lane, partition, runAt }: StoredJob): void {
    if (state === 'scheduled') {
      this.earliest ??= new Map();
      this.earliest.set(queue, Math.min(runAt, this.earliest.get(queue) ?? runAt));
    } else if (state === 'enqueued' && (lane !== this.lane || queue !== this.queue || partition !== this.partition)) {
      this.queue = queue;
      this.lane = lane;
      this.partition = partition;
      this.sender.send('ready', [queue, lane, partition]);
    }
  }

  finish(): void {
    for (const due of this.earliest ?? []) this.sender.send('due', due);
  }
}

/** Works out who must hear of a stored change: other nodes through notifications, and the application through events. */
export class Announcer {
  /** Is handed each stored move that ends an attempt. */
  onAttempt: (move: Transition) => void = () => {};
  private audienceUntil = -Infinity;

  constructor(
    private readonly notifications: Notifications,
    private readonly events: Events,
    private readonly clock: Clock,
  ) {
    notifications.on('waiting', () => {
      // What finished while that notification was on its way went unreported.
      if (clock.elapsed() > this.audienceUntil) notifications.send('finished');
      this.audienceUntil = clock.elapsed() + AUDIENCE_LASTS;
    });
  }

  /** `byHolder` says that these are a node's moves of its own jobs, which are many and take no one by surprise. */
  notify(sender: Sender, inserts: readonly StoredJob[], moves: readonly Transition[], byHolder: boolean): void {
    const wakeUps = new WakeUps(sender);
    const reportEnds = !byHolder || this.clock.elapsed() <= this.audienceUntil;
    for (const job of inserts) wakeUps.add(job);
    for (const move of moves) {
      const { job, state, remove } = move;
      if (!state && !remove) continue;
      if (state && !isFinished(state)) wakeUps.add(applyMove(move, ''));
      else if (reportEnds) sender.send('finished', [job.id]);
      if (!byHolder && job.state === 'processing') sender.send('revoked', [job.node]);
      if (move.deadLetterFor === '') sender.send('deadLetter');
    }
    wakeUps.finish();
  }

  /** Notifications and events for a change that has been stored. */
  announce(inserts: readonly StoredJob[], moves: readonly Transition[], byHolder = false): void {
    this.notify(this.notifications, inserts, moves, byHolder);
    this.tell(inserts, moves);
  }

  /** The events alone. */
  tell(inserts: readonly StoredJob[], moves: readonly Transition[]): void {
    if (this.events.heard('enqueued')) {
      for (const job of inserts) if (!isFinished(job.state)) this.events.emit('enqueued', eventOf(job));
    }
    for (const move of moves) this.emit(move);
  }

  private emit(move: Transition): void {
    const { event, job, outcome } = move;
    if (event === 'succeeded' || event === 'retrying' || event === 'failed') this.onAttempt(move);
    if (!event || !this.events.heard(event)) return;
    const about = eventOf(job);
    const duration = move.duration ?? 0;
    const error = outcome as Error;
    if (event === 'succeeded') this.events.emit(event, { ...about, duration, result: outcome });
    else if (event === 'retrying') this.events.emit(event, { ...about, duration, error, runAt: new Date(move.runAt!) });
    else if (event !== 'failed') this.events.emit(event, about);
    else this.events.emit(event, { ...about, duration, error, deadLetter: move.state === 'deadLetter' });
  }
}
