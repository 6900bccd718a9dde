import assert from 'node:assert/strict';
import { testServers } from '../runner/programs.mjs';
import { now, perSecond, tally } from '../workload/jobs.mjs';
import * as broker from '../workload/rabbitmq.mjs';
import { rateRow } from '../workload/scenario.mjs';

/** A task that fills the broker, and answers with where the messages are. */
export const publish = (bench, url) => broker.publish(url, bench.size);

/** NexJob's trigger, on an instance that runs no jobs. */
async function throughTrigger(bench, source, { onConnected, onStored }) {
  const triggerFor = async (job) => {
    const trigger = await broker.trigger(source, job);
    const watch = (intake) => ({
      ...intake,
      connected() {
        onConnected();
        intake.connected();
      },
    });
    return { ...trigger, run: (intake) => trigger.run(watch(intake)) };
  };
  const client = await bench.connect({ workers: 0, triggerFor });
  client.nexjob.on('enqueued', onStored);
  await client.nexjob.start();
  return { client };
}

/** A plain consumer that calls a peer's enqueue for each message. */
async function throughEnqueue(bench, source, { onConnected, onStored }) {
  const client = await bench.connect();
  const handle = (body) => client.enqueue({ body }).then(onStored);
  return { client, stop: await broker.consume(source, { onConnected, handle }) };
}

/** Has another process publish the messages, then times a consumer from connecting until the last is stored. */
async function measure(bench) {
  const count = bench.size;
  const server = await testServers.rabbitMq();
  try {
    const source = await bench.elsewhere(import.meta.url, publish, server.url);
    const stored = tally(count);
    let started;
    let seen = 0;
    const consume = bench.library === 'nexjob' ? throughTrigger : throughEnqueue;
    const { client, stop } = await consume(bench, source, {
      onConnected() {
        started ??= now();
      },
      onStored: () => stored.record(seen++),
    });
    await stored.allSeen();
    const rate = perSecond(count, now() - started);

    await stop?.();
    const { other } = await client.counts();
    await client.close();
    assert.ok(other === count && seen === count, `${count} messages made ${other} jobs, in ${seen} enqueues.`);
    return { rate };
  } finally {
    await server.stop();
  }
}

export const scenarios = {
  rabbitmq: {
    sizes: { postgres: { nexjob: 50_000, bullmq: 4000 } },
    rows: [rateRow('From RabbitMQ to stored jobs')],
    measure,
  },
};
