import { messageOf } from '../jobs/failure.js';
import { currentJob } from '../jobs/scope.js';

function nameTheJob(error: unknown, origin: NodeJS.UncaughtExceptionOrigin): void {
  const job = currentJob();
  const what = origin === 'unhandledRejection' ? 'an unhandled rejection' : 'an uncaught exception';
  job?.logger.error(`Job "${job.name}" (${job.id}) caused ${what}: ${messageOf(error)}`);
}

/** Logs which job is behind an error that is about to end the process. Node's handling of the error stays as it is. */
export function monitorUncaughtErrors(): void {
  if (!process.listeners('uncaughtExceptionMonitor').includes(nameTheJob))
    process.on('uncaughtExceptionMonitor', nameTheJob);
}
