import type { Engine } from '../engine/engine.js';
import { Records } from '../engine/records.js';
import { DEAD_LETTER_KIND, type DeadLetterCall, LINE_HOLD_KIND, type LineHold } from '../jobs/effects.js';
import type { FinishedState, StoredJob } from '../storage/rows.js';
import { invokedJobsIn } from '../workflows/invocations.js';
import type { RetentionClock } from './retention-clock.js';

/** A dead-letter call that no node has made in this long has lost its handler, and keeps its job no longer. */
const CALL_WAITS = 7 * 86_400_000;

/** The finished jobs that must not be purged yet: their children, lines or dead-letter handlers still need them. */
export class NeededJobs {
  private constructor(
    private readonly jobs: ReadonlyMap<string, StoredJob>,
    /** When they were read. What has ended since may be needed too. */
    readonly at: number,
  ) {}

  /** Reads them from the follow-ups and dead-letter calls of every node. */
  static async read(
    { store, writer }: Pick<Engine, 'store' | 'writer'>,
    time: Pick<RetentionClock, 'lagged'>,
  ): Promise<NeededJobs> {
    // Other nodes may date their jobs by a step back of the store's clock that this one has yet to follow.
    const at = Math.min((await store.pulse([])).now, store.now());
    const deadLetters = new Records<DeadLetterCall>(store, DEAD_LETTER_KIND);
    const lineHolds = new Records<LineHold>(store, LINE_HOLD_KIND);
    const [followUps, calls, holds] = await Promise.all([writer.followUps.all(), deadLetters.all(), lineHolds.all()]);
    const awaited = new Set([
      ...followUps.flatMap(({ value }) => [...value.parents, ...invokedJobsIn(value)]),
      ...holds.map(({ value }) => value.id),
    ]);
    const jobs = await store.get([...awaited, ...calls.map(({ value }) => value.id)]);
    const orphans = calls.filter(({ value }) => !jobs.has(value.id));
    await writer.commitEach(orphans.map((call) => ({ records: [deadLetters.delete(call)] })));
    for (const [id, job] of jobs)
      if (!awaited.has(id) && time.lagged(at) - job.finishedAt > CALL_WAITS) jobs.delete(id);
    return new NeededJobs(jobs, at);
  }

  has(job: StoredJob): boolean {
    return this.jobs.has(job.id);
  }

  /** When the oldest of a queue and state finished. A store purges by age, so the younger ones wait with it. */
  since(queue: string, state: FinishedState): number {
    let oldest = Infinity;
    for (const job of this.jobs.values()) {
      if (job.queue === queue && job.state === state) oldest = Math.min(oldest, job.finishedAt);
    }
    return oldest;
  }
}
