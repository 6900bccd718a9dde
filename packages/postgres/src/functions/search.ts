import { TAG_SEPARATOR } from '../wire.js';
import { ENTRY_POINT, jobLine, laneKey, pastLaneKeys } from './fragments.js';
import { RUNNING_JOBS, restingJob } from './views.js';

const TAG = `chr(${TAG_SEPARATOR.charCodeAt(0)})`;

/** The jobs whose ids a query lists, in its order. */
const jobsOf = (ids: string) => `SELECT job.* FROM (${ids} OFFSET 0) listed, ${restingJob('listed.id')} job`;

export const search = `
-- Walks the index of one queue and state from a place in its order, and filters what it meets. Answers with a line for
-- each job found, and last the line of the job to go on from, or the empty text at the end.
CREATE FUNCTION search_jobs(_query json) RETURNS SETOF text STABLE ${ENTRY_POINT} AS $$
DECLARE
  _queue text := _query->>'queue';
  _state text := _query->>'state';
  _name text := _query->>'name';
  _tag text := _query->>'tag';
  _partition text COLLATE "C" := _query->>'partition';
  _lane text COLLATE "C" := _query->>'lane';
  _node text := _query->>'node';
  _id_from uuid := _query->>'idFrom';
  _id_below uuid := _query->>'idBelow';
  -- In the C collation, lower changes only ASCII letters.
  _text text COLLATE "C" := lower((_query->>'text') COLLATE "C");
  _wanted integer := _query->>'limit';
  _after json := _query->'after';
  _after_id uuid := coalesce(_after->>'id', '00000000-0000-0000-0000-000000000000');
  _after_lane text COLLATE "C" := coalesce(_after->>'lane', _lane, '');
  _after_partition text COLLATE "C" := coalesce(_after->>'partition', _partition, '');
  _after_run_at bigint := coalesce(_after->>'runAt', '-1');
  _after_finished_at bigint := coalesce(_after->>'finishedAt', '9223372036854775807');
  _deadline timestamptz := clock_timestamp() + '50 ms';
  _candidates refcursor;
  _job record;
  _matches boolean;
BEGIN
  CASE _state
  WHEN 'enqueued' THEN OPEN _candidates NO SCROLL FOR ${jobsOf(`
    SELECT id FROM ready
    WHERE (lane_key, run_at, id) > (${laneKey('_queue', '_after_lane', '_after_partition')}, _after_run_at, _after_id)
      AND lane_key < ${pastLaneKeys('_queue')}
    ORDER BY lane_key, run_at, id`)};
  WHEN 'scheduled' THEN OPEN _candidates NO SCROLL FOR ${jobsOf(`
    SELECT id FROM scheduled WHERE queue = _queue AND (run_at, id) > (_after_run_at, _after_id)
    ORDER BY run_at, id`)};
  WHEN 'awaiting', 'held' THEN OPEN _candidates NO SCROLL FOR ${jobsOf(`
    SELECT id FROM jobs WHERE state IN ('awaiting', 'held') AND (queue, state) = (_queue, _state)
      AND (partition, id) > (_after_partition, _after_id)
    ORDER BY partition, id`)};
  WHEN 'processing' THEN OPEN _candidates NO SCROLL FOR
    SELECT * FROM ${RUNNING_JOBS} job
    WHERE _queue = ANY (claim_queues) AND queue = _queue AND (_node IS NULL OR node = _node) AND id > _after_id
    ORDER BY id;
  ELSE OPEN _candidates NO SCROLL FOR ${jobsOf(`
    SELECT id FROM timeline, unnest(ids) id WHERE (queue, state) = (_queue, _state)
      AND finished_at <= _after_finished_at AND (finished_at, id) < (_after_finished_at, _after_id)
    ORDER BY finished_at DESC, id DESC`)};
  END CASE;

  LOOP
    FETCH _candidates INTO _job;
    -- Where the order follows a filter, nothing past its value can match.
    IF NOT FOUND
      OR _state = 'enqueued' AND (_job.lane, _job.partition) > (_lane, _partition)
      OR _state IN ('awaiting', 'held') AND _job.partition > _partition
    THEN
      RETURN NEXT '';
      EXIT;
    END IF;

    -- A filter that was not given is null.
    _matches := (
      _job.name = _name AND _job.partition = _partition AND _job.lane = _lane AND _job.node = _node
      AND _job.id >= _id_from AND _job.id < _id_below
      AND (_tag IS NULL OR _tag = ANY (string_to_array(_job.tags, ${TAG})))
      AND (_text IS NULL OR strpos(lower(_job.error), _text) > 0 OR strpos(lower(_job.input), _text) > 0)
    ) IS NOT FALSE;
    IF _matches THEN
      RETURN NEXT ${jobLine('_job')};
      _wanted := _wanted - 1;
    END IF;
    IF _wanted = 0 OR (NOT _matches OR _text IS NOT NULL) AND clock_timestamp() > _deadline THEN
      RETURN NEXT ${jobLine('_job')};
      EXIT;
    END IF;
  END LOOP;
  CLOSE _candidates;
END $$;
`;
