import { among, ENTRY_POINT, LIVE } from './fragments.js';

/** As many ids as fit in a row that the server does not compress. */
const IDS_PER_ROW = 100;

/** The ids that a row of `timeline` keeps. */
const STAYING = `SELECT id FROM unnest(ids) id WHERE NOT ${among('id', '_ids')}`;

/**
 * Ends a statement that begins `WITH added AS (INSERT INTO finished ...`, and enters those jobs in `timeline` and
 * `tallies`. An index entry for each job would cost more than its row, so the jobs of one millisecond share rows.
 */
export const LIST_FINISHED = `RETURNING id, queue, state, finished_at
  ), moments AS (
    SELECT queue, state, finished_at, array_agg(id) AS ids FROM added GROUP BY 1, 2, 3
  ), listed AS (
    INSERT INTO timeline (queue, state, finished_at, ids)
    SELECT queue, state, finished_at, ids[first : first + ${IDS_PER_ROW - 1}]
    FROM (SELECT *, generate_series(1, cardinality(ids), ${IDS_PER_ROW}) AS first FROM moments) cut
  )
  INSERT INTO tallies (change, queue, state) SELECT sum(cardinality(ids)), queue, state FROM moments GROUP BY 2, 3`;

/** Keeps `finished` in step with `timeline`, which orders it by time, and `tallies`, which counts it. */
export const finished = `
-- Adds those of the jobs whose rows say that they have finished.
CREATE FUNCTION add_finished(_ids uuid[]) RETURNS void LANGUAGE plpgsql AS $$
BEGIN
  WITH added AS (
    INSERT INTO finished (id, started_at, finished_at, attempts, queue, state, revision, node, result)
    SELECT id, started_at, finished_at, attempts, queue, state, revision, node, result
    FROM jobs WHERE id = ANY (_ids) AND state <> ALL (${LIVE})
    ${LIST_FINISHED};
END $$;

CREATE FUNCTION remove_finished(_ids uuid[]) RETURNS void LANGUAGE plpgsql AS $$
DECLARE
  _rows tid[];
BEGIN
  -- The rows of the timeline are locked first, so that of two writers who empty one between them, the second sees it.
  WITH removed AS (
    DELETE FROM finished WHERE id = ANY (_ids) RETURNING queue, state, finished_at
  ), counted AS (
    INSERT INTO tallies (change, queue, state) SELECT -count(*), queue, state FROM removed GROUP BY 2, 3
  )
  SELECT array_agg(listed.ctid) INTO _rows FROM (SELECT DISTINCT * FROM removed ORDER BY 1, 2, 3) moment, LATERAL (
    SELECT ctid FROM timeline t
    WHERE (t.queue, t.state, t.finished_at) = (moment.queue, moment.state, moment.finished_at)
      AND (${among('ids[1]', '_ids')} OR EXISTS (SELECT FROM unnest(ids) id WHERE ${among('id', '_ids')} OFFSET 0))
    FOR UPDATE
  ) listed;
  DELETE FROM timeline WHERE ctid = ANY (_rows) AND (cardinality(ids) = 1 OR NOT EXISTS (${STAYING} OFFSET 0));
  UPDATE timeline SET ids = ARRAY(${STAYING}) WHERE ctid = ANY (_rows);
END $$;

-- Passes over what others have locked, so it never waits.
CREATE FUNCTION purge_jobs(_queue text, _state text, _before bigint, _limit bigint) RETURNS text ${ENTRY_POINT} AS $$
DECLARE
  _ids uuid[] := ARRAY(
    SELECT listed.id FROM (
      SELECT unnest(ids) AS id FROM (
        SELECT ids FROM timeline WHERE (queue, state) = (_queue, _state) AND finished_at < _before
        ORDER BY finished_at FOR UPDATE SKIP LOCKED
      ) oldest
    ) listed, LATERAL (SELECT FROM jobs WHERE id = listed.id FOR UPDATE SKIP LOCKED) unmoved
    LIMIT _limit
  );
BEGIN
  PERFORM remove_finished(_ids);
  DELETE FROM jobs WHERE id = ANY (_ids);
  DELETE FROM notes WHERE id = ANY (_ids);
  RETURN cardinality(_ids);
END $$;
`;
