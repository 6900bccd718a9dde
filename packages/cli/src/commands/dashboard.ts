import type { Command } from 'commander';
import { UsageError } from '../errors.js';
import { wholeNumber } from '../input/arguments.js';
import type { Session } from '../session.js';
import { load } from '../store/packages.js';
import { interruption, untilAborted } from '../terminal/interrupt.js';

interface Options {
  port?: number;
  path?: string;
  public?: boolean;
  readOnly?: boolean;
}

/** Loads the dashboard, and says who may use it. `needsPassword` names the option that makes one necessary. */
export async function dashboardAccess(options: { needsPassword: string | false | undefined; readOnly?: boolean }) {
  const { needsPassword, readOnly = false } = options;
  // Not options, since other users of the machine can read a command line.
  const { NEXJOB_DASHBOARD_USER: username, NEXJOB_DASHBOARD_PASSWORD: password } = process.env;
  if ((needsPassword || username) && !password) {
    throw new UsageError(`${needsPassword || 'NEXJOB_DASHBOARD_USER'} needs NEXJOB_DASHBOARD_PASSWORD`);
  }
  const { startDashboard, basicAuth } =
    await load<typeof import('@nexjob/dashboard-standalone')>('@nexjob/dashboard-standalone');
  const authorize = password
    ? basicAuth({ username: username || 'admin', password, readOnly })
    : () => (readOnly ? ('read-only' as const) : true);
  return { startDashboard, authorize };
}

/** `nexjob dashboard`. */
export function addDashboard(program: Command, session: Session): void {
  program
    .command('dashboard')
    .description('serve the dashboard until SIGTERM or Ctrl+C')
    .option('--port <port>', '5005 by default; 0 takes any that is free', wholeNumber)
    .option('--path <path>', '/dashboard by default')
    .option('--read-only', 'allow no changes')
    .option('--public', 'listen on every address; needs NEXJOB_DASHBOARD_PASSWORD')
    .action(async ({ port, path, public: everywhere, readOnly = false }: Options) => {
      const { startDashboard, authorize } = await dashboardAccess({
        needsPassword: everywhere && '--public',
        readOnly,
      });
      const nexjob = await session.open();
      const signal = interruption();
      const { url, close } = await startDashboard({ nexjob, port, path, authorize, localhostOnly: !everywhere });
      session.answer({ url }, () => [`The dashboard is at ${url}`]);
      await untilAborted(signal);
      await close();
    });
}
