/**
 * Subqueries that put a job's pieces together. Every job is in exactly one of the two, as it is now. They are not the
 * schema's views of the same names, which all releases share, and a new view would need a grant of its own.
 */

import { laneKey } from './fragments.js';

/** Every job that is not processing. A row of `jobs` that says 'scheduled' or 'enqueued' may since have moved on. */
export const RESTING_JOBS = `(
  SELECT j.id, j.queue, j.name, j.partition, j.tags, place.state,
    CASE WHEN f.id IS NULL THEN j.lane ELSE '' END AS lane,
    coalesce(f.revision, j.revision) AS revision,
    coalesce(f.attempts, j.attempts) AS attempts,
    j.run_at,
    coalesce(f.started_at, j.started_at) AS started_at,
    coalesce(f.finished_at, j.finished_at) AS finished_at,
    coalesce(f.node, j.node) AS node,
    j.input, coalesce(f.result, j.result) AS result, j.error, j.meta
  FROM jobs j LEFT JOIN LATERAL (SELECT * FROM finished WHERE id = j.id OFFSET 0) f ON true, LATERAL (
    SELECT CASE
      WHEN f.id IS NOT NULL THEN f.state
      WHEN j.state NOT IN ('scheduled', 'enqueued') THEN j.state
      WHEN j.state = 'scheduled' AND EXISTS (
        SELECT FROM scheduled s WHERE (s.queue, s.run_at, s.id) = (j.queue, j.run_at, j.id) OFFSET 0
      ) THEN j.state
      WHEN EXISTS (
        SELECT FROM ready r
        WHERE (r.lane_key, r.run_at, r.id) = (${laneKey('j.queue', 'j.lane', 'j.partition')}, j.run_at, j.id) OFFSET 0
      ) THEN 'enqueued'
    END AS state OFFSET 0
  ) place
  WHERE place.state IS NOT NULL
)`;

/** The job with this id, unless it is processing. For use after a comma in a FROM list. */
export const restingJob = (id: string) => `LATERAL (SELECT * FROM ${RESTING_JOBS} resting WHERE id = ${id} OFFSET 0)`;

/** The processing jobs. The test of the revision reads `claims` through its index, which skips the many dead rows. */
export const RUNNING_JOBS = `(
  SELECT held.id, j.queue, j.name, j.partition, j.tags, 'processing' COLLATE "C" AS state, j.lane, c.revision,
    j.attempts + 1 AS attempts, j.run_at, c.started_at, j.finished_at, c.node, j.input, j.result, j.error, j.meta,
    c.queues AS claim_queues
  FROM claims c, unnest(c.ids) AS held (id), LATERAL (SELECT * FROM jobs WHERE id = held.id OFFSET 0) j
  WHERE c.revision > ''
    AND NOT EXISTS (SELECT FROM departures d WHERE (d.revision, d.id) = (c.revision, held.id) OFFSET 0)
)`;
