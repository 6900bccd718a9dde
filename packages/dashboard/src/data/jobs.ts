import { createHash } from 'node:crypto';
import {
  type FindOptions,
  failureKey,
  type JobFilter,
  type JobInfo,
  JobNotFoundError,
  type JobSummary,
  type JobsPage,
  type NexJob,
} from '@nexjob/core';
import { type Mask, Redactor } from '@nexjob/core/secrets';
import { chunks } from '@nexjob/core/storage';
import * as v from 'valibot';
import { Draft } from '../secrets/draft.js';
import { FILTER_FIELDS, type JobActionName, STATUSES, shortId, statusesFor } from '../vocabulary.js';
import { short } from './operation.js';
import { learnAll } from './views.js';

/** The filter of the jobs page. */
export const pageFilter = v.strictObject({
  status: v.optional(v.picklist(STATUSES)),
  ...v.entriesFromList(FILTER_FIELDS, v.optional(short)),
});

export const idList = v.pipe(v.array(short), v.maxLength(1000, 'must have at most 1000 ids'));

const COUNT_FOR = 2000;
const READ_AT_ONCE = 16;

/** The short form of an id, or a part that is long enough not to match by chance. */
const PART_OF_ID = /^[\da-f-]{8,36}$/;

type PageFilter = v.InferOutput<typeof pageFilter>;

/** Finds jobs for the pages, and makes sure that no secret takes part. */
export class Jobs {
  constructor(
    private readonly nexjob: NexJob,
    private readonly mask: Mask | false | undefined,
  ) {}

  redactor(job?: string): Redactor {
    return new Redactor(this.mask, job);
  }

  draft(job: string, input?: unknown): Draft {
    return new Draft(this.mask, job, input);
  }

  async get(id: string): Promise<JobInfo> {
    const job = await this.nexjob.getJob(id);
    if (!job) throw new JobNotFoundError(id);
    return job;
  }

  /**
   * Stands for the kind of a job's error in an address. It is made from the masked error, since even a digest of a
   * secret would let someone test guesses.
   */
  failureOf(job: JobSummary): string {
    const { error } = job;
    const redactor = new Redactor(this.mask, job.name, () => '0');
    redactor.input(job.input);
    // A search has no steps or checkpoint, and must come to the same answer.
    redactor.learn({ ...job, steps: [], checkpoint: undefined });
    const key = failureKey(error && { name: error.name, message: redactor.text(error.message) });
    return createHash('sha256').update(key).digest('hex').slice(0, 12);
  }

  /**
   * A page of the jobs that match. An error may repeat a secret that only the job's steps or log give away, so a job
   * that matches by its error is read whole and tested again.
   */
  async find(filter: PageFilter, options: FindOptions, action?: JobActionName): Promise<JobsPage> {
    const page = await this.nexjob.findJobs({ ...(await this.filter(filter, action)), ...options });
    if (!filter.text || this.mask === false) return page;
    const contains = this.containing(filter.text);
    const confirm = async (job: JobSummary) => {
      if (!job.error || contains({ ...job, error: undefined })) return true;
      const whole = await this.nexjob.getJob(job.id);
      return whole !== undefined && contains(whole);
    };
    const jobs: JobSummary[] = [];
    for (const some of chunks(page.jobs, READ_AT_ONCE)) {
      const confirmed = await Promise.all(some.map(confirm));
      jobs.push(...some.filter((_, index) => confirmed[index]));
    }
    return { ...page, jobs };
  }

  /** How many jobs an action would change. `complete` is false if there were too many to count in time. */
  async count(filter: PageFilter, action: JobActionName, asOf: number): Promise<{ count: number; complete: boolean }> {
    if (!filter.text || this.mask === false) {
      const { countJobs } = this.nexjob.insights;
      const selected = await this.filter(filter, action);
      const exact = await countJobs({ ...selected, asOf }, { searchFor: COUNT_FOR });
      // The store's own count may serve instead, since it is never too low.
      const rough = exact.complete ? exact : await countJobs(selected, { searchFor: 0 });
      return rough.complete ? rough : exact;
    }
    const end = performance.now() + COUNT_FOR;
    let count = 0;
    let cursor: string | undefined;
    do {
      const page = await this.find(filter, { asOf, cursor, limit: 250, searchFor: COUNT_FOR / 2 }, action);
      count += page.jobs.length;
      cursor = page.cursor;
    } while (cursor && performance.now() < end);
    return { count, complete: cursor === undefined };
  }

  /** The engine's filter for a page's, narrowed to the jobs that an action applies to. */
  async filter({ failure, text, status, ...rest }: PageFilter, action?: JobActionName): Promise<JobFilter> {
    const statuses = (action ? statusesFor(action) : STATUSES).filter(
      (each) => each === (status ?? each) && (!failure || each === 'failed'),
    );
    const inStore = text && (await this.storeCanFind(text));
    const tests = [
      ...(failure ? [(job: JobSummary) => this.failureOf(job) === failure] : []),
      ...(text && !inStore ? [this.containing(text)] : []),
    ];
    const where = tests.length > 0 ? (job: JobSummary) => tests.every((test) => test(job)) : undefined;
    return { ...rest, status: statuses, text: inStore ? text : undefined, where };
  }

  /**
   * A store searches only inputs and errors. Nor is it asked while anything is masked: its cursors, and how far it gets
   * in a second, would tell whether a guess is part of a secret.
   */
  private async storeCanFind(text: string): Promise<boolean> {
    const lower = text.toLowerCase();
    if (this.mask !== false || PART_OF_ID.test(lower)) return false;
    return !(await this.nexjob.insights.jobTypes()).some(({ name }) => name.toLowerCase().includes(lower));
  }

  private containing(text: string): (job: JobSummary) => boolean {
    const lower = text.toLowerCase();
    const mayBeId = PART_OF_ID.test(lower);
    // As part of a value, or as copied from the list with its quotes.
    const forms = [JSON.stringify(lower).slice(1, -1), lower];
    return (job) => {
      const { id, name, input, error } = job;
      if ((mayBeId && (id.includes(lower) || shortId(id) === lower)) || name.toLowerCase().includes(lower)) return true;
      const redactor = new Redactor(this.mask, name, () => '');
      const shown = input === undefined ? '' : redactor.input(input);
      const parts = error ? [shown, error.name, learnAll(job, redactor).text(error.message)] : [shown];
      const searched = JSON.stringify(parts).slice(1, -1).toLowerCase();
      return forms.some((form) => searched.includes(form));
    };
  }
}
