import { type FrameProxy, startFrameProxy } from './frame-proxy.js';

const METHOD_FRAME = 1;
const FRAME_END = 0xce;
/** Methods of AMQP's `basic` class, each as its class and method ids. */
const BASIC = { consumeOk: 0x003c_0015, cancel: 0x003c_001e, ack: 0x003c_0050, nack: 0x003c_0078 };

const methodOf = (frame: Buffer) => (frame[0] === METHOD_FRAME ? frame.readUInt32BE(7) : undefined);

function methodFrame(channel: number, method: number, fields: readonly number[]): Buffer {
  const frame = Buffer.from([METHOD_FRAME, ...Buffer.alloc(10), ...fields, FRAME_END]);
  frame.writeUInt16BE(channel, 1);
  frame.writeUInt32BE(4 + fields.length, 3);
  frame.writeUInt32BE(method, 7);
  return frame;
}

/**
 * Starts a proxy that gives any RabbitMQ the consumer timeout of version 4.3. `timeOutConsumers` cancels each consumer
 * and requeues its messages. The channel stays open, and late acknowledgements on it are ignored.
 */
export async function startRabbitMqProxy(url: string): Promise<FrameProxy & { timeOutConsumers(): void }> {
  const timeOuts: (() => void)[] = [];
  const sizeOf = (start: Buffer) => (start.toString('latin1', 0, 4) === 'AMQP' ? 8 : 8 + start.readUInt32BE(3));
  const proxy = await startFrameProxy(url, sizeOf, (client, server) => {
    const timedOut = new Set<number>();
    return {
      request: (frame) =>
        methodOf(frame) === BASIC.ack && timedOut.has(frame.readUInt16BE(1)) ? Buffer.alloc(0) : frame,
      reply(frame) {
        if (methodOf(frame) !== BASIC.consumeOk) return frame;
        const channel = frame.readUInt16BE(1);
        // The consumer's tag, and the flag that asks for no reply.
        const cancel = methodFrame(channel, BASIC.cancel, [...frame.subarray(11, -1), 1]);
        // Delivery tag 0 with the flags `multiple` and `requeue` gives back every message of the channel.
        const requeue = methodFrame(channel, BASIC.nack, [...Buffer.alloc(8), 3]);
        timeOuts.push(() => {
          timedOut.add(channel);
          server.write(Buffer.concat([cancel, requeue]));
          client.write(cancel);
        });
        return frame;
      },
    };
  });
  return {
    ...proxy,
    timeOutConsumers() {
      for (const timeOut of timeOuts.splice(0)) timeOut();
    },
  };
}
