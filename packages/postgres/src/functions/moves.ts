import { LEFT_OUT } from '../wire.js';
import { MOVE_COLUMNS as columns } from '../writes.js';
import { among, control, LIVE, laneKey, placeJobs } from './fragments.js';
import { restingJob } from './views.js';

/** The text that the move `m` sets, or null if it leaves that column alone. */
const changed = (name: string) => `nullif(m.${name}, ${control(LEFT_OUT)})`;

/** The places in `ready` and `scheduled` of the job that the move `m` is about. */
const READY_ROW = `ready WHERE lane_key = ${laneKey('m.from_queue', 'm.from_lane', 'm.from_partition')} AND (run_at, id) = (m.from_run_at, m.id)`;
const SCHEDULED_ROW = 'scheduled WHERE (queue, run_at, id) = (m.from_queue, m.from_run_at, m.id)';

/** The general path: any guarded change to a job. */
export const moves = `
IF to_regtype('job_move') IS NULL THEN
  CREATE TYPE job_move AS (id uuid, ${columns.definitions});
END IF;

-- Returns the jobs whose guards hold, after taking those that move out of their claims.
-- _joined says that the transaction is a caller's, and so may stay open for long.
CREATE FUNCTION guard_jobs(_moves job_move[], _joined boolean) RETURNS uuid[] LANGUAGE plpgsql AS $$
DECLARE
  _passed uuid[];
  _claim record;
  _held uuid[];
BEGIN
  -- Locking the row in jobs keeps out other moves and purges. The next two locks keep out promotions and claims.
  PERFORM FROM jobs WHERE id = ANY (ARRAY(SELECT id FROM unnest(_moves))) ORDER BY id FOR UPDATE;
  PERFORM (SELECT true FROM ${SCHEDULED_ROW} FOR UPDATE) FROM unnest(_moves) m WHERE m.from_state = 'scheduled';
  PERFORM (SELECT true FROM ${READY_ROW} FOR UPDATE) FROM unnest(_moves) m WHERE m.from_state = 'enqueued';
  _passed := ARRAY(
    SELECT m.id FROM unnest(_moves) m, ${restingJob('m.id')} job
    WHERE m.from_state <> 'processing' AND (job.state, job.revision) = (m.from_state, m.from_revision)
  );

  FOR _claim IN
    SELECT from_revision AS revision, array_agg(id) AS ids,
      array_agg(id) FILTER (WHERE state <> '' OR remove) AS leaving
    FROM unnest(_moves) WHERE from_state = 'processing' GROUP BY 1 ORDER BY from_revision COLLATE "C"
  LOOP
    -- The row in claims keeps out finish_jobs. A caller's transaction relies on the key of finished instead.
    IF NOT _joined THEN
      PERFORM FROM claims WHERE revision = _claim.revision FOR UPDATE;
    END IF;
    _held := ARRAY(
      SELECT held.id FROM claims c, unnest(c.ids) AS held (id)
      WHERE c.revision = _claim.revision AND ${among('held.id', '_claim.ids')}
        AND NOT EXISTS (SELECT FROM departures d WHERE (d.revision, d.id) = (c.revision, held.id) OFFSET 0)
    );
    _passed := _passed || _held;

    IF _joined THEN
      -- An old snapshot does not show that a job has finished since, but the primary key refuses a second row.
      INSERT INTO finished SELECT id, 0, 0, 0, '', '', '', '', '' FROM unnest(_held) id;
      DELETE FROM finished WHERE id = ANY (_held);
      INSERT INTO departures (id, revision) SELECT unnest(_claim.leaving), _claim.revision;
    ELSIF _claim.leaving IS NOT NULL THEN
      PERFORM leave_claim(_claim.revision, _claim.leaving);
    END IF;
  END LOOP;
  RETURN _passed;
END $$;

-- Applies each move whose guard holds, and returns those jobs.
CREATE FUNCTION move_jobs(_given uuid[], _columns text, _revision text, _joined boolean) RETURNS uuid[]
LANGUAGE plpgsql AS $$
DECLARE
  ${columns.declarations}
  _moves job_move[] := ARRAY(
    SELECT (id, ${columns.values})::job_move FROM (SELECT unnest(_given) AS id, ${columns.unnested}) given
  );
  _passed uuid[] := guard_jobs(_moves, _joined);
  _ids uuid[];
  _removed uuid[];
  _reopened uuid[];
  _ended uuid[];
BEGIN
  SELECT array_agg(m), array_agg(id), array_agg(id) FILTER (WHERE remove),
    array_agg(id) FILTER (WHERE from_state <> ALL (${LIVE})),
    array_agg(id) FILTER (WHERE state <> ALL (${LIVE}) AND NOT remove)
  INTO _moves, _ids, _removed, _reopened, _ended
  FROM unnest(_moves) m WHERE (state <> '' OR remove) AND ${among('m.id', '_passed')};
  IF _ids IS NULL THEN
    RETURN _passed;
  END IF;

  DELETE FROM ready WHERE ctid = ANY (ARRAY(
    SELECT (SELECT ctid FROM ${READY_ROW})
    FROM unnest(_moves) m WHERE m.from_state = 'enqueued'
  ));
  DELETE FROM scheduled WHERE ctid = ANY (ARRAY(
    SELECT (SELECT ctid FROM ${SCHEDULED_ROW})
    FROM unnest(_moves) m WHERE m.from_state = 'scheduled'
  ));
  WITH moved AS (
    UPDATE jobs j SET
      state = m.state, lane = m.lane, revision = _revision, attempts = m.attempts, run_at = m.run_at,
      started_at = m.started_at, finished_at = m.finished_at, node = m.node,
      error = coalesce(${changed('error')}, j.error), meta = coalesce(${changed('meta')}, j.meta),
      queue = coalesce(${changed('queue')}, j.queue), partition = coalesce(${changed('partition')}, j.partition),
      tags = coalesce(${changed('tags')}, j.tags), input = coalesce(${changed('input')}, j.input),
      result = coalesce(
        ${changed('result')}, (SELECT result FROM finished WHERE id = j.id AND _reopened IS NOT NULL), j.result
      )
    FROM unnest(_moves) m WHERE j.id = ANY (ARRAY[m.id]) AND NOT m.remove
    RETURNING j.id, j.queue, j.lane, j.partition, j.state, j.run_at
  ), ${placeJobs('moved')};
  IF _reopened IS NOT NULL THEN
    PERFORM remove_finished(_reopened);
  END IF;
  IF _removed IS NOT NULL THEN
    DELETE FROM jobs WHERE id = ANY (_removed);
    DELETE FROM notes WHERE id = ANY (_removed);
  END IF;
  IF _ended IS NOT NULL THEN
    PERFORM add_finished(_ended);
  END IF;
  RETURN _passed;
END $$;
`;
