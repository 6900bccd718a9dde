import type { Engine } from '../engine/engine.js';
import { laneForCodec } from '../jobs/lanes.js';
import type { JobMeta } from '../jobs/meta.js';
import { postpone, type Transition } from '../jobs/transitions.js';
import type { Notes, StoredJob } from '../storage/rows.js';

/** After a codec has failed to decode a job, the job waits between this long and twice as long. */
export const DECODE_AGAIN_AFTER = 2000;

/**
 * Gives up a claimed job that is still encoded with `codec`, without using an attempt or holding up its lane. If this
 * node lacks the codec, the job moves to a lane for the nodes that have it. If the codec failed, the job waits a while.
 */
export function setAside(
  { store, clock }: Pick<Engine, 'store' | 'clock'>,
  job: StoredJob,
  meta: JobMeta,
  codec: string,
  notes?: Notes,
): Transition {
  const now = Math.floor(store.now());
  const lane = store.codecs.check(codec) ? job.lane : laneForCodec(job, meta, codec);
  // A job that stayed ready in its lane would be claimed again at once.
  const runAt =
    lane === job.lane ? now + Math.ceil(DECODE_AGAIN_AFTER * (1 + clock.random())) : Math.min(job.runAt, now);
  return { ...postpone(job, meta, runAt, now, notes), lane };
}
