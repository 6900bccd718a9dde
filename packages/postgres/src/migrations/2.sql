-- Format 2 orders each lane by due time, gives every table a replica identity, and takes the functions out of the format.
LOCK TABLE jobs, scheduled, ready, claims, outcomes, timeline, tallies;

DROP FUNCTION IF EXISTS outcomes_added(), outcomes_removed() CASCADE;
DROP ROUTINE IF EXISTS
  add_jobs(uuid[], text, text), add_outcomes(uuid[]), change_records(text, text),
  commit_finishes(text, text, text, uuid[], text, text), count_jobs(), finish_held(text, text, text, uuid[], text),
  finish_jobs(text, text, text, uuid[], text), get_jobs(uuid[], boolean, boolean), glance(text, text, bigint, text),
  guard_jobs(job_move[], boolean), has_revision(text, text), insert_and_notify(text, uuid[], text, text, text, text),
  leave_claim(text, uuid[]), list_lanes(text, boolean), list_partitions(text, text, text, bigint),
  move_jobs(uuid[], text, text, boolean), promote_jobs(text, bigint, bigint), purge_jobs(text, text, bigint, bigint),
  records_by_key(text, json), records_by_prefix(text, json, text, bigint, boolean), records_due(text, bigint, bigint),
  refused(uuid[], uuid[], text), search_jobs(json), settle_jobs(text, uuid[], text, text), tidy(),
  write_notes(text, uuid[]);
DROP TYPE IF EXISTS job_move;

-- A process of format 1 that is still connected learns from these why its calls fail.
CREATE OR REPLACE FUNCTION insert_jobs(
  _joined boolean, _ids uuid[], _columns text, _inputs text, _channel text = NULL, _message text = NULL
) RETURNS text LANGUAGE plpgsql AS $$
BEGIN
  RAISE 'This store has been migrated past format 1. Upgrade the @nexjob packages';
END $$;
CREATE OR REPLACE FUNCTION commit_write(
  _revision text, _joined boolean, _ids uuid[], _columns text, _inputs text, _moving uuid[], _moves text, _notes text,
  _records text
) RETURNS text LANGUAGE sql SET search_path FROM CURRENT AS $$ SELECT insert_jobs(false, '{}', '', '') $$;
CREATE OR REPLACE FUNCTION claim_jobs(_node text, _revision text, _started_at bigint, _takes json)
RETURNS SETOF text LANGUAGE sql SET search_path FROM CURRENT AS $$ SELECT insert_jobs(false, '{}', '', '') $$;

-- A call of format 1 that is waiting for the lock above goes on with its old code, and would finish jobs without the
-- triggers that list and count them. Under a new name for the table, it fails instead.
ALTER TABLE outcomes RENAME TO finished;
ALTER INDEX IF EXISTS outcomes_pkey RENAME TO finished_pkey;

-- Refilling the table is quicker than updating each row, and keeps its grants and publications.
CREATE UNLOGGED TABLE nexjob_ready_copy AS SELECT id, lane_key, run_at FROM ready JOIN jobs USING (id);
TRUNCATE ready;
ALTER TABLE ready DROP CONSTRAINT IF EXISTS ready_pkey, ADD run_at bigint NOT NULL;
INSERT INTO ready (id, lane_key, run_at) SELECT * FROM nexjob_ready_copy ORDER BY lane_key, run_at, id;
ALTER TABLE ready ADD PRIMARY KEY (lane_key, run_at, id);
DROP TABLE nexjob_ready_copy;

-- This view and running_jobs are for people. The functions do not depend on them.
CREATE OR REPLACE VIEW resting_jobs AS
SELECT j.id, j.queue, j.name, j.partition, j.tags,
  place.state,
  CASE WHEN f.id IS NULL THEN j.lane ELSE '' END AS lane,
  coalesce(f.revision, j.revision) AS revision,
  coalesce(f.attempts, j.attempts) AS attempts,
  j.run_at,
  coalesce(f.started_at, j.started_at) AS started_at,
  coalesce(f.finished_at, j.finished_at) AS finished_at,
  coalesce(f.node, j.node) AS node,
  j.input, coalesce(f.result, j.result) AS result, j.error, j.meta
FROM jobs j LEFT JOIN finished f USING (id), LATERAL (
  SELECT CASE
    WHEN f.id IS NOT NULL THEN f.state
    WHEN j.state NOT IN ('scheduled', 'enqueued') THEN j.state
    WHEN EXISTS (SELECT FROM scheduled s WHERE (s.queue, s.run_at, s.id) = (j.queue, j.run_at, j.id)) THEN 'scheduled'
    WHEN EXISTS (
      SELECT FROM ready r
      WHERE (r.lane_key, r.run_at, r.id) = (concat_ws(E'\x1f', j.queue, j.lane, j.partition), j.run_at, j.id)
    ) THEN 'enqueued'
  END AS state OFFSET 0
) place
WHERE place.state IS NOT NULL;

-- A published table refuses updates and deletes unless it has a replica identity, and these two have no primary key.
ALTER TABLE timeline REPLICA IDENTITY FULL;
ALTER TABLE tallies REPLICA IDENTITY FULL;

-- This comes last because it locks the table, which every node reads as it connects.
ALTER TABLE nexjob_migrations ADD oldest_usable integer NOT NULL DEFAULT 1;
