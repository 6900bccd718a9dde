import { among, ENTRY_POINT } from './fragments.js';

/** As many ids as fit in a row that the server does not compress. */
const IDS_PER_ROW = 100;

/** The ids that a row of `timeline` keeps. */
const STAYING = `SELECT id FROM unnest(ids) id WHERE NOT ${among('id', '_gone')}`;

/** What follows from outcomes that come and go. One without a state is a probe of `guard_jobs`, and leaves no trace. */
export const history = `
CREATE FUNCTION outcomes_added() RETURNS trigger LANGUAGE plpgsql SET search_path FROM CURRENT AS $$
BEGIN
  WITH moments AS (
    SELECT queue, state, finished_at, array_agg(id) AS ids FROM added WHERE state <> '' GROUP BY 1, 2, 3
  ), listed AS (
    INSERT INTO timeline (queue, state, finished_at, ids)
    SELECT queue, state, finished_at, ids[first : first + ${IDS_PER_ROW - 1}]
    FROM (SELECT *, generate_series(1, cardinality(ids), ${IDS_PER_ROW}) AS first FROM moments) cut
  )
  INSERT INTO tallies (change, queue, state) SELECT sum(cardinality(ids)), queue, state FROM moments GROUP BY 2, 3;
  RETURN NULL;
END $$;
CREATE TRIGGER outcomes_added AFTER INSERT ON outcomes REFERENCING NEW TABLE AS added EXECUTE FUNCTION outcomes_added();

CREATE FUNCTION outcomes_removed() RETURNS trigger ${ENTRY_POINT} AS $$
DECLARE
  _gone uuid[] := ARRAY(SELECT id FROM removed);
  -- Locked first, so that of two writers who empty a row between them, the second sees it.
  _rows tid[] := ARRAY(
    SELECT listed.ctid FROM (
      SELECT DISTINCT queue, state, finished_at FROM removed WHERE state <> '' ORDER BY 1, 2, 3
    ) moment, LATERAL (
      SELECT ctid FROM timeline t
      WHERE (t.queue, t.state, t.finished_at) = (moment.queue, moment.state, moment.finished_at)
        AND (${among('ids[1]', '_gone')} OR EXISTS (SELECT FROM unnest(ids) id WHERE ${among('id', '_gone')} OFFSET 0))
      FOR UPDATE
    ) listed
  );
BEGIN
  DELETE FROM timeline WHERE ctid = ANY (_rows) AND (cardinality(ids) = 1 OR NOT EXISTS (${STAYING} OFFSET 0));
  UPDATE timeline SET ids = ARRAY(${STAYING}) WHERE ctid = ANY (_rows);
  INSERT INTO tallies (change, queue, state)
  SELECT -count(*), queue, state FROM removed WHERE state <> '' GROUP BY 2, 3;
  RETURN NULL;
END $$;
CREATE TRIGGER outcomes_removed AFTER DELETE ON outcomes REFERENCING OLD TABLE AS removed
EXECUTE FUNCTION outcomes_removed();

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
  DELETE FROM outcomes WHERE id = ANY (_ids);
  DELETE FROM jobs WHERE id = ANY (_ids);
  DELETE FROM notes WHERE id = ANY (_ids);
  RETURN cardinality(_ids);
END $$;
`;
