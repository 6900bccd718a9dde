import { importWorkspacePackage, requireFrom } from '../runner/workspace.mjs';
import { inBatches, namespace as queue } from './jobs.mjs';

const folder = 'packages/trigger-rabbitmq';
const { connect } = requireFrom(folder)('amqplib');

/** The trigger's default. */
const prefetch = 500;

/** A backlog of persistent messages in a durable classic queue. */
export async function publish(url, count) {
  const connection = await connect(url, { noDelay: true });
  const channel = await connection.createConfirmChannel();
  await channel.deleteQueue(queue);
  await channel.assertQueue(queue);
  await inBatches(count, (batch) => {
    for (const input of batch) channel.sendToQueue(queue, Buffer.from(JSON.stringify(input)), { persistent: true });
    return channel.waitForConfirms();
  });
  await connection.close();
  return { url, queue };
}

export const trigger = async (source, job) =>
  (await importWorkspacePackage(folder)).rabbitMqTrigger({ ...source, job });

/** The plain consumer: it handles all that it has prefetched at once, and acknowledges each message afterwards. */
export async function consume({ url }, { onConnected, handle }) {
  const connection = await connect(url, { noDelay: true });
  const channel = await connection.createChannel();
  await channel.prefetch(prefetch);
  await channel.consume(queue, async (message) => {
    await handle(message.content.toString());
    channel.ack(message);
  });
  onConnected();
  return () => channel.close().then(() => connection.close());
}
