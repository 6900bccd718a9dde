import { ENTRY_POINT, laneKeyPart, SEP, unpack } from './fragments.js';

export const promotion = `
-- Writers append to departures and tallies so as not to wait for one another. This merges those rows, and skips any
-- that are locked. A worker promotes every few seconds, so it needs no timer of its own.
CREATE FUNCTION compact_appends() RETURNS void LANGUAGE plpgsql AS $$
BEGIN
  PERFORM leave_claim(revision, '{}') FROM (
    SELECT revision FROM claims
    WHERE revision = ANY (ARRAY(SELECT revision FROM departures WHERE revision > '')) FOR UPDATE SKIP LOCKED
  ) departed_from;

  IF (SELECT sum(surplus) FROM (SELECT count(*) - 1 AS surplus FROM tallies GROUP BY queue, state) kinds) > 100 THEN
    WITH folded AS (
      DELETE FROM tallies WHERE ctid = ANY (ARRAY(SELECT ctid FROM tallies FOR UPDATE SKIP LOCKED)) RETURNING *
    )
    INSERT INTO tallies (change, queue, state)
    SELECT sum(change), queue, state FROM folded GROUP BY queue, state HAVING sum(change) <> 0;
  END IF;
END $$;

-- Answers with a line for each lane that gained jobs, and last the next due time or the empty text.
CREATE FUNCTION promote_jobs(_queues text, _now bigint, _limit bigint) RETURNS SETOF text ${ENTRY_POINT} AS $$
BEGIN
  RETURN QUERY
  WITH promoted AS (
    DELETE FROM scheduled WHERE ctid = ANY (ARRAY(
      SELECT due.ctid FROM unnest(${unpack('_queues')}) AS served (queue), LATERAL (
        SELECT ctid FROM scheduled WHERE queue = served.queue AND run_at <= _now
        ORDER BY run_at, id LIMIT _limit FOR UPDATE SKIP LOCKED
      ) due LIMIT _limit
    ))
    RETURNING id, run_at, lane_key
  ), added AS (
    INSERT INTO ready (id, run_at, lane_key) SELECT * FROM promoted
  )
  SELECT DISTINCT concat_ws(${SEP}, ${laneKeyPart('lane_key', 'queue')}, ${laneKeyPart('lane_key', 'lane')})
  FROM (SELECT DISTINCT lane_key FROM promoted) keys;

  RETURN NEXT (
    SELECT concat(min((
      SELECT run_at FROM scheduled WHERE queue = served.queue ORDER BY run_at LIMIT 1
    ))) FROM unnest(${unpack('_queues')}) AS served (queue)
  );
  PERFORM compact_appends();
END $$;
`;
