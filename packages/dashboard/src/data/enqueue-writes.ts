import type { EnqueueOptions, NexJob } from '@nexjob/core';
import * as v from 'valibot';
import { Refusal } from '../refusal.js';
import type { Audit } from './audit.js';
import type { Jobs } from './jobs.js';
import { short, write } from './operation.js';
import { partitionOfCopy } from './partition.js';

/** Each dialog sends its own `request` with every press, so that a lost reply cannot lead to a second job. */
const typed = { request: v.optional(short), partition: v.optional(v.pipe(short, v.trim())) };

/** How operators make jobs. */
export function enqueueWrites(nexjob: NexJob, jobs: Jobs, record: Audit) {
  interface Order extends EnqueueOptions {
    readonly name: string;
    readonly input: unknown;
    readonly request?: string | undefined;
  }

  async function enqueue(actor: string, action: string, { name, input, request, ...options }: Order) {
    const once = request && { idempotencyKey: `dashboard:${request}`, idempotencyWindow: '1d' };
    const { id, duplicate } = await nexjob.enqueue(name, input, { ...options, ...once }).catch((error) => {
      // A schema's complaint may quote the value.
      const redactor = jobs.redactor(name);
      redactor.input(input);
      if (error instanceof Error) error.message = redactor.text(error.message);
      throw error;
    });
    if (!duplicate) await record(actor, action, `${name} ${id}`);
    return { id: String(id), duplicate };
  }

  return {
    enqueue: write({ ...typed, name: short, queue: short, input: v.string() }, async (given, actor) =>
      enqueue(actor, 'enqueue', { ...given, input: jobs.draft(given.name).read(given.input) }),
    ),

    enqueueAgain: write(
      {
        ...typed,
        id: short,
        input: v.optional(v.string()),
        keepParents: v.optional(v.boolean()),
        keepTime: v.optional(v.boolean()),
      },
      async (given, actor) => {
        const job = await jobs.get(given.id);
        const { name, version, queue, priority, tags, maxAttempts } = job;
        if (job.unreadable && job.input === undefined && !given.input?.trim()) {
          throw new Refusal(409, `The job cannot be copied. ${job.unreadable}`);
        }
        const input = given.input === undefined ? job.input : jobs.draft(name, job.input).read(given.input);
        const types = (await nexjob.insights.jobTypes()).filter((type) => type.name === name);
        const { version: current = version, partitioned = false } =
          types.find((type) => type.queue === queue) ?? types[0] ?? {};
        if (input === job.input && version !== current) {
          throw new Refusal(
            409,
            `This input is of version ${version}, and a new job's must be of version ${current}. Edit it, or retry the job`,
          );
        }
        return enqueue(actor, 'enqueueAgain', {
          name,
          input,
          queue,
          priority,
          tags,
          maxAttempts,
          request: given.request,
          partition: given.partition || partitionOfCopy(job, input, partitioned),
          after: given.keepParents ? job.parents : undefined,
          runAt: given.keepTime ? job.runAt : undefined,
        });
      },
    ),
  };
}
