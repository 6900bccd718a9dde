import { once } from 'node:events';
import { connect, createServer, type Socket } from 'node:net';
import { freePort } from '../ports.js';
import { addressOf, LOOPBACK, type Server } from '../server.js';

/** A proxy that reads a broker's protocol. Its `url` is the server's, with the proxy's address. */
export interface FrameProxy extends Server {
  readonly port: number;
}

/** What to pass on for each frame of one connection. An empty buffer drops the frame. */
export interface Rewriter {
  request(frame: Buffer): Buffer;
  reply(frame: Buffer): Buffer;
}

/** Starts a proxy on loopback that passes on whole frames. `sizeOf` reads a frame's size from its first 8 bytes. */
export async function startFrameProxy(
  targetUrl: string,
  sizeOf: (start: Buffer) => number,
  rewriterFor: (client: Socket, server: Socket) => Rewriter,
): Promise<FrameProxy> {
  const sockets = new Set<Socket>();

  function forward(from: Socket, to: Socket, rewrite: (frame: Buffer) => Buffer) {
    let unread = Buffer.alloc(0);
    sockets.add(from);
    from.on('data', (chunk) => {
      unread = Buffer.concat([unread, chunk]);
      while (unread.length >= 8 && unread.length >= sizeOf(unread)) {
        const size = sizeOf(unread);
        to.write(rewrite(unread.subarray(0, size)));
        unread = unread.subarray(size);
      }
    });
    from.on('error', () => to.destroy());
    from.on('close', () => sockets.delete(from) && to.end());
  }

  const listener = createServer({ noDelay: true }, (client) => {
    const server = connect({ ...addressOf(targetUrl), noDelay: true });
    const { request, reply } = rewriterFor(client, server);
    forward(client, server, request);
    forward(server, client, reply);
  });
  const port = await freePort();
  await once(listener.listen(port, LOOPBACK), 'listening');
  const url = new URL(targetUrl);
  url.host = `${LOOPBACK}:${port}`;
  return {
    url: url.href,
    port,
    async stop() {
      for (const socket of sockets) socket.destroy();
      await new Promise((closed) => listener.close(closed));
    },
  };
}
