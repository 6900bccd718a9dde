-- What format 2 offers to programs that speak only SQL: the function `enqueue` and the view `all_jobs`.

-- Reads a duration as the engine does: milliseconds, or text such as '5m'. An interval turned into JSON will do too.
CREATE OR REPLACE FUNCTION option_ms(_value jsonb) RETURNS numeric LANGUAGE plpgsql STABLE STRICT AS $$
DECLARE
  _text text := trim(_value #>> '{}');
BEGIN
  RETURN CASE
    WHEN _text ~ '^[0-9.]+$' THEN ceil(_text::numeric)
    -- 'M' is minutes here and months elsewhere.
    WHEN jsonb_typeof(_value) = 'string' AND _text !~ '[0-9 ]M$' THEN ceil(extract(epoch FROM _text::interval) * 1000)
  END;
EXCEPTION WHEN data_exception THEN
  RETURN NULL;
END $$;

-- Whether a value is text that can serve as a name. The engine counts a character past U+FFFF as two.
CREATE OR REPLACE FUNCTION is_label(_value jsonb, _longest integer) RETURNS boolean LANGUAGE sql IMMUTABLE AS $$
  SELECT jsonb_typeof(_value) = 'string' AND _value #>> '{}' !~ '[\u0001-\u001f\u007f-\u009f]'
    AND length(regexp_replace(_value #>> '{}', '[^\u0001-\uffff]', '..', 'g')) BETWEEN 1 AND _longest
$$;

-- The engine's `digest`, which makes the keys of records.
CREATE OR REPLACE FUNCTION key_digest(VARIADIC _parts text[]) RETURNS text LANGUAGE sql STABLE AS $$
  SELECT left(translate(encode(sha256(convert_to(to_json(_parts)::text, 'UTF8')), 'base64'), '+/', '-_'), 27)
$$;

-- When an id was made, in milliseconds.
CREATE OR REPLACE FUNCTION time_of(_id uuid) RETURNS bigint LANGUAGE sql IMMUTABLE AS $$
  SELECT ('x' || left(replace(_id::text, '-', ''), 12))::bit(48)::bigint
$$;

-- Refuses a bad option, and gives the others with their times in milliseconds. A null counts as left out.
CREATE OR REPLACE FUNCTION checked_options(_given jsonb, _now numeric) RETURNS jsonb LANGUAGE plpgsql STABLE AS $$
DECLARE
  _options jsonb := jsonb_strip_nulls(coalesce(nullif(_given, 'null'), '{}'));
  _option text;
  _value jsonb;
  _text text;
  _rule text;
  _valid boolean;
BEGIN
  IF jsonb_typeof(_options) <> 'object' THEN
    RAISE invalid_parameter_value USING MESSAGE = 'enqueue: the options must be a JSON object';
  END IF;
  FOR _option, _value IN SELECT * FROM jsonb_each(_options) LOOP
    _text := _value #>> '{}';
    CASE _option
    WHEN 'queue', 'partition' THEN
      _rule := format('text of 1 to %s characters, without control characters', CASE _option WHEN 'queue' THEN 128 ELSE 255 END);
      _valid := is_label(_value, CASE _option WHEN 'queue' THEN 128 ELSE 255 END);
    WHEN 'idempotencyKey' THEN
      _rule := 'text of 1 to 2000 characters, without control characters, or a number';
      _value := CASE jsonb_typeof(_value) WHEN 'number' THEN to_jsonb(_text) ELSE _value END;
      _valid := is_label(_value, 2000);
    WHEN 'tags' THEN
      _rule := 'a list of at most 32 texts of 1 to 128 characters, without control characters';
      _valid := CASE WHEN jsonb_typeof(_value) = 'array' THEN jsonb_array_length(_value) <= 32
        AND NOT EXISTS (SELECT FROM jsonb_array_elements(_value) tag WHERE NOT is_label(tag, 128)) END;
    WHEN 'priority' THEN
      _rule := '"critical", "high", "normal", "low" or a whole number from 0 to 99';
      _valid := _value::text ~ '^("(critical|high|normal|low)"|[0-9]{1,2})$';
    WHEN 'maxAttempts' THEN
      _rule := 'a whole number from 1 to 999999999';
      _valid := _value::text ~ '^[1-9][0-9]{0,8}$';
    WHEN 'delay', 'deadlineAfter', 'idempotencyWindow' THEN
      _rule := 'a duration of at most 100 years: milliseconds, or text such as "5m"';
      _valid := option_ms(_value) BETWEEN (_option <> 'delay')::integer AND 3155760000000;
      _value := to_jsonb(option_ms(_value));
    WHEN 'runAt' THEN
      _rule := 'milliseconds since 1970, or an ISO time with its offset such as "2030-01-31T09:00:00Z"';
      _value := to_jsonb(ceil(CASE
        WHEN jsonb_typeof(_value) = 'number' THEN _text::numeric
        WHEN _text ~* '^ *\d{4}-\d\d-\d\d.\d\d?:\d\d.*(Z|[+-]\d\d(:?\d\d)?) *$' THEN extract(epoch FROM _text::timestamptz) * 1000
      END));
      _valid := _value::numeric BETWEEN 0 AND 253370764800000;
    ELSE
      RAISE invalid_parameter_value USING MESSAGE = format('enqueue: unknown option %s', to_json(_option));
    END CASE;
    IF _valid IS NOT TRUE THEN
      RAISE invalid_parameter_value USING
        MESSAGE = format('enqueue: "%s" must be %s (got %s)', _option, _rule, left((_options -> _option)::text, 60));
    END IF;
    _options := jsonb_set(_options, ARRAY[_option], _value);
  END LOOP;

  IF _options ?& '{delay,runAt}' THEN
    RAISE invalid_parameter_value USING MESSAGE = 'enqueue: "delay" and "runAt" exclude each other';
  ELSIF _options ? 'idempotencyWindow' AND NOT _options ? 'idempotencyKey' THEN
    RAISE invalid_parameter_value USING MESSAGE = 'enqueue: "idempotencyWindow" needs an "idempotencyKey"';
  END IF;
  -- A delay counts from this call, however long the job then waits in the inbox.
  RETURN _options - 'delay' || CASE WHEN (_options -> 'delay')::numeric > 0
    THEN jsonb_build_object('runAt', ceil(_now) + (_options -> 'delay')::numeric) ELSE '{}' END;
END $$;

-- The first number in a value that a double does not hold digit for digit.
CREATE OR REPLACE FUNCTION rounded_number(_value jsonb) RETURNS text LANGUAGE sql IMMUTABLE SET extra_float_digits = 1 AS $$
  SELECT n::text FROM jsonb_path_query(_value, 'strict $.** ? (@.type() == "number" && @ != 0)') found, CAST(found AS numeric) n
  WHERE CASE WHEN abs(n) BETWEEN 5e-324 AND 1.7976931348623157e308 THEN n::float8::text::numeric <> n ELSE true END LIMIT 1
$$;

-- Puts a job in the inbox, where a node that has its code checks it and stores it. Core's `enqueue/inbox.ts` reads it.
-- It runs with its owner's rights, so a caller needs no others.
CREATE OR REPLACE FUNCTION enqueue(name text, input jsonb = NULL, options jsonb = NULL) RETURNS uuid
LANGUAGE plpgsql SECURITY DEFINER SET search_path FROM CURRENT AS $$
#variable_conflict use_variable
DECLARE
  _now numeric := extract(epoch FROM clock_timestamp()) * 1000;
  _options jsonb := checked_options(options, _now);
  _input text := input::text;
  _key text := _options ->> 'idempotencyKey';
  _random text := gen_random_uuid();
  _mark text := left(encode(sha256(convert_to(name, 'UTF8')), 'hex'), 8);
  _id uuid := lpad(to_hex(floor(_now)::bigint), 12, '0') || to_hex(x'7000'::integer + floor(_now % 1 * 4096)::integer)
    || substr(_random, 20, 4) || left(_random, 4) || _mark;
  _queue text := _options ->> 'queue';
  _job text := name;
  _published record;
  _reservation text;
  _holder uuid;
BEGIN
  IF is_label(to_jsonb(name), 200) IS NOT TRUE THEN
    RAISE invalid_parameter_value USING
      MESSAGE = 'enqueue: the job name must be text of 1 to 200 characters, without control characters';
  ELSIF octet_length(_input) > 67108864 THEN
    RAISE program_limit_exceeded USING MESSAGE = 'enqueue: the input is larger than 64 MiB';
  END IF;

  -- The name may be an alias. Of several queues, the one that was published last is taken to be current.
  SELECT value::json ->> 'name' AS job, value::json ->> 'queue' AS queue INTO _published FROM records
  WHERE kind = 'job' AND key > key_digest(name) || ':' AND key < key_digest(name) || ';' ORDER BY revision DESC LIMIT 1;
  _job := coalesce(_published.job, name);
  _queue := coalesce(_queue, _published.queue);
  IF _queue IS NULL THEN
    RAISE invalid_parameter_value USING
      MESSAGE = format('enqueue: job %s has not been published by any worker, so "queue" is required', to_json(name));
  END IF;

  IF _key IS NOT NULL THEN
    _reservation := CASE WHEN _key COLLATE "C" ~ '^[A-Za-z0-9_:-]{1,40}$'
      THEN left(key_digest(_queue, _job), 12) || ':' || _key ELSE key_digest(_queue, _job, _key) END;
    -- The insert waits for a transaction that is reserving this key, or that is storing the job which reserved it.
    LOOP
      INSERT INTO records VALUES (0, 'inboxkey', _reservation, _id, to_json(_id)) ON CONFLICT DO NOTHING;
      EXIT WHEN FOUND;
      SELECT revision INTO _holder FROM records WHERE kind = 'inboxkey' AND key = _reservation;
      IF FOUND THEN
        RETURN _holder;
      END IF;
    END LOOP;
    -- This only finds the id to return. The node that stores the job has the last word on its key.
    SELECT j.id INTO _holder FROM records r, CAST(r.value AS json) holder, jobs j LEFT JOIN finished f USING (id)
    WHERE r.kind = 'key' AND r.key = _reservation AND j.id = (holder ->> 'job')::uuid AND (
      f.id IS NULL OR f.state <> 'cancelled' AND holder -> 'freed' IS NULL
        AND coalesce((holder ->> 'until')::numeric, time_of(j.id) + (_options -> 'idempotencyWindow')::numeric) > _now
    );
    IF FOUND THEN
      DELETE FROM records WHERE kind = 'inboxkey' AND key = _reservation;
      RETURN _holder;
    END IF;
  END IF;

  INSERT INTO records VALUES (0, 'inbox', _mark || ':' || _id, _id, json_build_object(
    'name', name, 'queue', _queue, 'input', _input, 'options', _options, 'reservation', _reservation,
    'problem', CASE WHEN _input ~ '[0-9.]{16}' THEN
      'has the number ' || left(rounded_number(input), 40) || ', which JavaScript would round. Pass it as text' END
  ));
  PERFORM pg_notify('nexjob_' || left(encode(sha256(convert_to(to_json(ARRAY[current_schema()])::text, 'UTF8')), 'hex'), 24),
    json_build_array('', 0, ARRAY['inbox', name])::text);
  RETURN _id;
END $$;
REVOKE EXECUTE ON FUNCTION enqueue FROM PUBLIC;

-- A stored text as JSON. It is null for one that is empty, encoded, or in the form for values that JSON cannot carry.
CREATE OR REPLACE FUNCTION stored_json(_text text) RETURNS jsonb LANGUAGE plpgsql IMMUTABLE STRICT AS $$
BEGIN
  RETURN nullif(_text, '')::jsonb;
EXCEPTION WHEN data_exception THEN
  RETURN NULL;
END $$;

-- Later formats may add columns to this view, but keep these.
CREATE OR REPLACE VIEW all_jobs AS
SELECT id, name, queue,
  CASE state WHEN 'held' THEN 'enqueued' WHEN 'deadLetter' THEN 'failed' ELSE state END AS status,
  coalesce(meta ->> 'priority', 'normal') AS priority, nullif(partition, '') AS partition, tags,
  meta ->> 'idempotencyKey' AS idempotency_key, attempts,
  to_timestamp(time_of(id) / 1000.0) AS created_at,
  to_timestamp(run_at / 1000.0) AS run_at,
  to_timestamp(nullif(started_at, 0) / 1000.0) AS started_at,
  to_timestamp(nullif(finished_at, 0) / 1000.0) AS finished_at,
  stored_json(input) AS input, stored_json(result) AS result, stored_json(error) ->> 1 AS error
FROM (
  SELECT id, name, queue, state, partition, string_to_array(tags, E'\x1d') AS tags, stored_json(meta) AS meta, attempts,
    run_at, started_at, finished_at, input, result, error
  FROM resting_jobs WHERE state <> 'purged'
  UNION ALL
  SELECT id, name, queue, state, partition, string_to_array(tags, E'\x1d'), stored_json(meta), attempts,
    run_at, started_at, finished_at, input, result, error
  FROM running_jobs
  UNION ALL
  SELECT right(key, 36)::uuid, entry ->> 'name', entry ->> 'queue',
    CASE WHEN (entry #> '{options,runAt}')::numeric > extract(epoch FROM now()) * 1000 THEN 'scheduled' ELSE 'enqueued' END,
    entry #>> '{options,partition}', ARRAY(SELECT jsonb_array_elements_text(entry #> '{options,tags}')), entry -> 'options', 0,
    coalesce((entry #> '{options,runAt}')::bigint, time_of(right(key, 36)::uuid)),
    0, 0, entry ->> 'input', '', ''
  FROM (SELECT key, value::jsonb AS entry FROM records WHERE kind = 'inbox' OFFSET 0) inbox
) job;
