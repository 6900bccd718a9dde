import { ENTRY_POINT, laneKeyPart, pastLaneKeys, SEP, unpack } from './fragments.js';

export const upkeep = `
-- Folds together what writers have appended so as not to wait for one another. Never waits itself.
-- A worker glances or promotes every few seconds, so this needs no timer of its own.
CREATE FUNCTION tidy() RETURNS void LANGUAGE plpgsql AS $$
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
    RETURNING id, lane_key
  ), added AS (
    INSERT INTO ready (id, lane_key) SELECT id, lane_key FROM promoted
  )
  SELECT DISTINCT concat_ws(${SEP}, ${laneKeyPart('lane_key', 'queue')}, ${laneKeyPart('lane_key', 'lane')})
  FROM (SELECT DISTINCT lane_key FROM promoted) keys;

  RETURN NEXT (
    SELECT concat(min((
      SELECT run_at FROM scheduled WHERE queue = served.queue ORDER BY run_at LIMIT 1
    ))) FROM unnest(${unpack('_queues')}) AS served (queue)
  );
  PERFORM tidy();
END $$;

-- Answers with three lines: whether there are jobs, the kinds that are due, and the revisions.
CREATE FUNCTION glance(_queues text, _kinds text, _due_by bigint, _listed text) RETURNS SETOF text ${ENTRY_POINT} AS $$
BEGIN
  -- ORDER BY keeps each read on its index.
  RETURN NEXT EXISTS (
    SELECT FROM unnest(${unpack('_queues')}) AS served (queue)
    WHERE (
      SELECT true FROM ready WHERE lane_key > served.queue AND lane_key < ${pastLaneKeys('served.queue')}
      ORDER BY lane_key LIMIT 1
    ) OR (SELECT run_at FROM scheduled WHERE queue = served.queue ORDER BY run_at LIMIT 1) <= _due_by
  )::text;
  RETURN NEXT array_to_string(ARRAY(
    SELECT asked.kind FROM unnest(${unpack('_kinds')}) AS asked (kind)
    WHERE (SELECT due_at FROM records WHERE kind = asked.kind AND due_at > 0 ORDER BY due_at LIMIT 1) <= _due_by
  ), ${SEP});
  RETURN NEXT array_to_string(ARRAY(SELECT revision FROM records WHERE kind = _listed), ${SEP});
  PERFORM tidy();
END $$;
`;
