import { isIP, type Socket } from 'node:net';
import type { ConnectionConfiguration } from 'tedious';
import { connectInParallel, connectInSequence } from 'tedious/lib/connector.js';

/** The type of the packets that come before the login: the greeting, and then the TLS handshake. */
const PRELOGIN = 0x12;

export const NO_ENCRYPTION =
  'the server offers no encryption, so the login was not sent. Give it a certificate or, on a trusted network, set Encrypt=false';

/** Ends the connection, with nothing sent, if the packet after the greeting is not part of a TLS handshake. */
function requireHandshake(socket: Socket): Socket {
  const write = socket.write.bind(socket);
  let packets = 0;
  socket.write = (packet: Buffer) => {
    if (++packets === 1) return write(packet);
    if (packet[0] !== PRELOGIN) {
      socket.destroy(new Error(NO_ENCRYPTION));
      return false;
    }
    socket.write = write;
    return write(packet);
  };
  return socket;
}

/** Mends two faults of tedious in the configuration itself, so that a caller's own connections are covered too. */
export function withSafeEncryption(config: ConnectionConfiguration): ConnectionConfiguration {
  const options = { ...config.options };
  const { encrypt = true, serverName = config.server, multiSubnetFailover } = options;
  // tedious gives an IP address as the TLS server name, which Node 25 and later refuse. With a dot at its end it is
  // accepted, and Node still checks the certificate against the address.
  if (encrypt && isIP(serverName)) options.serverName = `${serverName}.`;
  // tedious logs in without TLS if the other end offers none. Its type for a connector leaves out the arguments.
  const connect = (options.connector ?? (multiSubnetFailover ? connectInParallel : connectInSequence)) as (
    ...args: unknown[]
  ) => Promise<Socket>;
  if (encrypt === true) options.connector = async (...args) => requireHandshake(await connect(...args));
  return { ...config, options };
}
