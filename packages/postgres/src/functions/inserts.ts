import { JOB_COLUMNS as columns } from '../writes.js';
import { ENTRY_POINT, LIVE, laneKey, placeJobs, SEP } from './fragments.js';

/** The inputs, one a row. It has no rows if there is one job and its input is empty. */
const INPUTS = `string_to_table(_inputs, ${SEP})`;

export const inserts = `
CREATE FUNCTION add_jobs(_ids uuid[], _columns text, _inputs text) RETURNS void LANGUAGE plpgsql AS $$
DECLARE
  ${columns.declarations}
  _lane_key text := ${laneKey('_queue', '_lane', '_partition')};
BEGIN
  -- Jobs that differ only in id and input are the usual batch. Inserting them directly saves a tenth.
  IF _state = 'enqueued' AND _inputs <> '' AND strpos(_columns, ${SEP}) = 0 THEN
    INSERT INTO jobs (id, input, ${columns.names})
    SELECT unnest(_ids), ${INPUTS}, ${columns.shared};
    INSERT INTO ready (id, run_at, lane_key) SELECT unnest(_ids), _run_at, _lane_key;
    RETURN;
  END IF;

  WITH added AS (
    INSERT INTO jobs (id, input, ${columns.names})
    SELECT id, coalesce(input, ''), ${columns.values}
    FROM (SELECT unnest(_ids) AS id, ${INPUTS} AS input, ${columns.unnested}) given
    RETURNING id, queue, lane, partition, state, run_at
  ), ${placeJobs('added')};

  IF NOT _each_state <@ ${LIVE} THEN
    PERFORM add_finished(_ids);
  END IF;
END $$;

CREATE FUNCTION insert_jobs(
  _joined boolean, _ids uuid[], _columns text, _inputs text, _channel text = NULL, _message text = NULL
) RETURNS text ${ENTRY_POINT} AS $$
BEGIN
  -- An insert is all or none, so its first job shows a repeat. A caller's transaction is never repeated into, and if it is
  -- serializable, reading here would make it conflict with every other that enqueues.
  IF _joined AND current_setting('transaction_isolation') = 'serializable' THEN
    PERFORM add_jobs(_ids, _columns, _inputs);
  ELSIF NOT EXISTS (SELECT FROM jobs WHERE id = _ids[1]) THEN
    PERFORM add_jobs(_ids, _columns, _inputs);
  END IF;
  IF _channel IS NOT NULL THEN
    PERFORM pg_notify(_channel, _message);
  END IF;
  RETURN '';
END $$;

-- The notification has a transaction of its own, because one that notifies holds a server-wide lock until its commit
-- is on disk. A procedure that commits cannot fix its search path, so it is told its schema.
CREATE PROCEDURE insert_and_notify(
  _schema text, _ids uuid[], _columns text, _inputs text, _channel text, _message text
) LANGUAGE plpgsql AS $$
BEGIN
  PERFORM set_config('search_path', _schema || ', pg_temp', true);
  PERFORM insert_jobs(false, _ids, _columns, _inputs);
  COMMIT;
  PERFORM pg_notify(_channel, _message);
END $$;
`;
