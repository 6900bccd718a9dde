import type { Engine } from '../engine/engine.js';
import { Records } from '../engine/records.js';
import { metaOf } from '../jobs/meta.js';
import { isSuspended, resume } from '../jobs/transitions.js';
import type { RecordChange } from '../storage/rows.js';

const AFTER = 10_000;
const SWEEP_SIZE = 1000;

/**
 * A handler that goes on from a race to work outside any step looks just like one that is still waiting for the losers.
 * Its node finds out when the work ends, and wakes the job. In case the node ends first, such a job is also woken once by
 * a later sweep.
 */
export class Rechecks {
  /** The job of each suspension that is in doubt. */
  private readonly records: Records<string>;

  constructor(private readonly engine: Pick<Engine, 'store' | 'writer'>) {
    this.records = new Records(engine.store, 'recheck');
  }

  record(job: string, suspension: string): RecordChange {
    return this.records.put(suspension, undefined, job, this.engine.store.now() + AFTER);
  }

  /** Wakes some jobs that are still in such a suspension, and says whether more may be due. */
  async sweep(dueBy: number): Promise<boolean> {
    const { store, writer } = this.engine;
    const due = await this.records.due(dueBy, SWEEP_SIZE);
    const jobs = await store.get(due.map(({ value }) => value));
    const changes = due.map((entry) => {
      const job = jobs.get(entry.value);
      const waits = job && isSuspended(job) && metaOf(job).suspension === entry.key;
      return {
        moves: waits ? [resume(job, store.now(), { rechecked: true })] : [],
        records: [this.records.delete(entry)],
      };
    });
    return !(await writer.commitEach(changes)).includes(false) && due.length === SWEEP_SIZE;
  }
}
