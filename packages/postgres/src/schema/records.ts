import { RUN_SEPARATOR } from '../wire.js';
import { control, packedColumns } from './fragments.js';

/** In the order of `packRecords`. */
const columns = packedColumns({ kind: 'text', key: 'text', expected: 'text', value: 'text', due_at: 'bigint' });

/** The changes of one run, in their order. */
const CHANGES = `(SELECT ${columns.values} FROM (SELECT ${columns.unnested}) given OFFSET 0) AS c (${columns.names})`;

/** Joins each change to its record `r`, if that is as expected. */
const EXPECTED = `${CHANGES}, LATERAL (SELECT ctid FROM records WHERE (kind, key) = (c.kind, c.key) OFFSET 0) seen
        WHERE r.ctid = seen.ctid AND r.revision = c.expected`;

/** Loops over the runs that `packRecords` made, with each one's `_action` and columns declared. */
const forEachRun = (body: string) => `
  FOR _at IN 1..cardinality(_runs) BY 2 LOOP
    DECLARE
      _action text := _runs[_at];
      _columns text := _runs[_at + 1];
      ${columns.declarations}
    BEGIN${body}
    END;
  END LOOP;`;

const RUNS = `_runs text[] := string_to_array(_records, ${control(RUN_SEPARATOR)});`;

export const records = `
-- Returns whether every guard held. If not, the caller rolls back. All writers lock records in the same order.
CREATE FUNCTION change_records(_records text, _revision text) RETURNS boolean LANGUAGE plpgsql AS $$
DECLARE
  ${RUNS}
  _changed bigint;
BEGIN${forEachRun(`
      IF _action = 'insert' THEN
        INSERT INTO records (due_at, kind, key, revision, value)
        SELECT due_at, kind, key, _revision, value FROM ${CHANGES};
      ELSIF _action = 'delete' THEN
        DELETE FROM records r USING ${EXPECTED};
      ELSE
        UPDATE records r SET due_at = c.due_at, revision = _revision, value = c.value
        FROM ${EXPECTED};
      END IF;
      GET DIAGNOSTICS _changed = ROW_COUNT;
      IF _changed < greatest(cardinality(_each_kind), cardinality(_each_key)) THEN
        RETURN false;
      END IF;`)}
  RETURN true;
END $$;

-- Whether any of the records was last written by this revision.
CREATE FUNCTION has_revision(_records text, _revision text) RETURNS boolean LANGUAGE plpgsql AS $$
DECLARE
  ${RUNS}
BEGIN${forEachRun(`
      IF EXISTS (
        SELECT FROM ${CHANGES} WHERE (SELECT revision FROM records WHERE (kind, key) = (c.kind, c.key)) = _revision
      ) THEN
        RETURN true;
      END IF;`)}
  RETURN false;
END $$;
`;
