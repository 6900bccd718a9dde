
-- Each job as it was inserted or last moved. A 'scheduled' or 'enqueued' one may since have moved on.
CREATE TABLE jobs (
  id uuid PRIMARY KEY,
  run_at bigint NOT NULL,
  started_at bigint NOT NULL,
  finished_at bigint NOT NULL,
  attempts integer NOT NULL,
  queue text COLLATE "C" NOT NULL,
  name text COLLATE "C" NOT NULL,
  partition text COLLATE "C" NOT NULL,
  tags text COLLATE "C" NOT NULL,
  state text COLLATE "C" NOT NULL,
  lane text COLLATE "C" NOT NULL,
  revision text COLLATE "C" NOT NULL,
  node text COLLATE "C" NOT NULL,
  error text COLLATE "C" NOT NULL,
  meta text COLLATE "C" NOT NULL,
  result text COLLATE "C" NOT NULL,
  input text COLLATE "C" NOT NULL
) WITH (autovacuum_vacuum_scale_factor = 0.02, autovacuum_vacuum_threshold = 10000);
CREATE INDEX jobs_waiting ON jobs (queue, state, partition, id) WHERE state IN ('awaiting', 'held');

-- The enqueued jobs, in the order in which they are claimed. Queue, lane and partition are joined into one key, which an
-- index compares much faster than three.
CREATE TABLE ready (
  id uuid NOT NULL,
  lane_key text COLLATE "C" NOT NULL,
  PRIMARY KEY (lane_key, id)
) WITH (
  autovacuum_vacuum_scale_factor = 0, autovacuum_vacuum_threshold = 2000, autovacuum_vacuum_cost_delay = 0,
  vacuum_index_cleanup = on, vacuum_truncate = off
);

-- The scheduled jobs, in the order in which they fall due.
CREATE TABLE scheduled (
  id uuid NOT NULL,
  run_at bigint NOT NULL,
  queue text COLLATE "C" NOT NULL,
  lane_key text COLLATE "C" NOT NULL,
  PRIMARY KEY (queue, run_at, id)
) WITH (
  autovacuum_vacuum_scale_factor = 0, autovacuum_vacuum_threshold = 2000, autovacuum_vacuum_cost_delay = 0,
  vacuum_index_cleanup = on, vacuum_truncate = off
);

-- The jobs of each claim that are still processing.
CREATE TABLE claims (
  started_at bigint NOT NULL,
  revision text COLLATE "C" NOT NULL PRIMARY KEY,
  node text COLLATE "C" NOT NULL,
  queues text[] COLLATE "C" NOT NULL,
  ids uuid[] NOT NULL
) WITH (
  autovacuum_vacuum_scale_factor = 0, autovacuum_vacuum_threshold = 2000, autovacuum_vacuum_cost_delay = 0,
  vacuum_index_cleanup = on, vacuum_truncate = off
);
ALTER TABLE claims ALTER ids SET STORAGE EXTERNAL;

-- Jobs that left their claim in a caller's transaction, which must not lock the row that the whole batch shares.
CREATE TABLE departures (
  id uuid NOT NULL,
  revision text COLLATE "C" NOT NULL,
  PRIMARY KEY (revision, id)
) WITH (
  autovacuum_vacuum_scale_factor = 0, autovacuum_vacuum_threshold = 2000, autovacuum_vacuum_cost_delay = 0,
  vacuum_index_cleanup = on, vacuum_truncate = off
);

-- The finished jobs.
CREATE TABLE outcomes (
  id uuid PRIMARY KEY,
  started_at bigint NOT NULL,
  finished_at bigint NOT NULL,
  attempts integer NOT NULL,
  queue text COLLATE "C" NOT NULL,
  state text COLLATE "C" NOT NULL,
  revision text COLLATE "C" NOT NULL,
  node text COLLATE "C" NOT NULL,
  result text COLLATE "C" NOT NULL
) WITH (autovacuum_vacuum_scale_factor = 0.02, autovacuum_vacuum_threshold = 10000);

-- The outcomes in order of time. An index entry for each would cost more than the outcome, so those of one millisecond
-- share rows. Triggers keep this table and the next.
CREATE TABLE timeline (
  finished_at bigint NOT NULL,
  queue text COLLATE "C" NOT NULL,
  state text COLLATE "C" NOT NULL,
  ids uuid[] NOT NULL
) WITH (autovacuum_vacuum_scale_factor = 0.02, autovacuum_vacuum_threshold = 10000);
CREATE INDEX timeline_order ON timeline (queue, state, finished_at);

-- Sums to the number of outcomes, which would be too slow to count. Writers only append, so that none waits.
CREATE TABLE tallies (
  change bigint NOT NULL,
  queue text COLLATE "C" NOT NULL,
  state text COLLATE "C" NOT NULL
) WITH (
  autovacuum_vacuum_scale_factor = 0, autovacuum_vacuum_threshold = 2000, autovacuum_vacuum_cost_delay = 0,
  vacuum_index_cleanup = on, vacuum_truncate = off
);

CREATE TABLE notes (
  id uuid NOT NULL,
  name text COLLATE "C" NOT NULL,
  value text NOT NULL,
  PRIMARY KEY (id, name)
) WITH (autovacuum_vacuum_scale_factor = 0.02, autovacuum_vacuum_threshold = 10000);

CREATE TABLE records (
  due_at bigint NOT NULL,
  kind text COLLATE "C" NOT NULL,
  key text COLLATE "C" NOT NULL,
  revision text COLLATE "C" NOT NULL,
  value text NOT NULL,
  PRIMARY KEY (kind, key)
) WITH (autovacuum_vacuum_scale_factor = 0.02, autovacuum_vacuum_threshold = 10000);
CREATE INDEX records_due ON records (kind, due_at, key) WHERE due_at > 0;

-- Every job is in exactly one of these two views, as it is now.
CREATE VIEW resting_jobs AS
SELECT j.id, j.queue, j.name, j.partition, j.tags,
  place.state,
  CASE WHEN o.id IS NULL THEN j.lane ELSE '' END AS lane,
  coalesce(o.revision, j.revision) AS revision,
  coalesce(o.attempts, j.attempts) AS attempts,
  j.run_at,
  coalesce(o.started_at, j.started_at) AS started_at,
  coalesce(o.finished_at, j.finished_at) AS finished_at,
  coalesce(o.node, j.node) AS node,
  j.input, coalesce(o.result, j.result) AS result, j.error, j.meta
FROM jobs j LEFT JOIN LATERAL (SELECT * FROM outcomes WHERE id = j.id OFFSET 0) o ON true, LATERAL (
  SELECT CASE
    WHEN o.id IS NOT NULL THEN o.state
    WHEN j.state NOT IN ('scheduled', 'enqueued') THEN j.state
    WHEN j.state = 'scheduled' AND EXISTS (
      SELECT FROM scheduled s WHERE (s.queue, s.run_at, s.id) = (j.queue, j.run_at, j.id) OFFSET 0
    ) THEN j.state
    WHEN EXISTS (
      SELECT FROM ready r WHERE r.lane_key = (j.queue || E'\x1f' || j.lane || E'\x1f' || j.partition) AND r.id = j.id OFFSET 0
    ) THEN 'enqueued'
  END AS state OFFSET 0
) place
WHERE place.state IS NOT NULL;

CREATE VIEW running_jobs AS
SELECT held.id, j.queue, j.name, j.partition, j.tags, 'processing' COLLATE "C" AS state, j.lane, c.revision,
  j.attempts + 1 AS attempts, j.run_at, c.started_at, j.finished_at, c.node, j.input, j.result, j.error, j.meta,
  c.queues AS claim_queues
FROM claims c, unnest(c.ids) AS held (id), LATERAL (SELECT * FROM jobs WHERE id = held.id OFFSET 0) j
-- Reading claims through the index skips the dead rows, which far outnumber the live ones.
WHERE c.revision > ''
  AND NOT EXISTS (SELECT FROM departures d WHERE (d.revision, d.id) = (c.revision, held.id) OFFSET 0);

CREATE FUNCTION outcomes_added() RETURNS trigger LANGUAGE plpgsql SET search_path FROM CURRENT AS $$
BEGIN
  WITH moments AS (
    SELECT queue, state, finished_at, array_agg(id) AS ids FROM added WHERE state <> '' GROUP BY 1, 2, 3
  ), listed AS (
    INSERT INTO timeline (queue, state, finished_at, ids)
    SELECT queue, state, finished_at, ids[first : first + 99]
    FROM (SELECT *, generate_series(1, cardinality(ids), 100) AS first FROM moments) cut
  )
  INSERT INTO tallies (change, queue, state) SELECT sum(cardinality(ids)), queue, state FROM moments GROUP BY 2, 3;
  RETURN NULL;
END $$;
CREATE TRIGGER outcomes_added AFTER INSERT ON outcomes REFERENCING NEW TABLE AS added EXECUTE FUNCTION outcomes_added();

CREATE FUNCTION outcomes_removed() RETURNS trigger LANGUAGE plpgsql SET search_path FROM CURRENT SET plan_cache_mode = force_generic_plan
SET enable_seqscan = off SET enable_bitmapscan = off SET enable_sort = off
SET enable_hashjoin = off SET enable_mergejoin = off SET jit = off AS $$
DECLARE
  _gone uuid[] := ARRAY(SELECT id FROM removed);
  -- Locked first, so that of two writers who empty a row between them, the second sees it.
  _rows tid[] := ARRAY(
    SELECT listed.ctid FROM (
      SELECT DISTINCT queue, state, finished_at FROM removed WHERE state <> '' ORDER BY 1, 2, 3
    ) moment, LATERAL (
      SELECT ctid FROM timeline t
      WHERE (t.queue, t.state, t.finished_at) = (moment.queue, moment.state, moment.finished_at)
        AND (((ids[1] IN (SELECT unnest(_gone))) IS TRUE) OR EXISTS (SELECT FROM unnest(ids) id WHERE ((id IN (SELECT unnest(_gone))) IS TRUE) OFFSET 0))
      FOR UPDATE
    ) listed
  );
BEGIN
  DELETE FROM timeline WHERE ctid = ANY (_rows) AND (cardinality(ids) = 1 OR NOT EXISTS (SELECT id FROM unnest(ids) id WHERE NOT ((id IN (SELECT unnest(_gone))) IS TRUE) OFFSET 0));
  UPDATE timeline SET ids = ARRAY(SELECT id FROM unnest(ids) id WHERE NOT ((id IN (SELECT unnest(_gone))) IS TRUE)) WHERE ctid = ANY (_rows);
  INSERT INTO tallies (change, queue, state)
  SELECT -count(*), queue, state FROM removed WHERE state <> '' GROUP BY 2, 3;
  RETURN NULL;
END $$;
CREATE TRIGGER outcomes_removed AFTER DELETE ON outcomes REFERENCING OLD TABLE AS removed
EXECUTE FUNCTION outcomes_removed();

-- Passes over what others have locked, so it never waits.
CREATE FUNCTION purge_jobs(_queue text, _state text, _before bigint, _limit bigint) RETURNS text LANGUAGE plpgsql SET search_path FROM CURRENT SET plan_cache_mode = force_generic_plan
SET enable_seqscan = off SET enable_bitmapscan = off SET enable_sort = off
SET enable_hashjoin = off SET enable_mergejoin = off SET jit = off AS $$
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

CREATE FUNCTION add_jobs(_ids uuid[], _columns text, _inputs text) RETURNS void LANGUAGE plpgsql AS $$
DECLARE
  _packed text[] := string_to_array(_columns, E'\x1e');
  _each_queue text[] := string_to_array(_packed[1], E'\x1f')::text[];
  _queue text := coalesce(_each_queue[1], '');
  _each_name text[] := string_to_array(_packed[2], E'\x1f')::text[];
  _name text := coalesce(_each_name[1], '');
  _each_partition text[] := string_to_array(_packed[3], E'\x1f')::text[];
  _partition text := coalesce(_each_partition[1], '');
  _each_tags text[] := string_to_array(_packed[4], E'\x1f')::text[];
  _tags text := coalesce(_each_tags[1], '');
  _each_state text[] := string_to_array(_packed[5], E'\x1f')::text[];
  _state text := coalesce(_each_state[1], '');
  _each_lane text[] := string_to_array(_packed[6], E'\x1f')::text[];
  _lane text := coalesce(_each_lane[1], '');
  _each_revision text[] := string_to_array(_packed[7], E'\x1f')::text[];
  _revision text := coalesce(_each_revision[1], '');
  _each_attempts integer[] := string_to_array(_packed[8], E'\x1f')::integer[];
  _attempts integer := coalesce(_each_attempts[1]);
  _each_run_at bigint[] := string_to_array(_packed[9], E'\x1f')::bigint[];
  _run_at bigint := coalesce(_each_run_at[1]);
  _each_started_at bigint[] := string_to_array(_packed[10], E'\x1f')::bigint[];
  _started_at bigint := coalesce(_each_started_at[1]);
  _each_finished_at bigint[] := string_to_array(_packed[11], E'\x1f')::bigint[];
  _finished_at bigint := coalesce(_each_finished_at[1]);
  _each_node text[] := string_to_array(_packed[12], E'\x1f')::text[];
  _node text := coalesce(_each_node[1], '');
  _each_result text[] := string_to_array(_packed[13], E'\x1f')::text[];
  _result text := coalesce(_each_result[1], '');
  _each_error text[] := string_to_array(_packed[14], E'\x1f')::text[];
  _error text := coalesce(_each_error[1], '');
  _each_meta text[] := string_to_array(_packed[15], E'\x1f')::text[];
  _meta text := coalesce(_each_meta[1], '');
BEGIN
  -- Jobs that differ only in id and input are the usual batch, and need no work per row.
  IF _state = 'enqueued' AND _inputs <> '' AND strpos(_columns, E'\x1f') = 0 THEN
    INSERT INTO jobs (id, input, queue, name, partition, tags, state, lane, revision, attempts, run_at, started_at, finished_at, node, result, error, meta)
    SELECT unnest(_ids), string_to_table(_inputs, E'\x1f'), _queue, _name, _partition, _tags, _state, _lane, _revision, _attempts, _run_at, _started_at, _finished_at, _node, _result, _error, _meta;
    INSERT INTO ready (id, lane_key) SELECT unnest(_ids), (_queue || E'\x1f' || _lane || E'\x1f' || _partition);
    RETURN;
  END IF;

  WITH added AS (
    INSERT INTO jobs (id, input, queue, name, partition, tags, state, lane, revision, attempts, run_at, started_at, finished_at, node, result, error, meta)
    SELECT id, coalesce(input, ''), coalesce(queue, _queue), coalesce(name, _name), coalesce(partition, _partition), coalesce(tags, _tags), coalesce(state, _state), coalesce(lane, _lane), coalesce(revision, _revision), coalesce(attempts, _attempts), coalesce(run_at, _run_at), coalesce(started_at, _started_at), coalesce(finished_at, _finished_at), coalesce(node, _node), coalesce(result, _result), coalesce(error, _error), coalesce(meta, _meta)
    FROM (SELECT unnest(_ids) AS id, string_to_table(_inputs, E'\x1f') AS input, unnest(_each_queue) AS queue, unnest(_each_name) AS name, unnest(_each_partition) AS partition, unnest(_each_tags) AS tags, unnest(_each_state) AS state, unnest(_each_lane) AS lane, unnest(_each_revision) AS revision, unnest(_each_attempts) AS attempts, unnest(_each_run_at) AS run_at, unnest(_each_started_at) AS started_at, unnest(_each_finished_at) AS finished_at, unnest(_each_node) AS node, unnest(_each_result) AS result, unnest(_each_error) AS error, unnest(_each_meta) AS meta) given
    RETURNING id, queue, lane, partition, state, run_at
  ), later AS (
    INSERT INTO scheduled (id, run_at, queue, lane_key)
    SELECT id, run_at, queue, (queue || E'\x1f' || lane || E'\x1f' || partition) FROM added WHERE state = 'scheduled'
  )
  INSERT INTO ready (id, lane_key)
  SELECT id, (queue || E'\x1f' || lane || E'\x1f' || partition) FROM added WHERE state = 'enqueued';

  IF NOT _each_state <@ '{awaiting,held,scheduled,enqueued,processing}' THEN
    PERFORM add_outcomes(_ids);
  END IF;
END $$;

-- Gives an outcome to those of the jobs whose rows say that they have finished.
CREATE FUNCTION add_outcomes(_ids uuid[]) RETURNS void LANGUAGE plpgsql AS $$
BEGIN
  INSERT INTO outcomes (id, started_at, finished_at, attempts, queue, state, revision, node, result)
  SELECT id, started_at, finished_at, attempts, queue, state, revision, node, result
  FROM jobs WHERE id = ANY (_ids) AND state <> ALL ('{awaiting,held,scheduled,enqueued,processing}');
END $$;

CREATE FUNCTION insert_jobs(
  _joined boolean, _ids uuid[], _columns text, _inputs text, _channel text = NULL, _message text = NULL
) RETURNS text LANGUAGE plpgsql SET search_path FROM CURRENT SET plan_cache_mode = force_generic_plan
SET enable_seqscan = off SET enable_bitmapscan = off SET enable_sort = off
SET enable_hashjoin = off SET enable_mergejoin = off SET jit = off AS $$
BEGIN
  -- An insert is all or none, so one job tells a repeat. A caller's transaction is never repeated into, and if it is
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

-- Here the hint has a transaction of its own: one that notifies holds a server-wide lock until its commit is on disk.
-- A procedure that commits cannot fix its search path, so it is told its schema.
CREATE PROCEDURE insert_and_notify(
  _schema text, _ids uuid[], _columns text, _inputs text, _channel text, _message text
) LANGUAGE plpgsql AS $$
BEGIN
  PERFORM set_config('search_path', _schema || ', pg_temp', true);
  PERFORM insert_jobs(false, _ids, _columns, _inputs);
  COMMIT;
  PERFORM pg_notify(_channel, _message);
END $$;

-- Answers with the fields that readClaimed expects, for each job in id order.
CREATE FUNCTION claim_jobs(_node text, _revision text, _started_at bigint, _takes json) RETURNS SETOF text
LANGUAGE plpgsql SET search_path FROM CURRENT SET plan_cache_mode = force_generic_plan
SET enable_seqscan = off SET enable_bitmapscan = off SET enable_sort = off
SET enable_hashjoin = off SET enable_mergejoin = off SET jit = off AS $$
DECLARE
  _ids uuid[];
  _queues text[] := ARRAY(SELECT DISTINCT take->>'queue' FROM json_array_elements(_takes) take);
BEGIN
  -- The array makes the locking query run exactly once, so that its limits hold.
  WITH taken AS (
    DELETE FROM ready WHERE ctid = ANY (ARRAY(
      SELECT head.ctid
      FROM json_to_recordset(_takes) AS take (queue text, lane text, partition text, "limit" integer), LATERAL (
        SELECT ctid FROM ready
        WHERE lane_key = (take.queue || E'\x1f' || take.lane || E'\x1f' || take.partition)
        ORDER BY id LIMIT take."limit" FOR UPDATE SKIP LOCKED
      ) head
    ))
    RETURNING id
  )
  SELECT array_agg(id ORDER BY id) INTO _ids FROM taken;
  IF _ids IS NULL THEN
    RETURN;
  END IF;

  INSERT INTO claims (started_at, revision, node, queues, ids) VALUES (_started_at, _revision, _node, _queues, _ids);
  RETURN QUERY SELECT (
    SELECT string_agg(concat_ws(E'\x1f',
      id, queue, lane, partition, name, tags, attempts, run_at, finished_at,
      CASE WHEN false OR octet_length(input) <= 16384 THEN input ELSE E'\x15' END, CASE WHEN false OR octet_length(result) <= 16384 THEN result ELSE E'\x15' END, error, meta
    ), E'\x1f')
    FROM (SELECT * FROM jobs WHERE id = ANY (_ids[first : first + 99]) ORDER BY id) claimed
  ) FROM generate_series(1, cardinality(_ids), 100) first;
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

  -- Quick jobs leave in the order in which they were claimed.
  IF _held[: cardinality(_ids)] = _ids AND _departed IS NULL THEN
    _leaving := _ids;
    _staying := nullif(_held[cardinality(_ids) + 1 :], '{}');
  ELSE
    SELECT array_agg(id) FILTER (WHERE leaves), array_agg(id) FILTER (WHERE NOT leaves) INTO _leaving, _staying
    FROM (SELECT id, ((id IN (SELECT unnest(_ids))) IS TRUE) AS leaves FROM (SELECT unnest(_held) AS id) held OFFSET 0) sorted
    WHERE _departed IS NULL OR NOT ((id IN (SELECT unnest(_departed))) IS TRUE);
  END IF;

  IF _staying IS NULL THEN
    DELETE FROM claims WHERE revision = _revision;
  ELSE
    UPDATE claims SET ids = _staying WHERE revision = _revision;
  END IF;
  RETURN _leaving;
END $$;

-- Those of the jobs that a settle neither moved now, nor in an earlier call whose reply was lost.
CREATE FUNCTION refused(_ids uuid[], _moved uuid[], _revision text) RETURNS text LANGUAGE plpgsql AS $$
BEGIN
  IF cardinality(_moved) = cardinality(_ids) THEN
    RETURN '';
  END IF;
  RETURN array_to_string(ARRAY(
    SELECT given.id FROM unnest(_ids) AS given (id)
    WHERE NOT ((given.id IN (SELECT unnest(_moved))) IS TRUE)
      AND NOT EXISTS (SELECT FROM LATERAL (SELECT * FROM resting_jobs WHERE id = given.id OFFSET 0) job WHERE job.revision = _revision OFFSET 0)
  ), E'\x1f');
END $$;

-- Finishes processing jobs without reading their rows, and returns those that were still held. They come grouped by
-- claim, with the size of each group.
CREATE FUNCTION finish_held(_revision text, _claims text, _sizes text, _ids uuid[], _columns text) RETURNS uuid[]
LANGUAGE plpgsql AS $$
DECLARE
  _packed text[] := string_to_array(_columns, E'\x1e');
  _each_queue text[] := string_to_array(_packed[1], E'\x1f')::text[];
  _queue text := coalesce(_each_queue[1], '');
  _each_state text[] := string_to_array(_packed[2], E'\x1f')::text[];
  _state text := coalesce(_each_state[1], '');
  _each_attempts integer[] := string_to_array(_packed[3], E'\x1f')::integer[];
  _attempts integer := coalesce(_each_attempts[1]);
  _each_started_at bigint[] := string_to_array(_packed[4], E'\x1f')::bigint[];
  _started_at bigint := coalesce(_each_started_at[1]);
  _each_finished_at bigint[] := string_to_array(_packed[5], E'\x1f')::bigint[];
  _finished_at bigint := coalesce(_each_finished_at[1]);
  _each_node text[] := string_to_array(_packed[6], E'\x1f')::text[];
  _node text := coalesce(_each_node[1], '');
  _each_result text[] := string_to_array(_packed[7], E'\x1f')::text[];
  _result text := coalesce(_each_result[1], '');
  _claim text;
  _size integer;
  _done integer := 0;
  _moved uuid[] := '{}';
BEGIN
  FOR _claim, _size IN SELECT unnest(string_to_array(_claims, E'\x1f')), unnest(string_to_array(_sizes, E'\x1f')::integer[]) LOOP
    _moved := _moved || leave_claim(_claim, _ids[_done + 1 : _done + _size]);
    _done := _done + _size;
  END LOOP;

  INSERT INTO outcomes (id, revision, queue, state, attempts, started_at, finished_at, node, result)
  SELECT id, _revision, coalesce(queue, _queue), coalesce(state, _state), coalesce(attempts, _attempts), coalesce(started_at, _started_at), coalesce(finished_at, _finished_at), coalesce(node, _node), coalesce(result, _result)
  FROM (SELECT unnest(_ids) AS id, unnest(_each_queue) AS queue, unnest(_each_state) AS state, unnest(_each_attempts) AS attempts, unnest(_each_started_at) AS started_at, unnest(_each_finished_at) AS finished_at, unnest(_each_node) AS node, unnest(_each_result) AS result) given
  WHERE cardinality(_moved) = _done OR ((id IN (SELECT unnest(_moved))) IS TRUE);
  RETURN _moved;
END $$;

CREATE FUNCTION finish_jobs(_revision text, _claims text, _sizes text, _ids uuid[], _columns text) RETURNS text
LANGUAGE plpgsql SET search_path FROM CURRENT SET plan_cache_mode = force_generic_plan
SET enable_seqscan = off SET enable_bitmapscan = off SET enable_sort = off
SET enable_hashjoin = off SET enable_mergejoin = off SET jit = off AS $$
BEGIN
  RETURN refused(_ids, finish_held(_revision, _claims, _sizes, _ids, _columns), _revision);
END $$;

-- Returns whether every guard held. If not, the caller rolls back. Two calls cannot deadlock by themselves: each locks in
-- key order, inserts in key order and only then changes rows, and an insert never waits for a row that is merely locked.
CREATE FUNCTION change_records(_columns text, _revision text) RETURNS boolean LANGUAGE plpgsql AS $$
DECLARE
  _packed text[] := string_to_array(_columns, E'\x1e');
  _each_kind text[] := string_to_array(_packed[1], E'\x1f')::text[];
  _kind text := coalesce(_each_kind[1], '');
  _each_key text[] := string_to_array(_packed[2], E'\x1f')::text[];
  _key text := coalesce(_each_key[1], '');
  _each_expected text[] := string_to_array(_packed[3], E'\x1f')::text[];
  _expected text := coalesce(_each_expected[1], '');
  _each_remove boolean[] := string_to_array(_packed[4], E'\x1f')::boolean[];
  _remove boolean := coalesce(_each_remove[1]);
  _each_value text[] := string_to_array(_packed[5], E'\x1f')::text[];
  _value text := coalesce(_each_value[1], '');
  _each_due_at bigint[] := string_to_array(_packed[6], E'\x1f')::bigint[];
  _due_at bigint := coalesce(_each_due_at[1]);
  _rows tid[];
BEGIN
  IF _each_expected <> '{}' THEN
    _rows := ARRAY(
      SELECT CASE WHEN expected <> '' THEN coalesce((
        SELECT ctid FROM records WHERE (kind, key, revision) = (c.kind, c.key, c.expected) FOR UPDATE
      ), '(0,0)'::tid) END FROM (
    SELECT row, coalesce(kind, _kind), coalesce(key, _key), coalesce(expected, _expected), coalesce(remove, _remove), coalesce(value, _value), coalesce(due_at, _due_at) FROM (SELECT unnest(_rows) AS row, unnest(_each_kind) AS kind, unnest(_each_key) AS key, unnest(_each_expected) AS expected, unnest(_each_remove) AS remove, unnest(_each_value) AS value, unnest(_each_due_at) AS due_at) given OFFSET 0
  ) AS c (row, kind, key, expected, remove, value, due_at)
    );
    IF '(0,0)'::tid = ANY (_rows) THEN
      RETURN false;
    END IF;
  END IF;
  IF _expected = '' OR '' = ANY (_each_expected) THEN
    INSERT INTO records (due_at, kind, key, revision, value)
    SELECT due_at, kind, key, _revision, value FROM (
    SELECT row, coalesce(kind, _kind), coalesce(key, _key), coalesce(expected, _expected), coalesce(remove, _remove), coalesce(value, _value), coalesce(due_at, _due_at) FROM (SELECT unnest(_rows) AS row, unnest(_each_kind) AS kind, unnest(_each_key) AS key, unnest(_each_expected) AS expected, unnest(_each_remove) AS remove, unnest(_each_value) AS value, unnest(_each_due_at) AS due_at) given OFFSET 0
  ) AS c (row, kind, key, expected, remove, value, due_at) WHERE expected = '';
  END IF;
  IF _rows IS NOT NULL THEN
    WITH removed AS (DELETE FROM records WHERE ctid = ANY (ARRAY(SELECT row FROM (
    SELECT row, coalesce(kind, _kind), coalesce(key, _key), coalesce(expected, _expected), coalesce(remove, _remove), coalesce(value, _value), coalesce(due_at, _due_at) FROM (SELECT unnest(_rows) AS row, unnest(_each_kind) AS kind, unnest(_each_key) AS key, unnest(_each_expected) AS expected, unnest(_each_remove) AS remove, unnest(_each_value) AS value, unnest(_each_due_at) AS due_at) given OFFSET 0
  ) AS c (row, kind, key, expected, remove, value, due_at) WHERE remove)))
    UPDATE records r SET due_at = c.due_at, revision = _revision, value = c.value
    FROM (
    SELECT row, coalesce(kind, _kind), coalesce(key, _key), coalesce(expected, _expected), coalesce(remove, _remove), coalesce(value, _value), coalesce(due_at, _due_at) FROM (SELECT unnest(_rows) AS row, unnest(_each_kind) AS kind, unnest(_each_key) AS key, unnest(_each_expected) AS expected, unnest(_each_remove) AS remove, unnest(_each_value) AS value, unnest(_each_due_at) AS due_at) given OFFSET 0
  ) AS c (row, kind, key, expected, remove, value, due_at) WHERE r.ctid = c.row AND expected <> '' AND NOT remove;
  END IF;
  RETURN true;
END $$;

-- Whether any of the records was last written by this revision.
CREATE FUNCTION has_revision(_columns text, _revision text) RETURNS boolean LANGUAGE plpgsql AS $$
DECLARE
  _packed text[] := string_to_array(_columns, E'\x1e');
  _each_kind text[] := string_to_array(_packed[1], E'\x1f')::text[];
  _kind text := coalesce(_each_kind[1], '');
  _each_key text[] := string_to_array(_packed[2], E'\x1f')::text[];
  _key text := coalesce(_each_key[1], '');
  _each_expected text[] := string_to_array(_packed[3], E'\x1f')::text[];
  _expected text := coalesce(_each_expected[1], '');
  _each_remove boolean[] := string_to_array(_packed[4], E'\x1f')::boolean[];
  _remove boolean := coalesce(_each_remove[1]);
  _each_value text[] := string_to_array(_packed[5], E'\x1f')::text[];
  _value text := coalesce(_each_value[1], '');
  _each_due_at bigint[] := string_to_array(_packed[6], E'\x1f')::bigint[];
  _due_at bigint := coalesce(_each_due_at[1]);
  _rows tid[];
BEGIN
  RETURN EXISTS (
    SELECT FROM (
    SELECT row, coalesce(kind, _kind), coalesce(key, _key), coalesce(expected, _expected), coalesce(remove, _remove), coalesce(value, _value), coalesce(due_at, _due_at) FROM (SELECT unnest(_rows) AS row, unnest(_each_kind) AS kind, unnest(_each_key) AS key, unnest(_each_expected) AS expected, unnest(_each_remove) AS remove, unnest(_each_value) AS value, unnest(_each_due_at) AS due_at) given OFFSET 0
  ) AS c (row, kind, key, expected, remove, value, due_at) WHERE (SELECT revision FROM records WHERE (kind, key) = (c.kind, c.key)) = _revision
  );
END $$;

CREATE TYPE job_move AS (id uuid, queue text, partition text, from_state text, from_lane text, from_run_at bigint, from_revision text, remove boolean, state text, lane text, attempts integer, run_at bigint, started_at bigint, finished_at bigint, node text, input text, result text, error text, meta text);

-- Returns the jobs whose guards hold, after taking those that move out of their claims.
-- _joined says that the transaction is a caller's, and so may stay open for long.
CREATE FUNCTION guard_jobs(_moves job_move[], _joined boolean) RETURNS uuid[] LANGUAGE plpgsql AS $$
DECLARE
  _passed uuid[];
  _claim record;
  _held uuid[];
BEGIN
  -- The row in jobs keeps out other moves and purges, that in scheduled promotions, and that in ready claims.
  PERFORM FROM jobs WHERE id = ANY (ARRAY(SELECT id FROM unnest(_moves))) ORDER BY id FOR UPDATE;
  PERFORM (SELECT true FROM scheduled WHERE (queue, run_at, id) = (m.queue, m.from_run_at, m.id) FOR UPDATE) FROM unnest(_moves) m WHERE m.from_state = 'scheduled';
  PERFORM (SELECT true FROM ready WHERE lane_key = (m.queue || E'\x1f' || m.from_lane || E'\x1f' || m.partition) AND id = m.id FOR UPDATE) FROM unnest(_moves) m WHERE m.from_state = 'enqueued';
  _passed := ARRAY(
    SELECT m.id FROM unnest(_moves) m, LATERAL (SELECT * FROM resting_jobs WHERE id = m.id OFFSET 0) job
    WHERE m.from_state <> 'processing' AND (job.state, job.revision) = (m.from_state, m.from_revision)
  );

  FOR _claim IN
    SELECT from_revision AS revision, array_agg(id) AS ids,
      array_agg(id) FILTER (WHERE state <> '' OR remove) AS leaving
    FROM unnest(_moves) WHERE from_state = 'processing' GROUP BY 1 ORDER BY from_revision COLLATE "C"
  LOOP
    -- The row in claims keeps out finish_jobs. A caller's transaction relies on the key of outcomes instead.
    IF NOT _joined THEN
      PERFORM FROM claims WHERE revision = _claim.revision FOR UPDATE;
    END IF;
    _held := ARRAY(
      SELECT held.id FROM claims c, unnest(c.ids) AS held (id)
      WHERE c.revision = _claim.revision AND ((held.id IN (SELECT unnest(_claim.ids))) IS TRUE)
        AND NOT EXISTS (SELECT FROM departures d WHERE (d.revision, d.id) = (c.revision, held.id) OFFSET 0)
    );
    _passed := _passed || _held;

    IF _joined THEN
      -- An old snapshot does not show an outcome that has been stored since, but the key refuses a second one.
      INSERT INTO outcomes SELECT id, 0, 0, 0, '', '', '', '', '' FROM unnest(_held) id;
      DELETE FROM outcomes WHERE id = ANY (_held);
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
  _packed text[] := string_to_array(_columns, E'\x1e');
  _each_queue text[] := string_to_array(_packed[1], E'\x1f')::text[];
  _queue text := coalesce(_each_queue[1], '');
  _each_partition text[] := string_to_array(_packed[2], E'\x1f')::text[];
  _partition text := coalesce(_each_partition[1], '');
  _each_from_state text[] := string_to_array(_packed[3], E'\x1f')::text[];
  _from_state text := coalesce(_each_from_state[1], '');
  _each_from_lane text[] := string_to_array(_packed[4], E'\x1f')::text[];
  _from_lane text := coalesce(_each_from_lane[1], '');
  _each_from_run_at bigint[] := string_to_array(_packed[5], E'\x1f')::bigint[];
  _from_run_at bigint := coalesce(_each_from_run_at[1]);
  _each_from_revision text[] := string_to_array(_packed[6], E'\x1f')::text[];
  _from_revision text := coalesce(_each_from_revision[1], '');
  _each_remove boolean[] := string_to_array(_packed[7], E'\x1f')::boolean[];
  _remove boolean := coalesce(_each_remove[1]);
  _each_state text[] := string_to_array(_packed[8], E'\x1f')::text[];
  _state text := coalesce(_each_state[1], '');
  _each_lane text[] := string_to_array(_packed[9], E'\x1f')::text[];
  _lane text := coalesce(_each_lane[1], '');
  _each_attempts integer[] := string_to_array(_packed[10], E'\x1f')::integer[];
  _attempts integer := coalesce(_each_attempts[1]);
  _each_run_at bigint[] := string_to_array(_packed[11], E'\x1f')::bigint[];
  _run_at bigint := coalesce(_each_run_at[1]);
  _each_started_at bigint[] := string_to_array(_packed[12], E'\x1f')::bigint[];
  _started_at bigint := coalesce(_each_started_at[1]);
  _each_finished_at bigint[] := string_to_array(_packed[13], E'\x1f')::bigint[];
  _finished_at bigint := coalesce(_each_finished_at[1]);
  _each_node text[] := string_to_array(_packed[14], E'\x1f')::text[];
  _node text := coalesce(_each_node[1], '');
  _each_input text[] := string_to_array(_packed[15], E'\x1f')::text[];
  _input text := coalesce(_each_input[1], '');
  _each_result text[] := string_to_array(_packed[16], E'\x1f')::text[];
  _result text := coalesce(_each_result[1], '');
  _each_error text[] := string_to_array(_packed[17], E'\x1f')::text[];
  _error text := coalesce(_each_error[1], '');
  _each_meta text[] := string_to_array(_packed[18], E'\x1f')::text[];
  _meta text := coalesce(_each_meta[1], '');
  _moves job_move[] := ARRAY(
    SELECT (id, coalesce(queue, _queue), coalesce(partition, _partition), coalesce(from_state, _from_state), coalesce(from_lane, _from_lane), coalesce(from_run_at, _from_run_at), coalesce(from_revision, _from_revision), coalesce(remove, _remove), coalesce(state, _state), coalesce(lane, _lane), coalesce(attempts, _attempts), coalesce(run_at, _run_at), coalesce(started_at, _started_at), coalesce(finished_at, _finished_at), coalesce(node, _node), coalesce(input, _input), coalesce(result, _result), coalesce(error, _error), coalesce(meta, _meta))::job_move FROM (SELECT unnest(_given) AS id, unnest(_each_queue) AS queue, unnest(_each_partition) AS partition, unnest(_each_from_state) AS from_state, unnest(_each_from_lane) AS from_lane, unnest(_each_from_run_at) AS from_run_at, unnest(_each_from_revision) AS from_revision, unnest(_each_remove) AS remove, unnest(_each_state) AS state, unnest(_each_lane) AS lane, unnest(_each_attempts) AS attempts, unnest(_each_run_at) AS run_at, unnest(_each_started_at) AS started_at, unnest(_each_finished_at) AS finished_at, unnest(_each_node) AS node, unnest(_each_input) AS input, unnest(_each_result) AS result, unnest(_each_error) AS error, unnest(_each_meta) AS meta) given
  );
  _passed uuid[] := guard_jobs(_moves, _joined);
  _ids uuid[];
  _removed uuid[];
  _reopened uuid[];
  _ended uuid[];
BEGIN
  SELECT array_agg(m), array_agg(id), array_agg(id) FILTER (WHERE remove),
    array_agg(id) FILTER (WHERE from_state <> ALL ('{awaiting,held,scheduled,enqueued,processing}')),
    array_agg(id) FILTER (WHERE state <> ALL ('{awaiting,held,scheduled,enqueued,processing}') AND NOT remove)
  INTO _moves, _ids, _removed, _reopened, _ended
  FROM unnest(_moves) m WHERE (state <> '' OR remove) AND ((m.id IN (SELECT unnest(_passed))) IS TRUE);
  IF _ids IS NULL THEN
    RETURN _passed;
  END IF;

  DELETE FROM ready WHERE ctid = ANY (ARRAY(
    SELECT (SELECT ctid FROM ready WHERE lane_key = (m.queue || E'\x1f' || m.from_lane || E'\x1f' || m.partition) AND id = m.id)
    FROM unnest(_moves) m WHERE m.from_state = 'enqueued'
  ));
  DELETE FROM scheduled WHERE ctid = ANY (ARRAY(
    SELECT (SELECT ctid FROM scheduled WHERE (queue, run_at, id) = (m.queue, m.from_run_at, m.id))
    FROM unnest(_moves) m WHERE m.from_state = 'scheduled'
  ));
  WITH moved AS (
    UPDATE jobs j SET
      state = m.state, lane = m.lane, revision = _revision, attempts = m.attempts, run_at = m.run_at,
      started_at = m.started_at, finished_at = m.finished_at, node = m.node, error = m.error, meta = m.meta,
      input = coalesce(nullif(m.input, E'\x15'), j.input),
      result = coalesce(
        nullif(m.result, E'\x15'), (SELECT result FROM outcomes WHERE id = j.id AND _reopened IS NOT NULL), j.result
      )
    FROM unnest(_moves) m WHERE j.id = ANY (ARRAY[m.id]) AND NOT m.remove
    RETURNING j.id, j.queue, j.lane, j.partition, j.state, j.run_at
  ), later AS (
    INSERT INTO scheduled (id, run_at, queue, lane_key)
    SELECT id, run_at, queue, (queue || E'\x1f' || lane || E'\x1f' || partition) FROM moved WHERE state = 'scheduled'
  )
  INSERT INTO ready (id, lane_key)
  SELECT id, (queue || E'\x1f' || lane || E'\x1f' || partition) FROM moved WHERE state = 'enqueued';
  IF _reopened IS NOT NULL THEN
    DELETE FROM outcomes WHERE id = ANY (_reopened);
  END IF;
  IF _removed IS NOT NULL THEN
    DELETE FROM jobs WHERE id = ANY (_removed);
    DELETE FROM notes WHERE id = ANY (_removed);
  END IF;
  IF _ended IS NOT NULL THEN
    PERFORM add_outcomes(_ended);
  END IF;
  RETURN _passed;
END $$;

CREATE FUNCTION write_notes(_columns text, _ids uuid[]) RETURNS void LANGUAGE plpgsql AS $$
DECLARE
  _packed text[] := string_to_array(_columns, E'\x1e');
  _each_id uuid[] := string_to_array(_packed[1], E'\x1f')::uuid[];
  _id uuid := coalesce(_each_id[1]);
  _each_name text[] := string_to_array(_packed[2], E'\x1f')::text[];
  _name text := coalesce(_each_name[1], '');
  _each_value text[] := string_to_array(_packed[3], E'\x1f')::text[];
  _value text := coalesce(_each_value[1], '');
BEGIN
  INSERT INTO notes (id, name, value)
  SELECT * FROM (SELECT coalesce(id, _id), coalesce(name, _name), coalesce(value, _value) FROM (SELECT unnest(_each_id) AS id, unnest(_each_name) AS name, unnest(_each_value) AS value) given) note (id)
  WHERE ((id IN (SELECT unnest(_ids))) IS TRUE)
  ON CONFLICT (id, name) DO UPDATE SET value = excluded.value;
END $$;

CREATE FUNCTION settle_jobs(_revision text, _ids uuid[], _moves text, _notes text) RETURNS text LANGUAGE plpgsql SET search_path FROM CURRENT SET plan_cache_mode = force_generic_plan
SET enable_seqscan = off SET enable_bitmapscan = off SET enable_sort = off
SET enable_hashjoin = off SET enable_mergejoin = off SET jit = off AS $$
DECLARE
  _moved uuid[] := move_jobs(_ids, _moves, _revision, false);
BEGIN
  PERFORM write_notes(_notes, _moved);
  RETURN refused(_ids, _moved, _revision);
END $$;

CREATE FUNCTION commit_write(
  _revision text, _joined boolean, _ids uuid[], _columns text, _inputs text, _moving uuid[], _moves text, _notes text,
  _records text
) RETURNS text LANGUAGE plpgsql SET search_path FROM CURRENT SET plan_cache_mode = force_generic_plan
SET enable_seqscan = off SET enable_bitmapscan = off SET enable_sort = off
SET enable_hashjoin = off SET enable_mergejoin = off SET jit = off AS $$
BEGIN
  IF NOT _joined THEN
    PERFORM pg_advisory_xact_lock(hashtextextended(_revision, 0));
    PERFORM set_config('lock_timeout', '250ms', true);
  END IF;
  BEGIN
    IF NOT (_moving = '{}' OR cardinality(move_jobs(_moving, _moves, _revision, _joined)) = cardinality(_moving)) OR NOT (_records = '' OR change_records(_records, _revision)) THEN
      RAISE 'a guard failed';
    END IF;
    IF cardinality(_ids) > 0 THEN
      PERFORM add_jobs(_ids, _columns, _inputs);
    END IF;
    IF _notes <> '' THEN
      PERFORM write_notes(_notes, _ids || _moving);
    END IF;
    RETURN 'true';
  EXCEPTION
    WHEN raise_exception OR unique_violation OR lock_not_available OR serialization_failure OR deadlock_detected THEN
      RETURN (EXISTS (SELECT FROM jobs WHERE id = ANY (_ids))
        OR EXISTS (SELECT FROM unnest(_moving) AS m (id), LATERAL (SELECT * FROM resting_jobs WHERE id = m.id OFFSET 0) job WHERE job.revision = _revision) OR has_revision(_records, _revision))::text;
  END;
END $$;

-- The same for a write whose moves are all plain finishes, as when parents or ordered jobs succeed.
CREATE FUNCTION commit_finishes(_revision text, _claims text, _sizes text, _ids uuid[], _columns text, _records text)
RETURNS text LANGUAGE plpgsql SET search_path FROM CURRENT SET plan_cache_mode = force_generic_plan
SET enable_seqscan = off SET enable_bitmapscan = off SET enable_sort = off
SET enable_hashjoin = off SET enable_mergejoin = off SET jit = off AS $$
BEGIN
  PERFORM pg_advisory_xact_lock(hashtextextended(_revision, 0));
    PERFORM set_config('lock_timeout', '250ms', true);
  BEGIN
    IF NOT (cardinality(finish_held(_revision, _claims, _sizes, _ids, _columns)) = cardinality(_ids)) OR NOT (_records = '' OR change_records(_records, _revision)) THEN
      RAISE 'a guard failed';
    END IF;
    RETURN 'true';
  EXCEPTION
    WHEN raise_exception OR unique_violation OR lock_not_available OR serialization_failure OR deadlock_detected THEN
      RETURN (EXISTS (SELECT FROM outcomes WHERE id = ANY (_ids) AND revision = _revision) OR has_revision(_records, _revision))::text;
  END;
END $$;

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
CREATE FUNCTION promote_jobs(_queues text, _now bigint, _limit bigint) RETURNS SETOF text LANGUAGE plpgsql SET search_path FROM CURRENT SET plan_cache_mode = force_generic_plan
SET enable_seqscan = off SET enable_bitmapscan = off SET enable_sort = off
SET enable_hashjoin = off SET enable_mergejoin = off SET jit = off AS $$
BEGIN
  RETURN QUERY
  WITH promoted AS (
    DELETE FROM scheduled WHERE ctid = ANY (ARRAY(
      SELECT due.ctid FROM unnest(string_to_array(_queues, E'\x1f')) AS served (queue), LATERAL (
        SELECT ctid FROM scheduled WHERE queue = served.queue AND run_at <= _now
        ORDER BY run_at, id LIMIT _limit FOR UPDATE SKIP LOCKED
      ) due LIMIT _limit
    ))
    RETURNING id, lane_key
  ), added AS (
    INSERT INTO ready (id, lane_key) SELECT id, lane_key FROM promoted
  )
  SELECT DISTINCT concat_ws(E'\x1f', split_part(lane_key, E'\x1f', 1), split_part(lane_key, E'\x1f', 2))
  FROM (SELECT DISTINCT lane_key FROM promoted) keys;

  RETURN NEXT (
    SELECT concat(min((
      SELECT run_at FROM scheduled WHERE queue = served.queue ORDER BY run_at LIMIT 1
    ))) FROM unnest(string_to_array(_queues, E'\x1f')) AS served (queue)
  );
  PERFORM tidy();
END $$;

-- Answers with three lines: whether there are jobs, the kinds that are due, and the revisions.
CREATE FUNCTION glance(_queues text, _kinds text, _due_by bigint, _listed text) RETURNS SETOF text LANGUAGE plpgsql SET search_path FROM CURRENT SET plan_cache_mode = force_generic_plan
SET enable_seqscan = off SET enable_bitmapscan = off SET enable_sort = off
SET enable_hashjoin = off SET enable_mergejoin = off SET jit = off AS $$
BEGIN
  -- ORDER BY keeps each read on its index.
  RETURN NEXT EXISTS (
    SELECT FROM unnest(string_to_array(_queues, E'\x1f')) AS served (queue)
    WHERE (
      SELECT true FROM ready WHERE lane_key > served.queue AND lane_key < ((served.queue) || ' ')
      ORDER BY lane_key LIMIT 1
    ) OR (SELECT run_at FROM scheduled WHERE queue = served.queue ORDER BY run_at LIMIT 1) <= _due_by
  )::text;
  RETURN NEXT array_to_string(ARRAY(
    SELECT asked.kind FROM unnest(string_to_array(_kinds, E'\x1f')) AS asked (kind)
    WHERE (SELECT due_at FROM records WHERE kind = asked.kind AND due_at > 0 ORDER BY due_at LIMIT 1) <= _due_by
  ), E'\x1f');
  RETURN NEXT array_to_string(ARRAY(SELECT revision FROM records WHERE kind = _listed), E'\x1f');
  PERFORM tidy();
END $$;

CREATE FUNCTION get_jobs(_ids uuid[], _bodies boolean, _notes boolean) RETURNS SETOF text STABLE LANGUAGE plpgsql SET search_path FROM CURRENT SET plan_cache_mode = force_generic_plan
SET enable_seqscan = off SET enable_bitmapscan = off SET enable_sort = off
SET enable_hashjoin = off SET enable_mergejoin = off SET jit = off AS $$
DECLARE
  _found integer;
BEGIN
  RETURN QUERY SELECT concat_ws(E'\x1f', concat_ws(E'\x1f',
  job.id, job.queue, job.name, job.partition, job.tags, job.state, job.lane, job.revision, job.attempts,
  job.run_at, job.started_at, job.finished_at, job.node,
  CASE WHEN _bodies OR octet_length(job.input) <= 16384 THEN job.input ELSE E'\x15' END, CASE WHEN _bodies OR octet_length(job.result) <= 16384 THEN job.result ELSE E'\x15' END, job.error, job.meta), CASE WHEN _notes THEN (
  SELECT string_agg(name || E'\x1f' || value, E'\x1f') FROM notes WHERE id = job.id
) END) FROM resting_jobs job WHERE id = ANY (_ids);
  GET DIAGNOSTICS _found = ROW_COUNT;
  -- No index leads from a job to its claim, so the claims are read only if some job is left to find in them.
  IF _found < cardinality(_ids) AND _found < (SELECT count(*) FROM jobs WHERE id = ANY (_ids)) THEN
    RETURN QUERY SELECT concat_ws(E'\x1f', concat_ws(E'\x1f',
  job.id, job.queue, job.name, job.partition, job.tags, job.state, job.lane, job.revision, job.attempts,
  job.run_at, job.started_at, job.finished_at, job.node,
  CASE WHEN _bodies OR octet_length(job.input) <= 16384 THEN job.input ELSE E'\x15' END, CASE WHEN _bodies OR octet_length(job.result) <= 16384 THEN job.result ELSE E'\x15' END, job.error, job.meta), CASE WHEN _notes THEN (
  SELECT string_agg(name || E'\x1f' || value, E'\x1f') FROM notes WHERE id = job.id
) END) FROM running_jobs job WHERE ((id IN (SELECT unnest(_ids))) IS TRUE);
  END IF;
END $$;

CREATE FUNCTION count_jobs() RETURNS SETOF text STABLE LANGUAGE plpgsql SET search_path FROM CURRENT SET plan_cache_mode = force_generic_plan
SET enable_seqscan = off SET enable_bitmapscan = off SET enable_sort = off
SET enable_hashjoin = off SET enable_mergejoin = off SET jit = off AS $$
BEGIN
  RETURN QUERY SELECT concat_ws(E'\x1f', queue, state, total) FROM (
    SELECT split_part(lane_key, E'\x1f', 1) AS queue, 'enqueued' AS state, sum(size) AS total
    FROM (SELECT lane_key, count(*) AS size FROM ready GROUP BY lane_key) lanes GROUP BY 1
    UNION ALL SELECT queue, 'scheduled', count(*) FROM scheduled GROUP BY queue
    UNION ALL SELECT queue, state, count(*) FROM jobs WHERE state IN ('awaiting', 'held') GROUP BY queue, state
    UNION ALL SELECT queue, 'processing', count(*) FROM running_jobs GROUP BY queue
    UNION ALL SELECT queue, state, sum(change) FROM tallies GROUP BY queue, state
  ) counted WHERE total > 0;
END $$;

-- This and the next step from one value to the next through the index, without reading the jobs in between.
CREATE FUNCTION list_lanes(_queues text, _sizes boolean) RETURNS SETOF text STABLE LANGUAGE plpgsql SET search_path FROM CURRENT SET plan_cache_mode = force_generic_plan
SET enable_seqscan = off SET enable_bitmapscan = off SET enable_sort = off
SET enable_hashjoin = off SET enable_mergejoin = off SET jit = off AS $$
DECLARE
  _queue text;
  _lane text;
  _past text;
  _size bigint;
BEGIN
  FOREACH _queue IN ARRAY string_to_array(_queues, E'\x1f') LOOP
    _past := _queue;
    LOOP
      SELECT split_part(lane_key, E'\x1f', 2) INTO _lane FROM ready
      WHERE lane_key >= _past AND lane_key < ((_queue) || ' ') ORDER BY lane_key LIMIT 1;
      EXIT WHEN NOT FOUND;
      _past := ((_queue || E'\x1f' || _lane) || ' ');
      IF _sizes THEN
        SELECT count(*) INTO _size FROM ready WHERE lane_key > (_queue || E'\x1f' || _lane) AND lane_key < _past;
      END IF;
      RETURN NEXT concat_ws(E'\x1f', _queue, _lane, _size);
    END LOOP;
  END LOOP;
END $$;

CREATE FUNCTION list_partitions(_queue text, _lane text, _after text, _limit bigint) RETURNS SETOF text STABLE
LANGUAGE plpgsql SET search_path FROM CURRENT SET plan_cache_mode = force_generic_plan
SET enable_seqscan = off SET enable_bitmapscan = off SET enable_sort = off
SET enable_hashjoin = off SET enable_mergejoin = off SET jit = off AS $$
BEGIN
  -- A step costs as much as reading many entries, so it reads more of them while partitions prove small.
  RETURN QUERY WITH RECURSIVE step (keys, is_start) AS (
    SELECT ARRAY[(_queue || E'\x1f' || _lane || E'\x1f' || _after)] COLLATE "C", true
    UNION ALL SELECT ARRAY(
      SELECT DISTINCT lane_key FROM (
        SELECT lane_key FROM ready
        WHERE lane_key > keys[cardinality(keys)] AND lane_key < ((_queue || E'\x1f' || _lane) || ' ')
        ORDER BY lane_key LIMIT 16 * least(cardinality(keys), _limit)
      ) entries ORDER BY lane_key
    ), false FROM step WHERE keys <> '{}'
  )
  SELECT split_part(unnest(keys), E'\x1f', 3) FROM step WHERE NOT is_start LIMIT _limit;
END $$;

CREATE FUNCTION records_by_key(_kind text, _keys json) RETURNS SETOF text STABLE LANGUAGE plpgsql SET search_path FROM CURRENT SET plan_cache_mode = force_generic_plan
SET enable_seqscan = off SET enable_bitmapscan = off SET enable_sort = off
SET enable_hashjoin = off SET enable_mergejoin = off SET jit = off AS $$
BEGIN
  RETURN QUERY SELECT line FROM json_array_elements_text(_keys) AS wanted, LATERAL (
    SELECT concat_ws(E'\x1f', key, value, revision, due_at) AS line FROM records WHERE kind = _kind AND key = wanted OFFSET 0
  ) matching;
END $$;

CREATE FUNCTION records_by_prefix(_kind text, _prefixes json, _after text, _limit bigint, _reverse boolean)
RETURNS SETOF text STABLE LANGUAGE plpgsql SET search_path FROM CURRENT SET plan_cache_mode = force_generic_plan
SET enable_seqscan = off SET enable_bitmapscan = off SET enable_sort = off
SET enable_hashjoin = off SET enable_mergejoin = off SET jit = off AS $$
BEGIN
  IF _reverse THEN
    RETURN QUERY 
    SELECT line FROM json_array_elements_text(_prefixes) AS prefix, LATERAL (
      SELECT concat_ws(E'\x1f', key, value, revision, due_at) AS line FROM records
      WHERE kind = _kind AND key >= prefix AND key < prefix || '~' AND key > _after
      ORDER BY key DESC LIMIT _limit
    ) matching;
  ELSE
    RETURN QUERY 
    SELECT line FROM json_array_elements_text(_prefixes) AS prefix, LATERAL (
      SELECT concat_ws(E'\x1f', key, value, revision, due_at) AS line FROM records
      WHERE kind = _kind AND key >= prefix AND key < prefix || '~' AND key > _after
      ORDER BY key ASC LIMIT _limit
    ) matching;
  END IF;
END $$;

CREATE FUNCTION records_due(_kind text, _due_by bigint, _limit bigint) RETURNS SETOF text STABLE LANGUAGE plpgsql SET search_path FROM CURRENT SET plan_cache_mode = force_generic_plan
SET enable_seqscan = off SET enable_bitmapscan = off SET enable_sort = off
SET enable_hashjoin = off SET enable_mergejoin = off SET jit = off AS $$
BEGIN
  RETURN QUERY SELECT concat_ws(E'\x1f', key, value, revision, due_at) FROM records
  WHERE kind = _kind AND due_at > 0 AND due_at <= _due_by ORDER BY due_at, key LIMIT _limit;
END $$;

-- Walks the index of one queue and state from a place in its order, and filters what it meets. Answers with a line for
-- each job found, and last the line of the job to go on from, or the empty text at the end.
CREATE FUNCTION search_jobs(_query json) RETURNS SETOF text STABLE LANGUAGE plpgsql SET search_path FROM CURRENT SET plan_cache_mode = force_generic_plan
SET enable_seqscan = off SET enable_bitmapscan = off SET enable_sort = off
SET enable_hashjoin = off SET enable_mergejoin = off SET jit = off AS $$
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
  _job resting_jobs;
  _matches boolean;
BEGIN
  CASE _state
  WHEN 'enqueued' THEN OPEN _candidates NO SCROLL FOR SELECT job.* FROM (
    SELECT id FROM ready WHERE (lane_key, id) > ((_queue || E'\x1f' || _after_lane || E'\x1f' || _after_partition), _after_id)
      AND lane_key < ((_queue) || ' ')
    ORDER BY lane_key, id OFFSET 0) listed, LATERAL (SELECT * FROM resting_jobs WHERE id = listed.id OFFSET 0) job;
  WHEN 'scheduled' THEN OPEN _candidates NO SCROLL FOR SELECT job.* FROM (
    SELECT id FROM scheduled WHERE queue = _queue AND (run_at, id) > (_after_run_at, _after_id)
    ORDER BY run_at, id OFFSET 0) listed, LATERAL (SELECT * FROM resting_jobs WHERE id = listed.id OFFSET 0) job;
  WHEN 'awaiting', 'held' THEN OPEN _candidates NO SCROLL FOR SELECT job.* FROM (
    SELECT id FROM jobs WHERE state IN ('awaiting', 'held') AND (queue, state) = (_queue, _state)
      AND (partition, id) > (_after_partition, _after_id)
    ORDER BY partition, id OFFSET 0) listed, LATERAL (SELECT * FROM resting_jobs WHERE id = listed.id OFFSET 0) job;
  WHEN 'processing' THEN OPEN _candidates NO SCROLL FOR
    SELECT id, queue, name, partition, tags, state, lane, revision, attempts, run_at, started_at, finished_at, node,
      input, result, error, meta
    FROM running_jobs
    WHERE _queue = ANY (claim_queues) AND queue = _queue AND (_node IS NULL OR node = _node) AND id > _after_id
    ORDER BY id;
  ELSE OPEN _candidates NO SCROLL FOR SELECT job.* FROM (
    SELECT id FROM timeline, unnest(ids) id WHERE (queue, state) = (_queue, _state)
      AND finished_at <= _after_finished_at AND (finished_at, id) < (_after_finished_at, _after_id)
    ORDER BY finished_at DESC, id DESC OFFSET 0) listed, LATERAL (SELECT * FROM resting_jobs WHERE id = listed.id OFFSET 0) job;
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
      AND (_tag IS NULL OR _tag = ANY (string_to_array(_job.tags, chr(29))))
      AND (_text IS NULL OR strpos(lower(_job.error), _text) > 0 OR strpos(lower(_job.input), _text) > 0)
    ) IS NOT FALSE;
    IF _matches THEN
      RETURN NEXT concat_ws(E'\x1f',
  _job.id, _job.queue, _job.name, _job.partition, _job.tags, _job.state, _job.lane, _job.revision, _job.attempts,
  _job.run_at, _job.started_at, _job.finished_at, _job.node,
  CASE WHEN false OR octet_length(_job.input) <= 16384 THEN _job.input ELSE E'\x15' END, CASE WHEN false OR octet_length(_job.result) <= 16384 THEN _job.result ELSE E'\x15' END, _job.error, _job.meta);
      _wanted := _wanted - 1;
    END IF;
    IF _wanted = 0 OR (NOT _matches OR _text IS NOT NULL) AND clock_timestamp() > _deadline THEN
      RETURN NEXT concat_ws(E'\x1f',
  _job.id, _job.queue, _job.name, _job.partition, _job.tags, _job.state, _job.lane, _job.revision, _job.attempts,
  _job.run_at, _job.started_at, _job.finished_at, _job.node,
  CASE WHEN false OR octet_length(_job.input) <= 16384 THEN _job.input ELSE E'\x15' END, CASE WHEN false OR octet_length(_job.result) <= 16384 THEN _job.result ELSE E'\x15' END, _job.error, _job.meta);
      EXIT;
    END IF;
  END LOOP;
  CLOSE _candidates;
END $$;
