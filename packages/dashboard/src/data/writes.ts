import type { EnqueueOptions, NexJob, PassedOver, SettingsChange } from '@nexjob/core';
import * as v from 'valibot';
import { Refusal } from '../refusal.js';
import { JOB_ACTIONS } from '../vocabulary.js';
import { type Jobs, pageFilter } from './jobs.js';
import { short, write } from './operation.js';

/** An action on all that matches goes in rounds of about this long. The browser holds the cursor, so any server can go on. */
const ROUND = 2000;

const QUEUE_ACTIONS = ['pauseQueue', 'resumeQueue', 'resetCircuit'] as const;
const RECURRING_ACTIONS = ['pauseRecurring', 'resumeRecurring', 'deleteRecurring', 'restoreRecurring'] as const;

const position = v.strictObject({ cursor: v.optional(v.string()), likeFound: v.boolean() });
type Position = v.InferOutput<typeof position>;

const describe = (fields: object) =>
  Object.entries(fields)
    .map(([name, value]) => `${name}: ${value}`)
    .join(', ');

/** Counts the jobs that an action passes over, by reason. */
function tally() {
  const passedOver = { idempotencyKey: 0, unreadable: 0 };
  return { passedOver, onPassedOver: ({ reason }: PassedOver) => passedOver[reason]++ };
}

/** Everything that operators do. The log names each action as `control` does. */
export function createWrites(nexjob: NexJob, jobs: Jobs) {
  const { control, insights } = nexjob;

  /** The change is stored by now. Reporting it as failed would invite the operator to make it twice. */
  const record = (actor: string, action: string, target: string, count?: number) =>
    insights.recordAction({ actor, action, target: jobs.redactor().text(target), count }).catch((error: Error) => {
      process.emitWarning(`NexJob could not log ${action}: ${jobs.redactor().text(error.message)}`);
    });

  async function enqueue(name: string, input: unknown, options: EnqueueOptions): Promise<string> {
    try {
      return (await nexjob.enqueue(name, input, options)).id;
    } catch (error) {
      // A schema's complaint may quote the value.
      const redactor = jobs.redactor(name);
      redactor.input(input);
      if (error instanceof Error) error.message = redactor.text(error.message);
      throw error;
    }
  }

  return {
    jobs: write(
      { action: v.picklist(JOB_ACTIONS), ids: v.pipe(v.array(short), v.maxLength(1000, 'must have at most 1000 ids')) },
      async ({ action, ids }, actor) => {
        const { passedOver, onPassedOver } = tally();
        const changed = await control[action](ids, { onPassedOver });
        if (changed > 0) await record(actor, action, ids.length === 1 ? ids[0]! : 'a selection', changed);
        return { changed, passedOver };
      },
    ),

    matchingJobs: write(
      { action: v.picklist(JOB_ACTIONS), filter: pageFilter, asOf: v.number(), from: v.optional(position) },
      async ({ action, filter, asOf, from }, actor) => {
        let { cursor, likeFound = false }: Partial<Position> = from ?? {};
        const selected = await jobs.filter(filter, action);
        const until = filter.until && !(Date.parse(filter.until) > asOf) ? filter.until : asOf;
        const end = performance.now() + ROUND;
        const { passedOver, onPassedOver } = tally();
        let changed = 0;
        try {
          do {
            const page = await nexjob.findJobs({ ...selected, until, cursor, limit: 1000, searchFor: ROUND / 2 });
            // The job that stands for a group goes last, since the rounds need it to say what the group is.
            const ids = page.jobs.map((job) => String(job.id));
            likeFound ||= ids.some((id) => id === filter.like);
            cursor = page.cursor;
            const last = likeFound && filter.like && !cursor ? [filter.like] : [];
            changed += await control[action]([...ids.filter((id) => id !== filter.like), ...last], { onPassedOver });
          } while (cursor && performance.now() < end);
        } finally {
          if (changed > 0) await record(actor, action, describe(filter) || 'all jobs', changed);
        }
        return { changed, passedOver, next: cursor ? { cursor, likeFound } : undefined };
      },
    ),

    enqueue: write(
      { name: short, queue: short, input: v.string(), partition: v.optional(short) },
      async ({ name, input, ...options }, actor) => {
        const id = await enqueue(name, jobs.draft(name).read(input), options);
        await record(actor, 'enqueue', id);
        return { id };
      },
    ),

    enqueueAgain: write({ id: short, input: v.optional(v.string()) }, async (given, actor) => {
      const job = await jobs.get(given.id);
      const { name, input, version, queue, priority, tags, partition, maxAttempts } = job;
      if (job.unreadable && input === undefined && !given.input?.trim()) {
        throw new Refusal(409, `The job cannot be copied. ${job.unreadable}`);
      }
      const edited = given.input === undefined ? input : jobs.draft(name, input).read(given.input);
      const types = (await insights.jobTypes()).filter((type) => type.name === name);
      const current = (types.find((type) => type.queue === queue) ?? types[0])?.version ?? version;
      if (edited === input && version !== current) {
        throw new Refusal(
          409,
          `This input is of version ${version}, and a new job's must be of version ${current}. Edit it, or retry the job`,
        );
      }
      const id = await enqueue(name, edited, { queue, priority, tags, partition, maxAttempts });
      await record(actor, 'enqueueAgain', id);
      return { id };
    }),

    queue: write({ action: v.picklist(QUEUE_ACTIONS), queue: short }, async ({ action, queue }, actor) => {
      await control[action](queue);
      await record(actor, action, queue);
    }),

    tripCircuit: write({ queue: short, for: v.optional(short) }, async ({ queue, ...options }, actor) => {
      await control.tripCircuit(queue, options);
      await record(actor, 'tripCircuit', queue);
    }),

    schedule: write({ action: v.picklist(RECURRING_ACTIONS), id: short }, async ({ action, id }, actor) => {
      await control[action](id);
      await record(actor, action, id);
    }),

    triggerSchedule: write({ id: short }, async ({ id }, actor) => {
      const job = await control.triggerRecurring(id);
      await record(actor, 'triggerRecurring', id);
      return { id: String(job.id) };
    }),

    overrideSchedule: write({ id: short, cron: v.nullable(short) }, async ({ id, cron }, actor) => {
      await control.overrideRecurring(id, cron);
      await record(actor, 'overrideRecurring', `${id}: ${cron ?? 'as registered'}`);
    }),

    settings: write(
      { change: v.custom<SettingsChange>((given) => typeof given === 'object', 'must be an object') },
      async ({ change }, actor) => {
        await control.updateSettings(change);
        await record(actor, 'updateSettings', JSON.stringify(change));
      },
    ),
  };
}

export type Writes = ReturnType<typeof createWrites>;
