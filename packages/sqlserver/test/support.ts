import { randomUUID } from 'node:crypto';
import { promisify } from 'node:util';
import { systemClock } from '@nexjob/core/storage';
import { Connection } from 'tedious';
import { onTestFinished } from 'vitest';
import { send } from '../src/connection/request.js';
import { connectionConfig, sqlServerStorage } from '../src/index.js';

export { listenTo as listen, newJob, newWrite as write } from '@nexjob/storage-contract/samples';

function contextWith({ timeout = 10_000, warnings = [] } = {}) {
  const ignore = () => {};
  const logger = { debug: ignore, info: ignore, warn: (message) => warnings.push(message), error: ignore };
  return { logger, clock: systemClock, timeout };
}

/** A store that is closed after the test. */
export async function open({ connectionString }, options = {}, context = {}) {
  const store = await sqlServerStorage({ connectionString, ...options }).connect(contextWith(context));
  onTestFinished(() => store.close());
  return store;
}

/** A caller's own connection. */
export async function connect(connectionString, options = {}) {
  const config = connectionConfig(connectionString);
  const connection = new Connection({ ...config, options: { ...config.options, ...options } });
  await promisify(connection.on('error', () => {}).connect).call(connection);
  return connection;
}

export const call = (connection, method) => promisify(connection[method]).call(connection);

export const query = (connection, text, values = {}) => send(connection, { text, values });

/** A caller's connection with an open transaction, which is closed after the test. */
export async function begin({ connectionString }, options = {}) {
  const connection = await connect(connectionString, options);
  onTestFinished(() => connection.close());
  await call(connection, 'beginTransaction');
  return connection;
}

export const record = (key, fields = {}) => ({ kind: 'thing', key, expected: null, value: 'v', ...fields });

export const claimOf = (...takes) => ({
  node: randomUUID(),
  revision: randomUUID(),
  startedAt: 2,
  takes: takes.map((take) => ({ queue: 'q', lane: 'main', partition: '', limit: 1, ...take })),
});

export const failureOf = (promise) =>
  promise.then(
    () => Promise.reject(new Error('The call did not fail')),
    (error) => error,
  );
