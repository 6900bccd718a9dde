import { among, ENTRY_POINT, jobLine, laneKey, laneKeyPart, pastLaneKeys, SEP, unpack } from './fragments.js';
import { RESTING_JOBS, RUNNING_JOBS } from './views.js';

const WHOLE_JOB = jobLine('job', {
  bodies: '_bodies',
  notes: `CASE WHEN _notes THEN (SELECT coalesce(json_object_agg(name, value)::text, '{}') FROM notes WHERE id = job.id) ELSE '' END`,
});

const RECORD_LINE = `concat_ws(${SEP}, due_at, key, revision, value)`;

/** Every character of a key sorts before the tilde. */
const byPrefix = (direction: string) => `
    SELECT line FROM json_array_elements_text(_prefixes) AS prefix, LATERAL (
      SELECT ${RECORD_LINE} AS line FROM records
      WHERE kind = _kind AND key >= prefix AND key < prefix || '~' AND key > _after
      ORDER BY key ${direction} LIMIT _limit
    ) matching`;

/** A STABLE function reads one snapshot throughout, so a job that moves between tables is seen exactly once. */
export const reads = `
CREATE FUNCTION get_jobs(_ids uuid[], _bodies boolean, _notes boolean) RETURNS SETOF text STABLE ${ENTRY_POINT} AS $$
DECLARE
  _found integer;
BEGIN
  RETURN QUERY SELECT ${WHOLE_JOB} FROM ${RESTING_JOBS} job WHERE id = ANY (_ids);
  GET DIAGNOSTICS _found = ROW_COUNT;
  -- No index leads from a job to its claim, so the claims are read only if some job is left to find in them.
  IF _found < cardinality(_ids) AND _found < (SELECT count(*) FROM jobs WHERE id = ANY (_ids)) THEN
    RETURN QUERY SELECT ${WHOLE_JOB} FROM ${RUNNING_JOBS} job WHERE ${among('id', '_ids')};
  END IF;
END $$;

CREATE FUNCTION count_jobs() RETURNS SETOF text STABLE ${ENTRY_POINT} AS $$
BEGIN
  RETURN QUERY SELECT concat_ws(${SEP}, queue, state, total) FROM (
    SELECT ${laneKeyPart('lane_key', 'queue')} AS queue, 'enqueued' AS state, sum(size) AS total
    FROM (SELECT lane_key, count(*) AS size FROM ready GROUP BY lane_key) lanes GROUP BY 1
    UNION ALL SELECT queue, 'scheduled', count(*) FROM scheduled GROUP BY queue
    UNION ALL SELECT queue, state, count(*) FROM jobs WHERE state IN ('awaiting', 'held') GROUP BY queue, state
    UNION ALL SELECT queue, 'processing', count(*) FROM ${RUNNING_JOBS} job GROUP BY queue
    UNION ALL SELECT queue, state, sum(change) FROM tallies GROUP BY queue, state
  ) counted WHERE total > 0;
END $$;

-- This function and the next jump from one key to the next through the index, without reading the jobs in between.
CREATE FUNCTION list_lanes(_queues text, _sizes boolean) RETURNS SETOF text STABLE ${ENTRY_POINT} AS $$
DECLARE
  _queue text;
  _lane text;
  _past text;
  _size bigint;
  _oldest bigint;
BEGIN
  FOREACH _queue IN ARRAY ${unpack('_queues')} LOOP
    _past := _queue;
    LOOP
      SELECT ${laneKeyPart('lane_key', 'lane')} INTO _lane FROM ready
      WHERE lane_key >= _past AND lane_key < ${pastLaneKeys('_queue')} ORDER BY lane_key LIMIT 1;
      EXIT WHEN NOT FOUND;
      _past := ${pastLaneKeys('_queue', '_lane')};
      IF _sizes THEN
        SELECT count(*), min(run_at) INTO _size, _oldest
        FROM ready WHERE lane_key > ${laneKey('_queue', '_lane')} AND lane_key < _past;
      END IF;
      RETURN NEXT concat_ws(${SEP}, _queue, _lane, _size, _oldest);
    END LOOP;
  END LOOP;
END $$;

CREATE FUNCTION list_partitions(_queue text, _lane text, _after text, _limit bigint) RETURNS SETOF text STABLE
${ENTRY_POINT} AS $$
BEGIN
  -- A step costs as much as reading many entries, so it reads more of them while partitions prove small.
  RETURN QUERY WITH RECURSIVE step (keys, is_start) AS (
    SELECT ARRAY[${laneKey('_queue', '_lane', '_after')}] COLLATE "C", true
    UNION ALL SELECT ARRAY(
      SELECT DISTINCT lane_key FROM (
        SELECT lane_key FROM ready
        WHERE lane_key > keys[cardinality(keys)] AND lane_key < ${pastLaneKeys('_queue', '_lane')}
        ORDER BY lane_key LIMIT 16 * least(cardinality(keys), _limit)
      ) entries ORDER BY lane_key
    ), false FROM step WHERE keys <> '{}'
  )
  SELECT ${laneKeyPart('unnest(keys)', 'partition')} FROM step WHERE NOT is_start LIMIT _limit;
END $$;

CREATE FUNCTION records_by_key(_kind text, _keys json) RETURNS SETOF text STABLE ${ENTRY_POINT} AS $$
BEGIN
  RETURN QUERY SELECT line FROM json_array_elements_text(_keys) AS wanted, LATERAL (
    SELECT ${RECORD_LINE} AS line FROM records WHERE kind = _kind AND key = wanted OFFSET 0
  ) matching;
END $$;

CREATE FUNCTION records_by_prefix(_kind text, _prefixes json, _after text, _limit bigint, _reverse boolean)
RETURNS SETOF text STABLE ${ENTRY_POINT} AS $$
BEGIN
  IF _reverse THEN
    RETURN QUERY ${byPrefix('DESC')};
  ELSE
    RETURN QUERY ${byPrefix('ASC')};
  END IF;
END $$;

CREATE FUNCTION records_due(_kind text, _due_by bigint, _limit bigint) RETURNS SETOF text STABLE ${ENTRY_POINT} AS $$
BEGIN
  RETURN QUERY SELECT ${RECORD_LINE} FROM records
  WHERE kind = _kind AND due_at > 0 AND due_at <= _due_by ORDER BY due_at, key LIMIT _limit;
END $$;
`;
