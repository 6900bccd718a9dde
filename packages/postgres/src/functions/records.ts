import { RECORD_COLUMNS as columns } from '../writes.js';

/** The changes in their order, each with its entry of `_rows`. */
const CHANGES = `(
    SELECT row, ${columns.values} FROM (SELECT unnest(_rows) AS row, ${columns.unnested}) given OFFSET 0
  ) AS c (row, ${columns.names})`;

/** No row has this address. */
const NOWHERE = `'(0,0)'::tid`;

export const records = `
-- Returns whether every guard held. If not, the caller rolls back. Two calls cannot deadlock by themselves: each locks in
-- key order, inserts in key order and only then changes rows, and an insert never waits for a row that is merely locked.
CREATE FUNCTION change_records(_columns text, _revision text) RETURNS boolean LANGUAGE plpgsql AS $$
DECLARE
  ${columns.declarations}
  _rows tid[];
BEGIN
  IF _each_expected <> '{}' THEN
    _rows := ARRAY(
      SELECT CASE WHEN expected <> '' THEN coalesce((
        SELECT ctid FROM records WHERE (kind, key, revision) = (c.kind, c.key, c.expected) FOR UPDATE
      ), ${NOWHERE}) END FROM ${CHANGES}
    );
    IF ${NOWHERE} = ANY (_rows) THEN
      RETURN false;
    END IF;
  END IF;
  IF _expected = '' OR '' = ANY (_each_expected) THEN
    INSERT INTO records (due_at, kind, key, revision, value)
    SELECT due_at, kind, key, _revision, value FROM ${CHANGES} WHERE expected = '';
  END IF;
  IF _rows IS NOT NULL THEN
    WITH removed AS (DELETE FROM records WHERE ctid = ANY (ARRAY(SELECT row FROM ${CHANGES} WHERE remove)))
    UPDATE records r SET due_at = c.due_at, revision = _revision, value = c.value
    FROM ${CHANGES} WHERE r.ctid = c.row AND expected <> '' AND NOT remove;
  END IF;
  RETURN true;
END $$;

-- Whether any of the records was last written by this revision.
CREATE FUNCTION has_revision(_columns text, _revision text) RETURNS boolean LANGUAGE plpgsql AS $$
DECLARE
  ${columns.declarations}
  _rows tid[];
BEGIN
  RETURN EXISTS (
    SELECT FROM ${CHANGES} WHERE (SELECT revision FROM records WHERE (kind, key) = (c.kind, c.key)) = _revision
  );
END $$;
`;
