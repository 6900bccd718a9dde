#!/usr/bin/env node
import { createRequire } from 'node:module';
import { Command, CommanderError, Option } from 'commander';
import { addCopy } from './commands/copy.js';
import { addDashboard } from './commands/dashboard.js';
import { addDoctor } from './commands/doctor.js';
import { addEnqueue } from './commands/enqueue.js';
import { addImport } from './commands/import.js';
import { addJobs } from './commands/jobs.js';
import { addLimits } from './commands/limits.js';
import { addMigrate } from './commands/migrate.js';
import { addQueues } from './commands/queues.js';
import { addRecurring } from './commands/recurring.js';
import { addServe } from './commands/serve.js';
import { addSignal } from './commands/signal.js';
import { addStatus } from './commands/status.js';
import { addTenants } from './commands/tenants.js';
import { addWorker } from './commands/worker.js';
import { isNamed, messageOf } from './errors.js';
import { Session } from './session.js';
import { flushed, note } from './terminal/output.js';

const { version } = createRequire(import.meta.url)('../package.json');

const program = new Command('nexjob')
  .description('Runs workers, and inspects and controls the jobs in a NexJob store.')
  .version(version)
  .addOption(new Option('--url <url>', "the store's URL, connection string or SQLite file").env('NEXJOB_URL'))
  .addOption(new Option('--schema <name>', 'the schema, on PostgreSQL and SQL Server').env('NEXJOB_SCHEMA'))
  .addOption(new Option('--prefix <prefix>', 'the prefix, on Redis and MongoDB').env('NEXJOB_PREFIX'))
  .addOption(
    new Option('--codec <module>', 'a file that exports the codec; or set NEXJOB_ENCRYPTION_KEYS').env('NEXJOB_CODEC'),
  )
  .option('--json', 'print JSON, for scripts')
  .configureHelp({ showGlobalOptions: true })
  .configureOutput({ outputError: (text) => note(text.trimEnd()) })
  .exitOverride();

const session = new Session(program.opts());
const commands = [
  addStatus,
  addJobs,
  addEnqueue,
  addSignal,
  addQueues,
  addTenants,
  addLimits,
  addRecurring,
  addWorker,
  addDashboard,
  addServe,
  addMigrate,
  addCopy,
  addImport,
  addDoctor,
];
for (const add of commands) add(program, session);

try {
  await program.parseAsync();
} catch (error) {
  if (error instanceof CommanderError) process.exitCode = error.exitCode === 0 ? 0 : 2;
  else {
    note(`error: ${messageOf(error)}`);
    process.exitCode = isNamed(error, 'UsageError', 'ConfigurationError') ? 2 : 1;
  }
}
await session.close();
await flushed();
// A worker's module may have left connections of its own open.
process.exit();
