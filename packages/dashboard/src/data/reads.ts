import type { ErrorDetails, FailureGroup, JobSummary, NexJob } from '@nexjob/core';
import { checkOptions, chunks, groupBy, positiveDuration } from '@nexjob/core/storage';
import { LRUCache } from 'lru-cache';
import * as v from 'valibot';
import { JOB_ACTIONS, RETAINED, statusesFor } from '../vocabulary.js';
import { idList, type Jobs, pageFilter } from './jobs.js';
import { cursor, LIVE, RECENT, read, SLOW, short } from './operation.js';
import { scheduleReads } from './schedules.js';
import { stepReads } from './steps.js';
import { tenantReads } from './tenants.js';
import { jobView, learnAll, outputView, rowView } from './views.js';

const LOG_PAGE_SIZE = 200;
const PAGE_SIZE = 50;
const MOST_OUTPUT = 500;
/** Only a few failed jobs are read at once, since a job's steps may be large. */
const ROWS_AT_ONCE = 5;
/** Longer text would not fit in a request, and nobody edits it by hand. */
const LONGEST_DRAFT = 200_000;

/** Everything that the pages read. */
export function createReads(nexjob: NexJob, jobs: Jobs) {
  const { insights, control } = nexjob;
  const id = { id: short };

  /** An error may repeat a secret from any part of its job, so the whole job has to be read, once. */
  const errors = new LRUCache<string, { message: string; failure?: string }, { id: string; error: ErrorDetails }>({
    max: 2000,
    ignoreFetchAbort: true,
    async fetchMethod(_key, _stale, { context: { id, error } }) {
      const job = await nexjob.getJob(id);
      if (!job) return { message: '' };
      return {
        message: rowView({ ...job, error }, jobs.redactor(job.name)).error!.message,
        failure: jobs.failureOf(job),
      };
    },
  });

  const errorView = async (id: string, error: ErrorDetails) => ({
    name: error.name,
    ...(await errors.forceFetch(`${id} ${error.message}`, { context: { id, error } })),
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

  /** Groups whose errors differ only in what is masked become one. */
  async function groupViews(groups: readonly FailureGroup[]) {
    const shown = await Promise.all(
      groups.map(async (group) => ({ ...group, error: await errorView(group.example, group.error) })),
    );
    const existing = shown.filter(({ error }) => error.failure);
    const alike = groupBy(existing, ({ name, error }) => `${name}\n${error.failure}`);
    return [...alike.values()]
      .map((parts) => {
        const { name, error, example, lastSeenAt } = parts.sort((a, b) => +b.lastSeenAt - +a.lastSeenAt)[0]!;
        const firstSeenAt = new Date(Math.min(...parts.map((part) => +part.firstSeenAt)));
        return {
          name,
          error,
          example,
          firstSeenAt,
          lastSeenAt,
          count: parts.reduce((sum, part) => sum + part.count, 0),
        };
      })
      .sort((a, b) => b.count - a.count);
  }

  return {
    ...scheduleReads(nexjob, jobs),
    ...stepReads(nexjob, jobs),
    ...tenantReads(nexjob),
    queues: read(RECENT, {}, () => insights.queues()),
    throttles: read(RECENT, {}, () => insights.throttles()),
    jobTypes: read(SLOW, {}, () => insights.jobTypes()),
    settings: read(RECENT, {}, () => control.getSettings()),
    workflow: read(RECENT, id, ({ id }) => insights.workflow(id)),

    actions: read(RECENT, { before: v.optional(short) }, async ({ before }) => {
      const found = await insights.actions({ before, limit: LOG_PAGE_SIZE + 1 });
      // Pages are divided by time, so the entries of one millisecond stay together.
      const edge = found[LOG_PAGE_SIZE]?.at;
      const entries = found.filter(({ at }) => !edge || at > edge);
      return entries.length > 0 ? { entries, older: edge && new Date(+edge + 1) } : { entries: found, older: edge };
    }),

    /** How many finished jobs these retention periods would delete now. */
    purgeable: read(0, { retention: v.record(v.picklist(RETAINED), short) }, async ({ retention }) => {
      const periods = checkOptions('retention', v.record(v.picklist(RETAINED), positiveDuration), retention);
      const now = Number(await insights.now());
      const counted = Object.entries(periods).map(async ([kind, period]) => {
        const status = kind === 'deadLetter' ? 'failed' : (kind as Exclude<keyof typeof periods, 'deadLetter'>);
        const where = status === 'failed' ? (job: JobSummary) => job.deadLetter === (kind === 'deadLetter') : undefined;
        const asOf = Math.max(0, now - period);
        return {
          kind: kind as keyof typeof periods,
          period,
          ...(await insights.countJobs({ status, where, asOf }, { searchFor: 2000 })),
        };
      });
      return Promise.all(counted);
    }),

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

    jobs: read(RECENT, { filter: pageFilter, cursor }, async ({ filter, cursor }) => {
      const searchFor = filter.text || filter.failure ? 700 : 100;
      const page = await jobs.find(filter, { cursor, limit: PAGE_SIZE, searchFor });
      return { ...page, jobs: await rowViews(page.jobs) };
    }),

    /** How many jobs an action would change. `asOf` keeps out those that come to match afterwards. */
    count: read(0, { filter: pageFilter, action: v.picklist(JOB_ACTIONS) }, async ({ filter, action }) => {
      const asOf = (await insights.now()).getTime() + 1;
      return { ...(await jobs.count(filter, action, asOf)), asOf };
    }),

    /** How many other jobs a cancellation or deletion would cancel. */
    dependants: read(0, { of: v.union([idList, pageFilter]) }, async ({ of }) =>
      insights.dependants(Array.isArray(of) ? of : await jobs.filter(of), { searchFor: 2000 }),
    ),

    job: read(LIVE, id, async ({ id }) => {
      const [job, output] = await Promise.all([jobs.get(id), insights.output(id, { limit: MOST_OUTPUT })]);
      const redactor = jobs.redactor(job.name);
      return { ...jobView(job, redactor), output: outputView(output, redactor), failure: jobs.failureOf(job) };
    }),

    /** Apart from the job, since it asks the nodes to report. */
    explain: read(SLOW, { ...id, status: v.picklist(statusesFor('cancelJob')) }, async ({ id }) => {
      const [job, explanation] = await Promise.all([jobs.get(id), control.explain(id)]);
      // It may quote a signal's key, which can be a token from the input or from a step.
      const redactor = jobs.redactor(job.name);
      redactor.input(job.input);
      return {
        ...explanation,
        message: learnAll(job, redactor).text(explanation.message),
        jobs: explanation.jobs?.slice(0, 20),
      };
    }),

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
        return { ...found, groups: await groupViews(found.groups) };
      },
    ),
  };
}

export type Reads = ReturnType<typeof createReads>;
