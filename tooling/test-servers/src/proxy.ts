import { once } from 'node:events';
import { connect, createServer, type Socket } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { freePort } from './ports.js';
import { addressOf, LOOPBACK, type Server } from './server.js';

/** Which way bytes are going: to the server, or back to the client. */
export type Direction = 'requests' | 'replies';

/** A faulty network in front of a server. Its `url` is the server's, with the proxy's address. */
export interface TcpProxy extends Server {
  readonly port: number;
  /** How many connections are open through it. */
  connections(): number;
  /** Resets every connection, and each new one until `resume`. Bytes held back are lost. */
  cut(): void;
  /** Forgets the open connections, as a NAT does: their bytes vanish for good, neither end is told, and new ones work. */
  dropSilently(): void;
  /** Holds bytes back until `resume`, both ways by default. Connections stay open. */
  stall(direction?: Direction): void;
  /** Makes bytes arrive this much later, each way, until `resume`. */
  delay(milliseconds: number): void;
  /** Ends a cut, stall or delay, and delivers what was held back. */
  resume(): void;
  /** Leads new connections to another server, as a changed DNS record would. Open ones stay where they are. */
  retarget(url: string): void;
}

/** Starts a TCP proxy on loopback in front of the server at `targetUrl`. */
export async function startProxy(targetUrl: string): Promise<TcpProxy> {
  let target = addressOf(targetUrl);
  const sockets = new Set<Socket>();
  const dropped = new WeakSet<Socket>();
  const stalled = new Set<Direction>();
  const heldBack: (() => void)[] = [];
  let isCut = false;
  let delayMs = 0;

  function forward(from: Socket, to: Socket, direction: Direction) {
    // The end of a connection queues behind its bytes, so a stalled link hides that too.
    let queue = Promise.resolve();
    const pass = (deliver: () => void) => {
      const delayed = delayMs > 0 && sleep(delayMs);
      queue = queue.then(async () => {
        await delayed;
        while (stalled.has(direction)) await new Promise<void>((release) => heldBack.push(release));
        if (to.writable && !dropped.has(to)) deliver();
      });
    };
    sockets.add(from);
    from.on('data', (chunk) => pass(() => to.write(chunk)));
    from.on('end', () => pass(() => to.end()));
    from.on('error', () => pass(() => to.destroy()));
    from.on('close', () => sockets.delete(from));
  }

  const socketOptions = { noDelay: true, allowHalfOpen: true };
  const listener = createServer(socketOptions, (client) => {
    if (isCut) return reset(client);
    const server = connect({ ...target, ...socketOptions });
    forward(client, server, 'requests');
    forward(server, client, 'replies');
  });
  const port = await freePort();
  await once(listener.listen(port, LOOPBACK), 'listening');
  const url = new URL(targetUrl);
  url.host = `${LOOPBACK}:${port}`;

  function cut() {
    isCut = true;
    for (const socket of sockets) reset(socket);
  }

  return {
    url: url.href,
    port,
    connections: () => Math.ceil(sockets.size / 2),
    cut,
    dropSilently() {
      for (const socket of sockets) dropped.add(socket);
    },
    stall(direction) {
      if (direction !== 'replies') stalled.add('requests');
      if (direction !== 'requests') stalled.add('replies');
    },
    delay(milliseconds) {
      delayMs = milliseconds;
    },
    resume() {
      isCut = false;
      delayMs = 0;
      stalled.clear();
      for (const release of heldBack.splice(0)) release();
    },
    retarget(url) {
      target = addressOf(url);
    },
    async stop() {
      cut();
      await new Promise((closed) => listener.close(closed));
    },
  };
}

/** Only a socket that is open both ways can send a reset. */
function reset(socket: Socket) {
  if (socket.readyState === 'open') socket.resetAndDestroy();
  else socket.destroy();
}
