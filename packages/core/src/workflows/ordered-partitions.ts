import type { Engine } from '../engine/engine.js';
import { type Entry, Records } from '../engine/records.js';
import type { Change } from '../engine/writer.js';
import { lineOf } from '../jobs/effects.js';
import { metaOf } from '../jobs/meta.js';
import { advance, type Transition } from '../jobs/transitions.js';
import { isFinished, type RecordChange, type StoredJob } from '../storage/rows.js';
import { groupBy, unique } from '../support/lists.js';
import type { LineHolds } from './line-holds.js';

export const lineOfEntry = ({ key }: Entry<string>): string => key.slice(0, key.indexOf(':'));

export const headOf = (line: string): string => `${line}:0`;

const isFailed = (job: StoredJob | undefined) => job?.state === 'failed' || job?.state === 'deadLetter';

export const isWaiting = (job: StoredJob | undefined): job is StoredJob =>
  job !== undefined && !isFinished(job.state) && metaOf(job).held === true;

/**
 * The ordered jobs of a queue and partition form a line. Each waits in the state `held`, and has a numbered entry record.
 * Entry 0, the head, names the job that has been let into a lane. No other is let in until that job has ended, so the
 * order outlives retries and crashes. Producers only add entries, so they never contend with workers or each other.
 */
export class OrderedPartitions {
  readonly entries: Records<string>;

  constructor(
    private readonly engine: Pick<Engine, 'store' | 'writer'>,
    readonly holds: LineHolds,
  ) {
    this.entries = new Records(engine.store, 'place');
  }

  /**
   * Gives the entries that put jobs at the back of their lines. Overlapping writes may tie, and then either order is
   * right, unless one job is the other's parent. So a transaction that cannot see a parent passes `pastSnapshot`.
   */
  async join(jobs: readonly StoredJob[], tx?: unknown, pastSnapshot = false): Promise<RecordChange[]> {
    const lines = jobs.map(lineOf);
    const last = (within?: unknown) => this.entries.under(unique(lines), { limit: 1, reverse: true, tx: within });
    const lastEntries = await last(tx);
    if (pastSnapshot) for (const entry of await last()) lastEntries.push(entry);
    lastEntries.sort((a, b) => (a.key < b.key ? -1 : 1));
    const numbers = new Map(lastEntries.map((entry) => [lineOfEntry(entry), Number(entry.key.split(':')[1])]));
    return jobs.map(({ id }, index) => {
      const line = lines[index]!;
      const number = (numbers.get(line) ?? 0) + 1;
      numbers.set(line, number);
      return this.entries.put(`${line}:${String(number).padStart(15, '0')}:${id}`, undefined, id);
    });
  }

  /** The id of the job at the front of this job's line. */
  async front(job: StoredJob): Promise<string | undefined> {
    return (await this.entries.under([lineOf(job)], { limit: 1 }))[0]?.value;
  }

  /**
   * Lets the next job into each line whose head has ended, and returns the lines that need another look. Heads that
   * have `succeeded` need not be read, since success is final.
   */
  async review(lines: readonly string[], succeeded: Pick<ReadonlySet<string>, 'has'>): Promise<string[]> {
    const contended: string[] = [];
    // Reading one entry is enough, unless jobs have been cancelled while they waited.
    for (let open = lines, depth = 1; open.length > 0; depth = Math.min(depth * 8, Math.ceil(2000 / open.length))) {
      open = await this.admit(open, depth, succeeded, contended);
    }
    return contended;
  }

  /** The change that deletes the `passed` entries and makes a job the head of its line, or leaves the line without. */
  letIn(
    line: string,
    head: Pick<Entry<string>, 'revision'> | undefined,
    passed: readonly Entry<string>[],
    next: StoredJob | undefined,
    now: number,
  ): { records: RecordChange[]; moves: Transition[] } {
    const records = passed.map((entry) => this.entries.delete(entry));
    if (next) records.push(this.entries.put(headOf(line), head, next.id));
    else if (head) records.push(this.entries.delete({ key: headOf(line), revision: head.revision }));
    return { records, moves: next ? [advance(next, { ...metaOf(next), held: undefined }, now)] : [] };
  }

  /** Returns the lines in which all the entries read were stale. */
  private async admit(
    lines: readonly string[],
    depth: number,
    succeeded: Pick<ReadonlySet<string>, 'has'>,
    contended: string[],
  ): Promise<string[]> {
    const { store, writer } = this.engine;
    const fronts = await this.entries.under(lines, { limit: depth + 1 });
    // A job that waits is always read, since the store may have lost its whole run.
    const unknown = fronts.filter((entry) => entry.key !== headOf(lineOfEntry(entry)) || !succeeded.has(entry.value));
    const jobs = await store.get(unknown.map((entry) => entry.value));
    const entriesByLine = groupBy(fronts, lineOfEntry);
    const hasLeft = (id: string) => !jobs.has(id) || isFinished(jobs.get(id)!.state) || isWaiting(jobs.get(id));
    const heads = unknown.filter((entry) => entry.key === headOf(lineOfEntry(entry))).map((entry) => entry.value);
    // A hold is stored with the end of its job, so it is read after the job.
    const holds = await this.holds.of(heads.filter(hasLeft));
    const stillRunning = await this.holds.stillRunning([...holds.values()].flat());
    const deeper = new Set<string>();
    const changes = new Map<string, Change>();

    for (const line of lines) {
      const entries = entriesByLine.get(line) ?? [];
      const head = entries[0]?.key === headOf(line) ? entries.shift() : undefined;
      const id = head?.value ?? '';
      const current = jobs.get(id);
      const own = holds.get(id) ?? [];
      const hasFailed = own.some(({ value }) => value.node === undefined);
      if (stillRunning.has(id)) contended.push(line);
      if (!hasLeft(id) || stillRunning.has(id) || (hasFailed && isFailed(current))) continue;

      const first = entries.findIndex((entry) => isWaiting(jobs.get(entry.value)));
      // A failed job that has stopped its line keeps its turn when it is retried.
      const retried = hasFailed && isWaiting(current);
      const next = retried ? current : jobs.get(entries[first]?.value ?? '');
      const passed = retried ? [] : entries.slice(0, first + 1 || undefined);
      const { records, moves } = this.letIn(line, head, passed, next, store.now());
      if (!next && entries.length >= depth) deeper.add(line);
      // A job that lost its cancellation in a failover would wait for ever without its entry, so its end is guarded.
      const skipped = unique(passed.flatMap((entry) => jobs.get(entry.value) ?? [])).filter((job) => job !== next);
      changes.set(line, {
        records: [...records, ...own.map((hold) => this.holds.records.delete(hold))],
        moves: [...moves, ...skipped.map((job) => ({ job }))],
      });
    }

    if (await writer.commit([...changes.values()])) return [...deeper];
    // A line that has a new head has been moved on by another write, and needs nothing more until that job ends.
    const read = new Map(fronts.map(({ key, revision }) => [key, revision]));
    for (const head of (await this.entries.get([...changes.keys()].map(headOf))).values()) {
      if (head.revision !== read.get(head.key)) changes.delete(lineOfEntry(head));
    }
    const applied = await writer.commitEach([...changes.values()]);
    contended.push(...[...changes.keys()].filter((_, index) => !applied[index]));
    return [...changes.keys()].filter((line, index) => applied[index] && deeper.has(line));
  }
}
