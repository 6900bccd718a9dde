import type { Settings } from '../cluster/settings.js';
import type { Engine } from '../engine/engine.js';
import { OutputLog } from '../engine/output-log.js';
import type { Entry } from '../engine/records.js';
import { isFinished, type StoredJob } from '../storage/rows.js';
import { chunks } from '../support/lists.js';

const SWEEP_SIZE = 1000;
/** Output is read in order to delete it, and chunks can be large, so few are read at once. */
const JOBS_AT_ONCE = 20;
const CHUNKS_AT_ONCE = 50;
/** A job is looked at this often at least, since retention periods can be changed. */
const LONGEST_GAP = 86_400_000;

/** Deletes the output of jobs that have been purged or deleted. */
export class OutputRetention {
  private readonly log: OutputLog;
  private deleting: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly engine: Pick<Engine, 'store' | 'writer' | 'config' | 'report'>,
    private readonly settings: Pick<Settings, 'node'>,
  ) {
    this.log = new OutputLog(engine.store);
    engine.writer.onStored((moves) => {
      if (!moves.some((move) => move.remove)) return;
      const ids = moves.flatMap(({ job, remove }) => (remove ? job.id : []));
      // If this fails, the sweep deletes it later.
      this.deleting = this.deleting
        .then(async () => this.erase([...(await this.log.owners.get(ids)).values()]))
        .catch((error) => engine.report(error, "deleting a job's output"));
    });
  }

  /** Resolves once the output of the jobs that this instance has deleted is gone too. */
  flush(): Promise<unknown> {
    return this.deleting;
  }

  /** Looks at the jobs that may have been purged by now, and says whether more are due. */
  async sweep(dueBy: number): Promise<boolean> {
    const { store, writer } = this.engine;
    const { owners } = this.log;
    const due = await owners.due(dueBy, SWEEP_SIZE);
    const jobs = await store.get(due.map(({ key }) => key));
    const kept = due.filter(({ key }) => jobs.has(key));
    const nextLook = (job: StoredJob) => Math.max(dueBy + 1, Math.min(this.keptUntil(job), dueBy + LONGEST_GAP));
    await writer.commit({
      records: kept.map((each) => owners.put(each.key, each, true, nextLook(jobs.get(each.key)!))),
    });
    await this.erase(due.filter(({ key }) => !jobs.has(key)));
    return due.length === SWEEP_SIZE;
  }

  /** The earliest time at which a job is likely to be gone. */
  private keptUntil({ state, runAt, finishedAt }: StoredJob): number {
    if (!isFinished(state)) return runAt;
    if (state === 'purged') return finishedAt;
    return finishedAt + ((this.settings.node.retention?.[state] ?? this.engine.config.retention[state]) || Infinity);
  }

  private async erase(gone: readonly Entry<true>[]): Promise<void> {
    const { writer } = this.engine;
    const { log } = this;
    for (const owners of chunks(gone, JOBS_AT_ONCE)) {
      const prefixes = owners.map(({ key }) => `${key}:`);
      for (;;) {
        const found = await log.chunks.under(prefixes, { limit: CHUNKS_AT_ONCE });
        const records = found.length > 0 ? found.map((each) => log.chunks.delete(each)) : undefined;
        // A failed guard means that another node is deleting the same output.
        const applied = await writer.commit({ records: records ?? owners.map((each) => log.owners.delete(each)) });
        if (!applied || !records) break;
      }
    }
  }
}
