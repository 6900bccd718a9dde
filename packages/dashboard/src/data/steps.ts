import type { InvokedJob, NexJob, PassedOver } from '@nexjob/core';
import * as v from 'valibot';
import { Refusal } from '../refusal.js';
import { INVOKED_AT_A_TIME, STEPS_AT_A_TIME } from '../vocabulary.js';
import type { Audit } from './audit.js';
import type { Jobs } from './jobs.js';
import { RECENT, read, short, write } from './operation.js';
import { learnAll, stepView } from './views.js';

const position = v.pipe(v.number(), v.integer(), v.minValue(0));
/** A step is named by its position, since its name may be long and need not be unique. */
const step = { id: short, position };

async function stepAt({ insights }: NexJob, id: string, from: number) {
  const [found] = (await insights.steps(id, { from, limit: 1 })).steps;
  if (found) return found;
  throw new Refusal(404, 'The job no longer has that step');
}

const inShort = ({ id, name, status, startedAt, finishedAt }: InvokedJob) => ({
  id: String(id),
  name,
  status,
  startedAt,
  finishedAt,
});

/** What the pages read about a job's steps and waits. */
export function stepReads(nexjob: NexJob, jobs: Jobs) {
  return {
    /** Without `from`, it gives the last page. */
    steps: read(RECENT, { id: short, from: v.optional(position) }, async ({ id, from: wanted }) => {
      const job = await jobs.get(id);
      const pageAt = (from: number) => nexjob.insights.steps(id, { from, limit: STEPS_AT_A_TIME });
      const first = await pageAt(wanted ?? 0);
      const from = wanted ?? Math.max(0, first.total - STEPS_AT_A_TIME);
      const { steps, total } = from === (wanted ?? 0) ? first : await pageAt(from);
      const redactor = jobs.redactor(job.name);
      redactor.input(job.input);
      learnAll(job, redactor);
      return {
        from,
        total,
        steps: steps.map((each, index) => ({ ...stepView(each, redactor), position: from + index })),
      };
    }),

    /** A page of the jobs that a step invoked. */
    invoked: read(RECENT, { ...step, from: position }, async ({ id, position, from }) => {
      const ids = (await stepAt(nexjob, id, position)).jobs?.slice(from, from + INVOKED_AT_A_TIME) ?? [];
      const found = await Promise.all(ids.map((each) => nexjob.getJob(each)));
      return found.flatMap((job) => (job ? { ...inShort(job), hasSteps: job.steps.length > 0 } : []));
    }),
  };
}

/** What operators do at a step. */
export function stepWrites(nexjob: NexJob, jobs: Jobs, record: Audit) {
  return {
    retryFromStep: write(step, async ({ id, position }, actor) => {
      const [job, { name: fromStep }] = await Promise.all([jobs.get(id), stepAt(nexjob, id, position)]);
      let why = 'The job is no longer in a state to be retried';
      const onPassedOver = ({ message }: PassedOver) => {
        why = message;
      };
      if (!(await nexjob.control.retryJob(id, { fromStep, onPassedOver }))) throw new Refusal(409, why);
      await record(actor, 'retryJob', `${job.name} ${id} from the step ${fromStep}`, 1);
    }),

    sendSignal: write({ ...step, data: v.string(), request: short }, async ({ id, position, data, request }, actor) => {
      const [job, { signal, status }] = await Promise.all([jobs.get(id), stepAt(nexjob, id, position)]);
      if (!signal || status !== 'waiting') {
        throw new Refusal(409, 'The job no longer waits there: a signal has reached it, or the wait has ended');
      }
      const options = { key: signal.key, idempotencyKey: `dashboard:${request}` };
      const { duplicate } = await nexjob.sendSignal(signal.name, jobs.draft(job.name).read(data), options);
      if (!duplicate) await record(actor, 'sendSignal', `${signal.name} for ${job.name} ${id}`);
    }),
  };
}
