import * as v from 'valibot';
import type { Engine } from '../engine/engine.js';
import { weightOf } from '../engine/writer.js';
import { type JobInfo, type JobStatus, type JobSummary, STATUSES } from '../jobs/types.js';
import { infoOf, STATUS_OF, summaryOf } from '../jobs/view.js';
import { FINISHED_STATES, LIVE_STATES, type StoredJob } from '../storage/rows.js';
import { microtask } from '../support/clock.js';
import { isId } from '../support/ids.js';
import { groupBy, sumOf } from '../support/lists.js';
import { checkOptions, type Duration, duration, isLabel, wholeNumber } from '../support/options.js';
import { cursorFor, cursorOption } from './cursor.js';
import { FILTER_FIELDS, type JobFilter } from './filter.js';
import { jobReader, type ReadJob } from './job-reader.js';
import { type Bookmark, bookmarkAt, search, withBodies } from './search.js';

/** A page ends early once its inputs and results come to this many characters. */
const PAGE_WEIGHT = 64 * 1024 * 1024;

/** What `findJobs` takes. */
export interface FindOptions extends JobFilter {
  /** 100 by default, and at most 1,000. */
  limit?: number | undefined;
  /** From the previous page. */
  cursor?: string | undefined;
  /** Returns after about this long, with what has been found and a cursor. By default it looks until the page is full. */
  searchFor?: Duration | undefined;
}

/** A page of `findJobs`. */
export interface JobsPage {
  readonly jobs: JobSummary[];
  /** Present if there may be more. */
  readonly cursor: string | undefined;
  /** If the search stopped among finished jobs: it has looked at all that finished after this time. */
  readonly searchedBackTo: Date | undefined;
}

/** How many jobs each queue that has any holds, by status. */
export type Counts = Record<string, Record<JobStatus, number>>;

const place = v.custom<string>((text) => text === '' || isLabel(text, 300));
const bookmark = v.strictObject({
  queue: place,
  state: v.picklist([...LIVE_STATES, ...FINISHED_STATES]),
  id: v.custom<string>(isId),
  lane: place,
  partition: place,
  runAt: wholeNumber(0, 2 ** 48),
  finishedAt: wholeNumber(0, 2 ** 48),
});

const findOptions = v.strictObject({
  ...FILTER_FIELDS,
  limit: v.optional(wholeNumber(1, 1000), 100),
  cursor: v.optional(cursorOption(bookmark)),
  searchFor: v.optional(duration),
});

/** An id as the store knows it, or `undefined` if it cannot be a job's. People paste ids with spaces and capitals. */
export function normalId(where: string, id: unknown): string | undefined {
  const text = checkOptions(`${where}: id`, v.string(), id).trim().toLowerCase();
  return isId(text) ? text : undefined;
}

/** Reads jobs for users. */
export class Queries {
  /** Calls of `getJob` that are made together share a read. Only a few do, since each job may be large. */
  private readonly readWhole: ReadJob;

  constructor(private readonly engine: Pick<Engine, 'store' | 'clock' | 'config'>) {
    this.readWhole = jobReader(engine, { size: 8, inFlight: Infinity, soon: microtask }, { bodies: true, notes: true });
  }

  async getJob(given: unknown): Promise<JobInfo | undefined> {
    const id = normalId('getJob', given);
    const job = id && (await this.readWhole(id));
    return job && job.state !== 'purged' ? infoOf(job, this.engine.config) : undefined;
  }

  async findJobs(options: unknown = {}): Promise<JobsPage> {
    const { store, clock } = this.engine;
    const { limit, cursor, searchFor = Infinity, ...filter } = checkOptions('findJobs', findOptions, options);
    const deadline = clock.elapsed() + searchFor;
    const found = new Map<string, StoredJob>();
    let mark: Bookmark | undefined;
    for await (const { jobs, next } of search(this.engine, filter, { limit: () => limit - found.size, from: cursor })) {
      const room = limit - found.size;
      for (const job of jobs.slice(0, room)) found.set(job.id, job);
      if (found.size < limit && jobs.length <= room && clock.elapsed() < deadline) continue;
      mark = jobs.length > room ? bookmarkAt(jobs[room - 1]!) : next;
      break;
    }

    const jobs: JobSummary[] = [];
    let weight = 0;
    for await (const some of withBodies(store, [...found.values()])) {
      weight += sumOf(some, weightOf);
      jobs.push(...some.map((job) => summaryOf(job, this.engine.config)));
      if (weight < PAGE_WEIGHT) continue;
      mark = bookmarkAt(some.at(-1)!);
      break;
    }
    return {
      jobs,
      cursor: mark && cursorFor(mark),
      searchedBackTo: mark?.finishedAt ? new Date(mark.finishedAt) : undefined,
    };
  }

  async counts(): Promise<Counts> {
    const rows = await this.engine.store.call((store) => store.counts());
    const shown = rows.flatMap(({ queue, state, count }) =>
      state === 'purged' ? [] : { queue, status: STATUS_OF[state], count },
    );
    const total = (own: typeof shown, status: JobStatus) =>
      sumOf(own, (row) => (row.status === status ? row.count : 0));
    return Object.fromEntries(
      [...groupBy(shown, (row) => row.queue)].map(([queue, own]) => [
        queue,
        Object.fromEntries(STATUSES.map((status) => [status, total(own, status)])) as Record<JobStatus, number>,
      ]),
    );
  }
}
