import { type JobFilter, type JobInfo, JobNotFoundError, type JobSummary, type NexJob } from '@nexjob/core';
import { type Mask, Redactor } from '@nexjob/core/secrets';
import * as v from 'valibot';
import { Draft } from '../secrets/draft.js';
import { type JobActionName, STATUSES, statusesFor } from '../vocabulary.js';
import { short } from './operation.js';

/** The filter of the jobs page. */
export const pageFilter = v.strictObject({
  status: v.optional(v.picklist(STATUSES)),
  queue: v.optional(short),
  name: v.optional(short),
  tag: v.optional(short),
  partition: v.optional(short),
  since: v.optional(short),
  until: v.optional(short),
  text: v.optional(short),
  /** A failed job that stands for its group. The group's own key is part of an error, which may hold a secret. */
  like: v.optional(short),
});

export type PageFilter = v.InferOutput<typeof pageFilter>;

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

  /** The engine's filter for a page's, narrowed to the jobs that an action applies to. */
  async filter({ like, text, status, ...rest }: PageFilter, action?: JobActionName): Promise<JobFilter> {
    const group = like === undefined ? {} : await this.nexjob.insights.failuresLike(like);
    const statuses = (action ? statusesFor(action) : STATUSES).filter(
      (each) => group && each === (status ?? each) && each === (group.status ?? each),
    );
    return { ...group, ...rest, status: statuses, ...(text && this.containing(text)) };
  }

  /**
   * The store is not asked to narrow a search first: its cursors, and how far it gets in a second, would tell whether
   * a guess is part of a secret.
   */
  private containing(text: string): JobFilter {
    if (this.mask === false) return { text };
    // As part of a value, or as copied from the list with its quotes.
    const forms = [JSON.stringify(text).slice(1, -1), text].map((form) => form.toLowerCase());
    const where = (job: JobSummary) => {
      const { name, input, error } = job;
      const redactor = new Redactor(this.mask, name, () => '');
      const shown = input === undefined ? '' : redactor.input(input);
      const parts = error ? [shown, error.name, redactor.learn(job).text(error.message)] : [shown];
      const searched = JSON.stringify(parts).slice(1, -1).toLowerCase();
      return forms.some((form) => searched.includes(form));
    };
    return { where };
  }
}
