import type { ErrorDetails, FailureGroup, JobSummary, NexJob, RecurringInfo } from '@nexjob/core';
import { nextOccurrences, RecurringNotFoundError } from '@nexjob/core';
import { chunks } from '@nexjob/core/storage';
import { LRUCache } from 'lru-cache';
import * as v from 'valibot';
import { JOB_ACTIONS, statusesFor } from '../vocabulary.js';
import { type Jobs, pageFilter } from './jobs.js';
import { read, short } from './operation.js';
import { inputView, jobView, rowView } from './views.js';

const PAGE_SIZE = 50;
/** Only a few failed jobs are read at once, since a job's steps may be large. */
const ROWS_AT_ONCE = 5;
/** Longer text would not fit in a request, and nobody edits it by hand. */
const LONGEST_DRAFT = 200_000;

// Each is a little under the interval at which a page asks, so that twenty tabs cost what one does.
const LIVE = 900;
const RECENT = 1900;
const SLOW = 4900;

/** Everything that the pages read. */
export function createReads(nexjob: NexJob, jobs: Jobs) {
  const { insights, control } = nexjob;
  const id = { id: short };

  /** An error may repeat a secret from any part of its job, so the whole job has to be read, once. */
  const messages = new LRUCache<string, string, { id: string; error: ErrorDetails }>({
    max: 2000,
    ignoreFetchAbort: true,
    async fetchMethod(_key, _stale, { context: { id, error } }) {
      const job = await nexjob.getJob(id);
      return job ? rowView({ ...job, error }, jobs.redactor(job.name)).error!.message : '';
    },
  });

  const errorView = async (id: string, error: ErrorDetails) => ({
    name: error.name,
    message: await messages.forceFetch(`${id} ${error.message}`, { context: { id, error } }),
  });

  async function rowWithError({ error, ...job }: JobSummary) {
    const row = rowView({ ...job, error: undefined }, jobs.redactor(job.name));
    return { ...row, error: error && (await errorView(job.id, error)) };
  }

  async function rowViews(found: readonly JobSummary[]) {
    const rows = [];
    for (const some of chunks(found, ROWS_AT_ONCE)) rows.push(...(await Promise.all(some.map(rowWithError))));
    return rows;
  }

  async function groupView(group: FailureGroup) {
    const { name, error, example, count, firstSeenAt, lastSeenAt } = group;
    return { name, error: await errorView(example, error), example, count, firstSeenAt, lastSeenAt };
  }

  function scheduleView({ input, error, ...schedule }: RecurringInfo) {
    const redactor = jobs.redactor(schedule.job);
    return { ...schedule, input: inputView(input, redactor), error: error && redactor.text(error) };
  }

  return {
    queues: read(RECENT, {}, () => insights.queues()),
    throttles: read(RECENT, {}, () => insights.throttles()),
    jobTypes: read(SLOW, {}, () => insights.jobTypes()),
    settings: read(RECENT, {}, () => control.getSettings()),
    actions: read(RECENT, {}, () => insights.actions({ limit: 200 })),
    workflow: read(RECENT, id, ({ id }) => insights.workflow(id)),

    timeline: read(SLOW, { range: v.picklist(['hour', 'day']), queue: v.optional(short) }, (options) =>
      insights.timeline(options),
    ),

    nodes: read(RECENT, {}, async () =>
      (await insights.nodes()).map(({ triggers, ...node }) => ({ ...node, triggers: triggers.length })),
    ),

    triggers: read(RECENT, {}, async () =>
      (await insights.triggers()).map(({ lastError, ...trigger }) => ({
        ...trigger,
        lastError: lastError && { at: lastError.at, message: jobs.redactor().text(lastError.message) },
      })),
    ),

    jobs: read(
      RECENT,
      { filter: pageFilter, cursor: v.optional(v.pipe(v.string(), v.maxLength(4000))) },
      async ({ filter, cursor }) => {
        const options = {
          ...(await jobs.filter(filter)),
          cursor,
          limit: PAGE_SIZE,
          searchFor: filter.text ? 700 : 100,
        };
        const page = await nexjob.findJobs(options);
        return {
          ...page,
          jobs: await rowViews(page.jobs),
        };
      },
    ),

    /** How many jobs an action would change. `asOf` keeps jobs that are enqueued afterwards out of it. */
    count: read(0, { filter: pageFilter, action: v.picklist(JOB_ACTIONS) }, async ({ filter, action }) => {
      const asOf = (await insights.now()).getTime() + 1;
      return { ...(await insights.countJobs(await jobs.filter(filter, action), { searchFor: 2000 })), asOf };
    }),

    job: read(LIVE, id, async ({ id }) => {
      const job = await jobs.get(id);
      return jobView(job, jobs.redactor(job.name));
    }),

    /** Apart from the job, since it asks the nodes to report. */
    explain: read(SLOW, { ...id, status: v.picklist(statusesFor('cancelJob')) }, ({ id }) => control.explain(id)),

    draft: read(0, id, async ({ id }) => {
      const { name, input } = await jobs.get(id);
      const { text } = jobs.draft(name, input);
      return { text: text.length > LONGEST_DRAFT ? undefined : text };
    }),

    failures: read(
      SLOW,
      { queue: v.optional(short), thorough: v.optional(v.boolean()) },
      async ({ queue, thorough }) => {
        const found = await insights.failures({ queue, searchFor: thorough ? 4000 : 100 });
        return { ...found, groups: await Promise.all(found.groups.map(groupView)) };
      },
    ),

    schedules: read(RECENT, {}, async () =>
      (await control.listRecurring()).map((schedule) => ({ ...scheduleView(schedule), input: undefined, history: [] })),
    ),

    schedule: read(RECENT, id, async ({ id }) => {
      const schedule = await control.getRecurring(id);
      if (!schedule) throw new RecurringNotFoundError(id);
      const { cron, timeZone, nextRunAt, history } = schedule;
      const statusOf = async (jobId: string) => (await nexjob.getJob(jobId))?.status;
      return {
        ...scheduleView(schedule),
        upcoming: nextRunAt ? [nextRunAt, ...nextOccurrences(cron, { timeZone, after: nextRunAt, count: 4 })] : [],
        history: await Promise.all(history.map(async (run) => ({ ...run, status: await statusOf(run.jobId) }))),
      };
    }),
  };
}

export type Reads = ReturnType<typeof createReads>;
