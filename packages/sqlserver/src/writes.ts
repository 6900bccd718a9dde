import { randomBytes } from 'node:crypto';
import type { FinishedState, JobMove, StoredJob, Write } from '@nexjob/core/storage';
import type { Session } from './connection/session.js';
import { ID_TYPE, jobValues, PATH_TYPE, pathOf, sortBy } from './sql/rows.js';
import { firstUnlocked, rangeUpTo } from './sql/sort-keys.js';
import { atomically, EXACT, PAGE, rowsIn, SEEK, takeLock } from './sql/statement.js';
import { deleteNotes, insertJobs, runSteps, stepsOf } from './sql/steps.js';

/** How long a commit waits for a locked row before it answers `false`, in milliseconds. */
const MOMENT = 500;
/** How long a repeated commit waits for the first call to end. */
const REPEAT_WAIT = 5000;

/** A repeat that overlaps the first call fails on the primary key instead, which counts as a passing fault. */
export async function insert({ tables, write }: Session, jobs: readonly StoredJob[]): Promise<void> {
  const sorted = sortBy(jobs, ({ id }) => id);
  await write({
    text: `IF NOT EXISTS (
        SELECT 1 FROM ${tables.jobs} WITH (READCOMMITTEDLOCK, FORCESEEK) WHERE id = CAST(@first AS ${ID_TYPE})
      )
      ${insertJobs(tables, '@jobs')}`,
    values: { first: sorted[0]!.id, jobs: sorted.map(jobValues) },
  });
}

export async function settle(session: Session, moves: readonly JobMove[], revision: string): Promise<boolean[]> {
  const steps = stepsOf({ revision, moves, inserts: [], records: [] }, 'tryJobs');
  const rows = await session.write<[id: string]>({
    text: atomically(runSteps(session.tables, steps)),
    values: { steps, revision },
  });
  const applied = new Set(rows.flat());
  return moves.map(({ job }) => applied.has(job.id));
}

/** A duplicate key (2627) is a failed guard, and a lock that is not given up in time (1222) is taken for one. */
const guarded = (steps: string, rethrowIf: string) => `
BEGIN TRY
  ${steps}
END TRY
BEGIN CATCH
  IF ${rethrowIf} THROW;
  SET @applies = 0;
END CATCH;`;

const inOwnTransaction = (steps: string) => `
SET LOCK_TIMEOUT ${MOMENT};
BEGIN TRANSACTION;${takeLock("N'nexjob:commit:' + @revision", 'Exclusive', 'Transaction', REPEAT_WAIT)}
${guarded(steps, 'ERROR_NUMBER() NOT IN (1222, 2627)')}
IF @applies = 1 COMMIT TRANSACTION;
IF @@TRANCOUNT > 0 ROLLBACK TRANSACTION;
SELECT @applies AS applies;`;

const inSavepoint = (steps: string) => `
SAVE TRANSACTION @savepoint;${guarded(steps, 'ERROR_NUMBER() <> 2627 OR XACT_STATE() <> 1')}
IF @applies = 0 ROLLBACK TRANSACTION @savepoint;
SELECT @applies AS applies;`;

/** Whether an earlier call has applied this write. */
async function wasApplied({ tables, read }: Session, { revision, inserts, moves, records }: Write): Promise<boolean> {
  const jobs = (json: string) =>
    `${rowsIn(json, { id: ID_TYPE })} AS i JOIN ${tables.jobs} AS j ${SEEK} ON j.id = i.id`;
  const found = await read({
    text: `SELECT 1 AS found
      WHERE EXISTS (SELECT 1 FROM ${jobs('@inserted')})
      OR EXISTS (SELECT 1 FROM ${jobs('@moved')} WHERE j.revision = @revision)
      OR EXISTS (
        SELECT 1 FROM ${rowsIn('@paths', { path: PATH_TYPE })} AS i
        JOIN ${tables.records} AS r ${SEEK} ON r.path = i.path WHERE r.revision = @revision
      );`,
    values: {
      revision,
      inserted: inserts.map(({ id }) => ({ id })),
      moved: moves.map(({ job }) => ({ id: job.id })),
      paths: records.map(({ kind, key }) => ({ path: pathOf(kind, key) })),
    },
  });
  return found.length > 0;
}

export async function commit(session: Session, write: Write): Promise<boolean> {
  const { revision } = write;
  const steps = stepsOf(write, 'requireJobs');
  const sql = runSteps(session.tables, steps);
  const [answer] = await session.write<[applies: boolean]>(
    session.joined
      ? {
          text: inSavepoint(sql),
          values: { steps, revision, savepoint: `nexjob_${randomBytes(12).toString('hex')}` },
          // A timeout stops the batch past any CATCH, and the caller must not be able to commit half of the write.
          undo: 'ROLLBACK TRANSACTION @savepoint;',
        }
      : { text: inOwnTransaction(sql), values: { steps, revision } },
  );
  return answer![0] || wasApplied(session, write);
}

export async function purge(
  { tables, write }: Session,
  queue: string,
  state: FinishedState,
  before: number,
  limit: number,
): Promise<number> {
  const isOld = (job: string) => `${job}.state = @state AND ${job}.finished_at < @before`;
  const [row] = await write<[count: number]>({
    text: atomically(`
      DECLARE @gone TABLE (id ${ID_TYPE} ${EXACT} PRIMARY KEY);
      DELETE j OUTPUT deleted.id INTO @gone (id)
      FROM ${firstUnlocked(tables, ['@limit', '@low', '@high'], isOld)};
      ${deleteNotes(tables, '@gone')}
      SELECT COUNT(*) AS purged FROM @gone;`),
    values: { ...rangeUpTo(queue, state, before - 1), state, before, limit: Math.min(limit, PAGE) },
  });
  return row![0];
}
