import * as v from 'valibot';
import type { Engine } from '../engine/engine.js';
import { ConfigurationError, InvalidInputError } from '../errors.js';
import type { Enqueued, EnqueueOptions, JobReference } from '../jobs/enqueue-types.js';
import { batches } from '../support/lists.js';
import { checkOptions, wholeNumber } from '../support/options.js';
import type { Enqueuer } from './enqueuer.js';
import type { Candidate } from './guarded.js';

/** A job from another system, as far as it had got there. */
export interface ImportedJob
  extends Pick<EnqueueOptions, 'queue' | 'priority' | 'runAt' | 'maxAttempts' | 'tags' | 'partition'> {
  job: JobReference;
  input?: unknown;
  /** Names it in the other system. For 90 days it is not imported again, whatever becomes of it here. */
  idempotencyKey: string;
  /** How many attempts it has used. */
  attempts?: number | undefined;
  /** If given, it is stored as a job that has failed with this error. */
  error?: Error | undefined;
}

/** What became of one job of an import. */
export type ImportOutcome = Enqueued | { readonly refused: string };

const REMEMBERED_FOR = 90 * 86_400_000;

const importedJob = v.looseObject({
  idempotencyKey: v.string(),
  attempts: v.optional(wholeNumber(0), 0),
  error: v.optional(v.instance(Error)),
});

/** Stores jobs from another system, in order. One that is refused does not keep the others out. */
export async function importJobs(
  { store }: Pick<Engine, 'store'>,
  enqueuer: Enqueuer,
  items: readonly ImportedJob[],
): Promise<ImportOutcome[]> {
  await store.ready();
  const build = async (item: ImportedJob): Promise<Candidate | { refused: string }> => {
    const id = store.newId();
    try {
      const { job, input, attempts, error, ...given } = checkOptions('importJobs', importedJob, item);
      const options = { ...given, idempotencyWindow: REMEMBERED_FOR, debounce: false };
      return {
        id,
        job: { ...(await enqueuer.builder.one(job, input, options, { imported: true })), attempts },
        failure: error,
      };
    } catch (error) {
      if (error instanceof ConfigurationError || error instanceof InvalidInputError) return { refused: error.message };
      throw error;
    }
  };
  const built = await Promise.all(items.map(build));
  const answers: Enqueued[][] = [];
  const candidates = built.filter((each) => 'id' in each);
  for (const some of batches(candidates, 1000, ({ job }) => job.input.length)) {
    answers.push(await enqueuer.storeAs(some, false));
  }
  const stored = answers.flat().values();
  return built.map((each) => ('id' in each ? stored.next().value! : each));
}
