import { setTimeout as sleep } from 'node:timers/promises';
import { chunks } from '@nexjob/core/trigger';

/** Keeps a request under Pub/Sub's 512 KB. */
const IDS_PER_CALL = 1000;
const TRIES = 5;
/** RESOURCE_EXHAUSTED, ABORTED, INTERNAL and UNAVAILABLE. A timeout is not retried, since that would delay a stop. */
const TRANSIENT_CODES = [8, 10, 13, 14];

type Call = (ackIds: string[]) => Promise<unknown>;
/** An exactly-once subscription says why each id failed, as when it was acknowledged ahead of its turn. */
type Failure = { code: number; errorInfoMetadata?: Record<string, string> };

/** Makes a call for any number of acknowledgement ids, and repeats it for those that fail with a transient error. */
export const forIds = (ids: readonly string[], call: Call): Promise<unknown> =>
  Promise.all(chunks(ids, IDS_PER_CALL).map((some) => repeat(some, call)));

async function repeat(ids: string[], call: Call, tries = 1): Promise<unknown> {
  try {
    return await call(ids);
  } catch (error) {
    const { code, errorInfoMetadata: reasons } = error as Failure;
    const left = ids.filter((id) => reasons?.[id]?.startsWith('TRANSIENT_') ?? TRANSIENT_CODES.includes(code));
    if (left.length === 0 || tries === TRIES) throw error;
    await sleep(50 * 2 ** tries);
    return repeat(left, call, tries + 1);
  }
}
