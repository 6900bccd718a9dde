import type { Command } from 'commander';
import { UsageError } from '../errors.js';
import { repeated, wholeNumber } from '../input/arguments.js';
import { exportsOf } from '../input/module.js';
import type { Session } from '../session.js';
import { load } from '../store/packages.js';
import { interruption, untilAborted } from '../terminal/interrupt.js';
import { dashboardAccess } from './dashboard.js';

interface Options {
  job?: string[];
  signal?: string[];
  module?: string;
  port?: number;
  public?: boolean;
  dashboard?: boolean;
}

/** Gives each name as the definition that the module exports, so that its schema applies. */
async function definitionsIn(module: string | undefined): Promise<(name: string) => string | { name: string }> {
  if (module === undefined) return (name: string) => name;
  const exported = Object.values(await exportsOf(module)).flat();
  return (name: string) => {
    const found = exported.find((value) => typeof value === 'object' && Object(value).name === name);
    if (!found) throw new UsageError(`${module} exports nothing named ${JSON.stringify(name)}`);
    return found as { name: string };
  };
}

/** `nexjob serve`. */
export function addServe(program: Command, session: Session): void {
  program
    .command('serve')
    .description('serve the HTTP API until SIGTERM or Ctrl+C; needs NEXJOB_API_TOKEN')
    .option('--job <name>', 'a job that callers may use; can be repeated', repeated)
    .option('--signal <name>', 'a signal that callers may send; can be repeated', repeated)
    .option('--module <module>', 'a file that exports their definitions, so that inputs are checked at once')
    .option('--port <port>', '5005 by default; 0 takes any that is free', wholeNumber)
    .option('--public', 'listen on every address')
    .option('--dashboard', 'serve the dashboard on the same port; needs NEXJOB_DASHBOARD_PASSWORD')
    .action(async ({ job = [], signal = [], module, port, public: everywhere, dashboard }: Options) => {
      // Not an option, since other users of the machine can read a command line.
      const token = process.env.NEXJOB_API_TOKEN;
      if (!token) throw new UsageError('Set NEXJOB_API_TOKEN to the secret that callers must send as a bearer token');
      if (job.length === 0) throw new UsageError('Give --job for each job that callers may use');
      const { jobsApi, startJobsApi, bearerAuth } = await load<typeof import('@nexjob/http')>('@nexjob/http');
      // A proxy that exposes the API exposes the dashboard too, so loopback is no guard here.
      const pages = dashboard && (await dashboardAccess({ needsPassword: '--dashboard' }));
      const definition = await definitionsIn(module);
      const listed = { jobs: job.map(definition), signals: signal.map(definition) };
      const nexjob = await session.open();
      const api = { nexjob, authorize: bearerAuth(token), ...listed };
      const address = { port, localhostOnly: !everywhere };

      const stopped = interruption();
      const server = pages
        ? await pages.startDashboard({ nexjob, authorize: pages.authorize, plugins: [jobsApi(api)], ...address })
        : await startJobsApi({ ...api, ...address });
      const { origin: url } = new URL(server.url);
      session.answer({ url, dashboard: pages ? server.url : undefined }, () => [
        `The API is at ${url}/jobs`,
        ...(pages ? [`The dashboard is at ${server.url}`] : []),
      ]);
      await untilAborted(stopped);
      await server.close();
    });
}
