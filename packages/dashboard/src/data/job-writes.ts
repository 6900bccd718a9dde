import type { NexJob, PassedOver, Priority } from '@nexjob/core';
import * as v from 'valibot';
import { Refusal } from '../refusal.js';
import { JOB_ACTIONS } from '../vocabulary.js';
import { type Audit, describe } from './audit.js';
import { idList, type Jobs, pageFilter } from './jobs.js';
import { cursor, short, write } from './operation.js';
import { rowView } from './views.js';

/** An action on all that matches goes in rounds of about this long. The browser holds the cursor, so any server can go on. */
const ROUND = 2000;
/** How many jobs of a selection the log names. */
const MOST_NAMED = 10;

/** Counts the jobs that an action passes over, by reason. */
function tally() {
  const passedOver = { idempotencyKey: 0, unreadable: 0, noSuchStep: 0 };
  return { passedOver, onPassedOver: ({ reason }: PassedOver) => passedOver[reason]++ };
}

/** What operators do to jobs that exist. */
export function jobWrites(nexjob: NexJob, jobs: Jobs, record: Audit) {
  const { control } = nexjob;

  async function nameJobs(ids: readonly string[]): Promise<string> {
    const named = ids.slice(0, MOST_NAMED).map(async (id) => `${(await nexjob.getJob(id))?.name ?? 'job'} ${id}`);
    return (
      (await Promise.all(named)).join(', ') + (ids.length > MOST_NAMED ? ` and ${ids.length - MOST_NAMED} more` : '')
    );
  }

  /** A group's key means nothing to a reader, so the log quotes one of its errors. */
  async function errorOf(id: string | undefined): Promise<string | undefined> {
    const job = id === undefined ? undefined : await nexjob.getJob(id);
    return job && rowView(job, jobs.redactor(job.name)).error?.message;
  }

  return {
    jobs: write({ action: v.picklist(JOB_ACTIONS), ids: idList }, async ({ action, ids }, actor) => {
      const { passedOver, onPassedOver } = tally();
      const target = await nameJobs(ids);
      const changed = await control[action](ids, { onPassedOver });
      if (changed > 0) await record(actor, action, target, changed);
      return { changed, passedOver };
    }),

    updateJob: write(
      {
        id: short,
        delay: v.optional(short),
        runAt: v.optional(short),
        priority: v.optional(v.union([short, v.number()])),
      },
      async ({ id, ...change }, actor) => {
        const { name } = await jobs.get(id);
        if (!(await control.updateJob(id, { ...change, priority: change.priority as Priority | undefined }))) {
          throw new Refusal(409, 'The job has started or ended meanwhile, so it was not changed');
        }
        await record(actor, 'updateJob', `${name} ${id} (${describe(change)})`);
      },
    ),

    /** `most` is how many of the jobs that the operator agreed to are left. */
    matchingJobs: write(
      {
        action: v.picklist(JOB_ACTIONS),
        filter: pageFilter,
        asOf: v.number(),
        most: v.optional(v.pipe(v.number(), v.integer(), v.minValue(1))),
        from: cursor,
      },
      async ({ action, filter, asOf, most = Infinity, from }, actor) => {
        const end = performance.now() + ROUND;
        const { passedOver, onPassedOver } = tally();
        let next = from;
        let changed = 0;
        let failure: string | undefined;
        try {
          do {
            const limit = Math.min(1000, most - changed);
            const page = await jobs.find(filter, { asOf, cursor: next, limit, searchFor: ROUND / 2 }, action);
            const ids = page.jobs.map((job) => String(job.id));
            if (filter.failure) failure ??= await errorOf(ids[0]);
            changed += await control[action](ids, { onPassedOver });
            next = changed < most ? page.cursor : undefined;
          } while (next && performance.now() < end);
        } finally {
          if (changed > 0) await record(actor, action, describe({ ...filter, failure }) || 'all jobs', changed);
        }
        return { changed, passedOver, next };
      },
    ),
  };
}
