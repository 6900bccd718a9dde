import { findProgram } from '../install.js';
import { launch } from '../launch.js';
import { freePort } from '../ports.js';
import {
  fromEnvironment,
  LOOPBACK,
  type LocalServer,
  type Server,
  ServerUnavailableError,
  startGroup,
} from '../server.js';
import { postgres } from './postgres.js';

/** The server that `NEXJOB_TEST_PGBOUNCER_URL` names, else a new one in front of `postgres()`. */
export async function pgBouncer(): Promise<Server> {
  return (
    fromEnvironment('PGBOUNCER') ??
    startGroup(async (own) => {
      const database = own(await postgres());
      return { url: own(await startPgBouncer(database.url)).url };
    })
  );
}

/** Starts PgBouncer, by default in transaction mode, in front of the given PostgreSQL and for that URL's user. */
export async function startPgBouncer(postgresUrl: string, { mode = 'transaction' } = {}): Promise<LocalServer> {
  const program = findProgram('pgbouncer');
  if (!program) {
    throw new ServerUnavailableError(
      'PgBouncer is not installed, and conda-forge does not have it. Run `apt-get install pgbouncer` or ' +
        '`brew install pgbouncer`, or set NEXJOB_TEST_PGBOUNCER_URL to a running server (see docker-compose.yml).',
    );
  }
  const { hostname, port: postgresPort, username, password, pathname } = new URL(postgresUrl);
  const port = await freePort();
  const config = [
    '[databases]',
    `* = host=${hostname} port=${postgresPort || 5432}`,
    '[pgbouncer]',
    `listen_addr = ${LOOPBACK}`,
    `listen_port = ${port}`,
    'unix_socket_dir =',
    'auth_type = trust',
    'auth_file = users.txt',
    `pool_mode = ${mode}`,
    'max_client_conn = 1000',
    // Otherwise a lone client keeps getting the same backend, and session state seems to work.
    'server_round_robin = 1',
    'server_login_retry = 1',
    // A backend's caches keep something of every schema that it has used, which slows it as tests go by.
    'server_lifetime = 5',
  ];
  return launch({
    url: `postgres://${username}@${LOOPBACK}:${port}${pathname}`,
    port,
    files: { 'pgbouncer.ini': config.join('\n'), 'users.txt': `${quote(username)} ${quote(password)}\n` },
    command: [program, 'pgbouncer.ini'],
    ready: /process up/,
  });
}

function quote(urlPart: string): string {
  return `"${decodeURIComponent(urlPart).replaceAll('"', '""')}"`;
}
