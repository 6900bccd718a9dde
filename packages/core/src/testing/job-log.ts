import type { Events } from '../engine/events.js';
import type { JobSummary } from '../jobs/types.js';
import type { ValueRules } from '../jobs/value-types.js';
import { summaryOf } from '../jobs/view.js';
import type { JobTable } from '../storage/memory/job-table.js';
import { isFinished, type StoredJob } from '../storage/rows.js';
import type { CodecMemo } from './codec-memo.js';

/** Every job that an instance has enqueued. It keeps its own copies, since a long test outlasts retention. */
export class JobLog {
  private readonly jobs = new Map<string, StoredJob>();

  constructor(
    events: Events,
    private readonly table: JobTable,
    private readonly rules: ValueRules,
    private readonly memo: Pick<CodecMemo, 'decoded'>,
  ) {
    for (const event of [
      'enqueued',
      'debounced',
      'updated',
      'started',
      'succeeded',
      'failed',
      'expired',
      'cancelled',
    ] as const) {
      events.on(event, ({ id }) => this.refresh(id));
    }
  }

  /** The jobs of one name, or all. */
  of(name: string | undefined): JobSummary[] {
    // A job that is enqueued with `tx` has no `enqueued` event.
    for (const id of this.table.ids()) this.refresh(id);
    const jobs = [...this.jobs.values()].filter((job) => name === undefined || job.name === name);
    return jobs.sort((a, b) => (a.id < b.id ? -1 : 1)).map((job) => summaryOf(job, this.rules));
  }

  private refresh(id: string): void {
    const row = this.table.find(id);
    if (!row) return;
    const current = this.memo.decoded(this.table.copy(row, { bodies: true }));
    // Success may trim the input away.
    const job = isFinished(row.state)
      ? { ...current, input: current.input || (this.jobs.get(id)?.input ?? '') }
      : current;
    this.jobs.set(id, job);
  }
}
