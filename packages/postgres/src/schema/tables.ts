/**
 * The layout. Rewriting a wide row and its index entries is what a queue spends most of its time on, so a job that
 * runs once and ends never has its row in `jobs` touched again. Narrow tables lie over that row instead:
 *
 *   insert             jobs + a row in `ready`, or in `scheduled`
 *   promote            the row in `scheduled` becomes one in `ready`
 *   claim              the row in `ready` goes; one row in `claims` lists the whole batch
 *   plain finish       the id leaves its claim; a row in `outcomes` says how it ended
 *
 * Every other change (see `move_jobs`) locks and rewrites the row in `jobs`. The two views put the pieces together.
 */

import { laneKey } from './fragments.js';

/** For tables whose rows come and go: dead rows slow the next claim, however many live ones there are. */
const CHURNING = `WITH (
  autovacuum_vacuum_scale_factor = 0, autovacuum_vacuum_threshold = 2000, autovacuum_vacuum_cost_delay = 0,
  vacuum_index_cleanup = on, vacuum_truncate = off
)`;

/** For tables that hold history: the default waits until a fifth of the table is dead. */
const GROWING = 'WITH (autovacuum_vacuum_scale_factor = 0.02, autovacuum_vacuum_threshold = 10000)';

/** Names and keys compare by byte: that is quicker than a language's rules, and the same on every server. */
const KEY = 'text COLLATE "C" NOT NULL';

export const tables = `
-- Each job as it was inserted or last moved. A 'scheduled' or 'enqueued' one may since have moved on.
CREATE TABLE jobs (
  id uuid PRIMARY KEY,
  run_at bigint NOT NULL,
  started_at bigint NOT NULL,
  finished_at bigint NOT NULL,
  attempts integer NOT NULL,
  queue ${KEY},
  name ${KEY},
  partition ${KEY},
  tags ${KEY},
  state ${KEY},
  lane ${KEY},
  revision ${KEY},
  node ${KEY},
  error ${KEY},
  meta ${KEY},
  result ${KEY},
  input ${KEY}
) ${GROWING};
CREATE INDEX jobs_waiting ON jobs (queue, state, partition, id) WHERE state IN ('awaiting', 'held');

-- The enqueued jobs, in the order in which they are claimed. Queue, lane and partition are joined into one key, which an
-- index compares much faster than three.
CREATE TABLE ready (
  id uuid NOT NULL,
  lane_key ${KEY},
  PRIMARY KEY (lane_key, id)
) ${CHURNING};

-- The scheduled jobs, in the order in which they fall due.
CREATE TABLE scheduled (
  id uuid NOT NULL,
  run_at bigint NOT NULL,
  queue ${KEY},
  lane_key ${KEY},
  PRIMARY KEY (queue, run_at, id)
) ${CHURNING};

-- The jobs of each claim that are still processing.
CREATE TABLE claims (
  started_at bigint NOT NULL,
  revision ${KEY} PRIMARY KEY,
  node ${KEY},
  queues text[] COLLATE "C" NOT NULL,
  ids uuid[] NOT NULL
) ${CHURNING};
ALTER TABLE claims ALTER ids SET STORAGE EXTERNAL;

-- Jobs that left their claim in a caller's transaction, which must not lock the row that the whole batch shares.
CREATE TABLE departures (
  id uuid NOT NULL,
  revision ${KEY},
  PRIMARY KEY (revision, id)
) ${CHURNING};

-- The finished jobs.
CREATE TABLE outcomes (
  id uuid PRIMARY KEY,
  started_at bigint NOT NULL,
  finished_at bigint NOT NULL,
  attempts integer NOT NULL,
  queue ${KEY},
  state ${KEY},
  revision ${KEY},
  node ${KEY},
  result ${KEY}
) ${GROWING};

-- The outcomes in order of time. An index entry for each would cost more than the outcome, so those of one millisecond
-- share rows. Triggers keep this table and the next.
CREATE TABLE timeline (
  finished_at bigint NOT NULL,
  queue ${KEY},
  state ${KEY},
  ids uuid[] NOT NULL
) ${GROWING};
CREATE INDEX timeline_order ON timeline (queue, state, finished_at);

-- Sums to the number of outcomes, which would be too slow to count. Writers only append, so that none waits.
CREATE TABLE tallies (
  change bigint NOT NULL,
  queue ${KEY},
  state ${KEY}
) ${CHURNING};

CREATE TABLE notes (
  id uuid NOT NULL,
  name ${KEY},
  value text NOT NULL,
  PRIMARY KEY (id, name)
) ${GROWING};

CREATE TABLE records (
  due_at bigint NOT NULL,
  kind ${KEY},
  key ${KEY},
  revision ${KEY},
  value text NOT NULL,
  PRIMARY KEY (kind, key)
) ${GROWING};
CREATE INDEX records_due ON records (kind, due_at, key) WHERE due_at > 0;

-- Every job is in exactly one of these two views, as it is now.
CREATE VIEW resting_jobs AS
SELECT j.id, j.queue, j.name, j.partition, j.tags,
  place.state,
  CASE WHEN o.id IS NULL THEN j.lane ELSE '' END AS lane,
  coalesce(o.revision, j.revision) AS revision,
  coalesce(o.attempts, j.attempts) AS attempts,
  j.run_at,
  coalesce(o.started_at, j.started_at) AS started_at,
  coalesce(o.finished_at, j.finished_at) AS finished_at,
  coalesce(o.node, j.node) AS node,
  j.input, coalesce(o.result, j.result) AS result, j.error, j.meta
FROM jobs j LEFT JOIN LATERAL (SELECT * FROM outcomes WHERE id = j.id OFFSET 0) o ON true, LATERAL (
  SELECT CASE
    WHEN o.id IS NOT NULL THEN o.state
    WHEN j.state NOT IN ('scheduled', 'enqueued') THEN j.state
    WHEN j.state = 'scheduled' AND EXISTS (
      SELECT FROM scheduled s WHERE (s.queue, s.run_at, s.id) = (j.queue, j.run_at, j.id) OFFSET 0
    ) THEN j.state
    WHEN EXISTS (
      SELECT FROM ready r WHERE r.lane_key = ${laneKey('j.queue', 'j.lane', 'j.partition')} AND r.id = j.id OFFSET 0
    ) THEN 'enqueued'
  END AS state OFFSET 0
) place
WHERE place.state IS NOT NULL;

CREATE VIEW running_jobs AS
SELECT held.id, j.queue, j.name, j.partition, j.tags, 'processing' COLLATE "C" AS state, j.lane, c.revision,
  j.attempts + 1 AS attempts, j.run_at, c.started_at, j.finished_at, c.node, j.input, j.result, j.error, j.meta,
  c.queues AS claim_queues
FROM claims c, unnest(c.ids) AS held (id), LATERAL (SELECT * FROM jobs WHERE id = held.id OFFSET 0) j
-- Reading claims through the index skips the dead rows, which far outnumber the live ones.
WHERE c.revision > ''
  AND NOT EXISTS (SELECT FROM departures d WHERE (d.revision, d.id) = (c.revision, held.id) OFFSET 0);
`;
