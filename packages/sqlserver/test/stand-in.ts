/** A loopback server that speaks enough TDS for the real driver. It runs no SQL: each test says what it answers. */

import { once } from 'node:events';
import { createServer } from 'node:net';
import { Duplex } from 'node:stream';
import { TLSSocket } from 'node:tls';
import { onTestFinished } from 'vitest';

const PACKET = { batch: 1, rpc: 3, reply: 4, attention: 6, transaction: 14, login: 16, prelogin: 18 };
const TYPE = { int: 0x26, bit: 0x68, nvarchar: 0xe7 };
const MAX = 0xffff;

function uint(size, value) {
  const buffer = Buffer.alloc(8);
  buffer.writeBigInt64LE(BigInt(value));
  return buffer.subarray(0, size);
}

const bytes = (...parts) => Buffer.concat(parts.map((part) => (typeof part === 'number' ? uint(1, part) : part)));
const text = (lengthSize, value) => bytes(uint(lengthSize, value.length), Buffer.from(value, 'ucs2'));
const token = (id, ...parts) => bytes(id, uint(2, bytes(...parts).length), ...parts);
const done = (status = 0) => bytes(0xfd, uint(2, status), uint(2, 0), uint(8, 0));

const errorToken = ({ number, message = `Error ${number}.`, severity = 16 }) =>
  token(0xaa, uint(4, number), 1, severity, text(2, message), text(1, ''), text(1, ''), uint(4, 1));

/** The column type and the bytes of a value: a bigint, an int, a bit, or an nvarchar(max) that may be NULL. */
function cell(value) {
  if (typeof value === 'bigint') return [bytes(TYPE.int, 8), bytes(8, uint(8, value))];
  if (typeof value === 'number') return [bytes(TYPE.int, 4), bytes(4, uint(4, value))];
  if (typeof value === 'boolean') return [bytes(TYPE.bit, 1), bytes(1, Number(value))];
  const type = bytes(TYPE.nvarchar, uint(2, MAX), Buffer.from('0904d00034', 'hex'));
  if (value === null) return [type, uint(8, -1)];
  const data = Buffer.from(value, 'ucs2');
  return [type, bytes(uint(8, data.length), ...(data.length ? [uint(4, data.length), data] : []), uint(4, 0))];
}

/** Each row is a result of its own, so that rows may differ in shape. */
function result(row) {
  const cells = row.map(cell);
  const columns = cells.map(([type], index) => bytes(uint(4, 0), uint(2, 1), type, text(1, `c${index}`)));
  return bytes(0x81, uint(2, row.length), ...columns, 0xd1, ...cells.map(([, data]) => data), done(1));
}

/** The text, declarations and values of a call to sp_executesql. */
function readCall(message) {
  let at = message.readUInt32LE(0) + 6;
  const take = (size) => {
    at += size;
    return message.subarray(at - size, at);
  };
  function readText() {
    const isLong = take(7).readUInt16LE() === MAX;
    if (!isLong) {
      const size = take(2).readUInt16LE();
      return size === MAX ? null : take(size).toString('ucs2');
    }
    take(8);
    const chunks = [];
    for (let size = take(4).readUInt32LE(); size > 0; size = take(4).readUInt32LE()) chunks.push(take(size));
    return Buffer.concat(chunks).toString('ucs2');
  }
  const values = {};
  while (at < message.length) {
    const name = take(take(1)[0] * 2).toString('ucs2');
    const type = take(2)[1];
    if (type === TYPE.nvarchar) values[name.slice(1)] = readText();
    else values[name.slice(1)] = type === TYPE.bit ? take(3)[2] === 1 : Number(take(10).readBigInt64LE(2));
  }
  const { statement, params = '', ...rest } = values;
  return { text: statement, declarations: params, values: rest };
}

/** What a database that is ready, and empty, would say. */
function usualAnswer({ text }) {
  if (text.includes('compatibility_level')) return [['app', 160, true, 1, 0]];
  if (text.includes('AS applies')) return [[true]];
  if (text.includes('AS purged')) return [[0]];
  if (text.includes('AS now'))
    return [
      [BigInt(Date.now()), 'host', '2030-01-01'],
      [2, 2],
    ];
  if (text.includes('AS usable')) return [[2, 2]];
  if (text.includes('inserted.number')) return [[1n]];
  return text.includes('AS edge') || text.includes('MAX(number)') ? [[null]] : [];
}

/** Answers the questions about the schema as `database` has it, and notes in it what a migration or repair changes. */
export function answerAs(database, { text }) {
  const { format, oldestUsable = format, absent = [], snapshots = true } = database;
  if (text.includes('compatibility_level')) return [['app', 160, snapshots, 0, 0]];
  if (text.includes('AS usable') && !text.includes('AS now')) return [[format, oldestUsable]];
  if (text.includes('@parts')) return absent.map((number) => [number]);
  database.format = Number(text.match(/VALUES \((\d+)\)/)?.[1] ?? format);
}

/**
 * `answer(call)` may give rows, `{ errors }`, `'cut'`, `'silence'`, or nothing for the usual answer.
 * `login` may be set to a list of errors, or to `'silence'`. With `tls` set to a key and a certificate, it offers encryption.
 */
export async function startStandIn(answer = (_call) => undefined) {
  const sockets = new Set();
  const standIn = {
    answer,
    login: undefined,
    tls: undefined,
    serverNames: [],
    calls: [],
    logins: 0,
    sockets,
    connectionString: '',
  };

  async function replyTo(type, message, socket) {
    if (type === PACKET.prelogin)
      return Buffer.from(`00000b00060100110001ff100000000000${standIn.tls ? '01' : '02'}`, 'hex');
    if (type === PACKET.attention) return bytes(done(0x20));
    if (type === PACKET.batch) return done();
    if (type === PACKET.transaction) return bytes(token(0xe3, 8, 8, uint(8, 1), 0), done());
    if (type === PACKET.login) {
      standIn.logins++;
      if (standIn.login === 'silence') return undefined;
      if (standIn.login) return bytes(...standIn.login.map(errorToken), done(2));
      return bytes(token(0xad, 1, Buffer.from('74000004', 'hex'), text(1, 'stand-in'), uint(4, 16)), done());
    }
    const call = { ...readCall(message), socket };
    standIn.calls.push(call);
    const reply = (await standIn.answer(call)) ?? usualAnswer(call);
    if (reply === 'cut') socket.resetAndDestroy();
    if (typeof reply === 'string') return undefined;
    return reply.errors ? bytes(...reply.errors.map(errorToken), done(2)) : bytes(...reply.map(result), done());
  }

  function send(socket, reply, type = PACKET.reply) {
    for (let at = 0; at < reply.length; at += 4000) {
      const data = reply.subarray(at, at + 4000);
      const last = Number(at + 4000 >= reply.length);
      socket.write(bytes(type, last, Buffer.from(uint(2, data.length + 8)).reverse(), uint(4, 0), data));
    }
  }

  /** The handshake travels inside packets like the greeting, and all that follows it as plain TLS records. */
  function encrypt(socket) {
    let handshaking = true;
    const wire = new Duplex({
      read() {},
      write(data, _encoding, written) {
        if (handshaking) send(socket, data, PACKET.prelogin);
        else socket.write(data);
        written();
      },
    });
    socket.removeAllListeners('data').on('data', (data) => {
      handshaking &&= data[0] === PACKET.prelogin;
      wire.push(handshaking ? data.subarray(8) : data);
    });
    const secure = new TLSSocket(wire, { isServer: true, ...standIn.tls });
    serve(secure.on('error', () => {}).on('secure', () => standIn.serverNames.push(secure.servername)));
  }

  function serve(socket) {
    let unread = Buffer.alloc(0);
    let unanswered = false;
    const packets = [];
    socket.on('data', (data) => {
      unread = bytes(unread, data);
      while (unread.length >= 8 && unread.length >= unread.readUInt16BE(2)) {
        const [type, status] = unread;
        packets.push(unread.subarray(8, unread.readUInt16BE(2)));
        unread = unread.subarray(unread.readUInt16BE(2));
        if (!(status & 1)) continue;
        // A request that is cancelled still gets its own end, ahead of the acknowledgement.
        if (type === PACKET.attention && unanswered) send(socket, done(2));
        replyTo(type, Buffer.concat(packets.splice(0)), socket).then((reply) => {
          unanswered = !reply;
          if (reply) send(socket, reply);
          if (type === PACKET.prelogin && standIn.tls) encrypt(socket);
        });
      }
    });
  }

  const server = createServer({ noDelay: true }, (socket) => {
    sockets.add(socket);
    serve(socket.on('error', () => {}).on('close', () => sockets.delete(socket)));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => {
    for (const socket of sockets) socket.destroy();
    server.close();
  });
  standIn.connectionString = `Server=127.0.0.1,${server.address().port};User Id=app;Password=hunter2;Encrypt=false`;
  return standIn;
}
