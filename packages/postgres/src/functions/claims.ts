import { FINISH_COLUMNS as columns } from '../writes.js';
import { LIST_FINISHED } from './finished.js';
import { among, ENTRY_POINT, jobLine, laneKey, SEP, unpack } from './fragments.js';
import { restingJob } from './views.js';

/** A row for each job costs the drain a tenth, and one for a whole claim has the server map and unmap megabytes. */
const JOBS_PER_ROW = 100;

/** The path that nearly every job takes after its insert: claimed in a batch, and finished in a batch. */
export const claims = `
-- Answers with the line of each job as it was before the claim. The lines of a row are joined by _boundary.
CREATE FUNCTION claim_jobs(_node text, _revision text, _started_at bigint, _takes json, _boundary text)
RETURNS SETOF text ${ENTRY_POINT} AS $$
DECLARE
  _rows tid[];
  _ids uuid[];
  _queues text[] := ARRAY(SELECT DISTINCT take->>'queue' FROM json_array_elements(_takes) take);
BEGIN
  SELECT array_agg(head.ctid), array_agg(head.id) INTO _rows, _ids
  FROM json_to_recordset(_takes) AS take (queue text, lane text, partition text, "limit" integer), LATERAL (
    SELECT ctid, id FROM ready
    WHERE lane_key = ${laneKey('take.queue', 'take.lane', 'take.partition')}
    ORDER BY run_at, id LIMIT take."limit" FOR UPDATE SKIP LOCKED
  ) head;
  IF _ids IS NULL THEN
    RETURN;
  END IF;

  DELETE FROM ready WHERE ctid = ANY (_rows);
  INSERT INTO claims (started_at, revision, node, queues, ids) VALUES (_started_at, _revision, _node, _queues, _ids);
  RETURN QUERY SELECT (
    SELECT string_agg(${jobLine('jobs')}, _boundary)
    FROM jobs WHERE id = ANY (_ids[first : first + ${JOBS_PER_ROW - 1}])
  ) FROM generate_series(1, cardinality(_ids), ${JOBS_PER_ROW}) first;
END $$;

-- Takes jobs out of a claim, along with its departures, and returns those that it still held. Whoever calls this for
-- several claims does so in the order of their revisions, which rules out a deadlock.
CREATE FUNCTION leave_claim(_revision text, _ids uuid[]) RETURNS uuid[] LANGUAGE plpgsql AS $$
DECLARE
  _held uuid[];
  _departed uuid[];
  _leaving uuid[];
  _staying uuid[];
BEGIN
  SELECT ids INTO _held FROM claims WHERE revision = _revision FOR UPDATE;
  WITH gone AS (DELETE FROM departures WHERE revision = _revision RETURNING id)
  SELECT array_agg(id) INTO _departed FROM gone;

  -- The quick jobs of one lane leave in the order in which they were claimed.
  IF _held[: cardinality(_ids)] = _ids AND _departed IS NULL THEN
    _leaving := _ids;
    _staying := nullif(_held[cardinality(_ids) + 1 :], '{}');
  ELSE
    SELECT array_agg(id) FILTER (WHERE leaves), array_agg(id) FILTER (WHERE NOT leaves) INTO _leaving, _staying
    FROM (SELECT id, ${among('id', '_ids')} AS leaves FROM (SELECT unnest(_held) AS id) held OFFSET 0) sorted
    WHERE _departed IS NULL OR NOT ${among('id', '_departed')};
  END IF;

  IF _staying IS NULL THEN
    DELETE FROM claims WHERE revision = _revision;
  ELSE
    UPDATE claims SET ids = _staying WHERE revision = _revision;
  END IF;
  RETURN _leaving;
END $$;

-- Lists the jobs that a settle did not move, either now or in an earlier call whose reply was lost.
CREATE FUNCTION refused_jobs(_ids uuid[], _moved uuid[], _revision text) RETURNS text LANGUAGE plpgsql AS $$
BEGIN
  IF cardinality(_moved) = cardinality(_ids) THEN
    RETURN '';
  END IF;
  RETURN array_to_string(ARRAY(
    SELECT given.id FROM unnest(_ids) AS given (id)
    WHERE NOT ${among('given.id', '_moved')}
      AND NOT EXISTS (SELECT FROM ${restingJob('given.id')} job WHERE job.revision = _revision OFFSET 0)
  ), ${SEP});
END $$;

-- Finishes processing jobs without reading their rows, and returns those that were still held. They come grouped by
-- claim, with the size of each group.
CREATE FUNCTION finish_held(_revision text, _claims text, _sizes text, _ids uuid[], _columns text) RETURNS uuid[]
LANGUAGE plpgsql AS $$
DECLARE
  ${columns.declarations}
  _claim text;
  _size integer;
  _done integer := 0;
  _moved uuid[] := '{}';
BEGIN
  FOR _claim, _size IN SELECT unnest(${unpack('_claims')}), unnest(${unpack('_sizes')}::integer[]) LOOP
    _moved := _moved || leave_claim(_claim, _ids[_done + 1 : _done + _size]);
    _done := _done + _size;
  END LOOP;

  WITH added AS (
    INSERT INTO finished (id, revision, ${columns.names})
    SELECT id, _revision, ${columns.values}
    FROM (SELECT unnest(_ids) AS id, ${columns.unnested}) given
    WHERE cardinality(_moved) = _done OR ${among('id', '_moved')}
    ${LIST_FINISHED};
  RETURN _moved;
END $$;

CREATE FUNCTION finish_jobs(_revision text, _claims text, _sizes text, _ids uuid[], _columns text) RETURNS text
${ENTRY_POINT} AS $$
BEGIN
  RETURN refused_jobs(_ids, finish_held(_revision, _claims, _sizes, _ids, _columns), _revision);
END $$;
`;
