import { NOTE_COLUMNS as notes } from '../writes.js';
import { among, ENTRY_POINT } from './fragments.js';
import { restingJob } from './views.js';

/** A repeated commit waits for its first attempt however long that takes, but only a moment for any other lock. */
const AWAIT_FIRST_ATTEMPT = `PERFORM pg_advisory_xact_lock(hashtextextended(_revision, 0));
    PERFORM set_config('lock_timeout', '250ms', true);`;

/**
 * Changes the records if the jobs' `guards` hold, goes on to the `rest`, and answers 'true'. Losing to another writer
 * undoes this block alone, which leaves a caller's transaction usable; the answer is then whether it `wasStored` before.
 */
const allOrNothing = (parts: { guards: string; rest?: string; wasStored: string }) => `BEGIN
    IF NOT (${parts.guards}) OR NOT (_records = '' OR change_records(_records, _revision)) THEN
      RAISE 'a guard failed';
    END IF;${parts.rest ?? ''}
    RETURN 'true';
  EXCEPTION
    WHEN raise_exception OR unique_violation OR lock_not_available OR serialization_failure OR deadlock_detected THEN
      RETURN (${parts.wasStored} OR has_revision(_records, _revision))::text;
  END;`;

/** The entry points of the general path. Their arguments are made in `writes.ts`. */
export const commits = `
CREATE FUNCTION write_notes(_columns text, _ids uuid[]) RETURNS void LANGUAGE plpgsql AS $$
DECLARE
  ${notes.declarations}
BEGIN
  INSERT INTO notes (${notes.names})
  SELECT * FROM (SELECT ${notes.values} FROM (SELECT ${notes.unnested}) given) note (id)
  WHERE ${among('id', '_ids')}
  ON CONFLICT (id, name) DO UPDATE SET value = excluded.value;
END $$;

CREATE FUNCTION settle_jobs(_revision text, _ids uuid[], _moves text, _notes text) RETURNS text ${ENTRY_POINT} AS $$
DECLARE
  _moved uuid[] := move_jobs(_ids, _moves, _revision, false);
BEGIN
  PERFORM write_notes(_notes, _moved);
  RETURN refused_jobs(_ids, _moved, _revision);
END $$;

CREATE FUNCTION commit_write(
  _revision text, _joined boolean, _ids uuid[], _columns text, _inputs text, _moving uuid[], _moves text, _notes text,
  _records text
) RETURNS text ${ENTRY_POINT} AS $$
BEGIN
  IF NOT _joined THEN
    ${AWAIT_FIRST_ATTEMPT}
  END IF;
  ${allOrNothing({
    guards: `_moving = '{}' OR cardinality(move_jobs(_moving, _moves, _revision, _joined)) = cardinality(_moving)`,
    rest: `
    IF cardinality(_ids) > 0 THEN
      PERFORM add_jobs(_ids, _columns, _inputs);
    END IF;
    IF _notes <> '' THEN
      PERFORM write_notes(_notes, _ids || _moving);
    END IF;`,
    wasStored: `EXISTS (SELECT FROM jobs WHERE id = ANY (_ids))
        OR EXISTS (SELECT FROM unnest(_moving) AS m (id), ${restingJob('m.id')} job WHERE job.revision = _revision)`,
  })}
END $$;

-- The same for a write in which every running job has a plain finish, as when parents or ordered jobs succeed.
CREATE FUNCTION commit_finishes(
  _revision text, _claims text, _sizes text, _ids uuid[], _columns text, _moving uuid[], _moves text, _records text
) RETURNS text ${ENTRY_POINT} AS $$
BEGIN
  ${AWAIT_FIRST_ATTEMPT}
  ${allOrNothing({
    guards: `(_moving = '{}' OR cardinality(move_jobs(_moving, _moves, _revision, false)) = cardinality(_moving))
      AND cardinality(finish_held(_revision, _claims, _sizes, _ids, _columns)) = cardinality(_ids)`,
    wasStored: 'EXISTS (SELECT FROM finished WHERE id = ANY (_ids) AND revision = _revision)',
  })}
END $$;
`;
