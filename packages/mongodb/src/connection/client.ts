import { ConfigurationError } from '@nexjob/core/storage';
import { MongoClient } from 'mongodb';

/** The application name of the clients that we open, by which their transactions can be told from a user's. */
export const APP_NAME = 'nexjob';

/** The `msg` with which the router of a sharded cluster answers `hello`. */
export const ROUTER = 'isdbgrid';

/** How long a closing client may wait for the server, in milliseconds. */
const CLOSE_TIMEOUT = 1000;

/** Less than a NAT or firewall lets a connection stay silent, in milliseconds. */
const LONGEST_SILENCE = 30_000;

/** Has the driver parse a URL, which opens nothing. */
export function parseUrl(url: string): MongoClient {
  try {
    return new MongoClient(url);
  } catch (error) {
    const reason = (error as Error).message.replace(/mongodb(\+srv)?:\/\/.*@/s, 'mongodb://***@');
    throw new ConfigurationError(`mongoStorage: "url" is not a MongoDB connection string: ${reason}`);
  }
}

/** A client of our own, for an engine that waits `timeout` for each call. */
export const openClient = (url: string, timeout: number): MongoClient =>
  new MongoClient(url, {
    appName: APP_NAME,
    // The engine repeats calls itself. A repeat by the driver would hide whether the first try was sent.
    retryWrites: false,
    // Shorter than the engine's deadline, so that the engine learns the reason.
    serverSelectionTimeoutMS: Math.ceil(timeout / 2),
    connectTimeoutMS: timeout,
    // It would end the wait that shows a node to be present. The driver's monitor drops a silent server's connections.
    socketTimeoutMS: 0,
    keepAliveInitialDelay: LONGEST_SILENCE,
    maxIdleTimeMS: LONGEST_SILENCE,
  });

/** Closes a client of our own, promptly even if the server is silent. */
export async function closeClient(client: MongoClient): Promise<void> {
  // The driver waits for replies before it closes its sockets, and has no public way to skip that.
  const { topology } = client as { topology?: { close(): void } };
  const timer = setTimeout(() => topology?.close(), CLOSE_TIMEOUT);
  await client.close().finally(() => clearTimeout(timer));
}
