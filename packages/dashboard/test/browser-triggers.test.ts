import { randomUUID } from 'node:crypto';
import { defineJob } from '@nexjob/core';
import { rabbitMq, startProxy } from '@nexjob/test-servers';
import { describeWith } from '@nexjob/test-servers/vitest';
import { rabbitMqTrigger } from '@nexjob/trigger-rabbitmq';
import { connect } from 'amqplib';
import { expect, onTestFinished, test } from 'vitest';
import { browserAndStore, sceneIn } from './support/browser.js';
import { instance } from './support/client.js';

describeWith(rabbitMq, 'with RabbitMQ', (broker) => {
  describeWith(browserAndStore, 'in Chromium', (servers) => {
    test("the Triggers page follows two nodes through the broker's outage", { timeout: 120_000 }, async () => {
      const queue = `orders-${randomUUID()}`;
      const connection = await connect(broker.url);
      const proxy = await startProxy(broker.url);
      onTestFinished(() => Promise.all([connection.close(), proxy.stop()]));
      const channel = await connection.createChannel();
      await channel.assertQueue(queue, { expires: 600_000 });
      const publish = (count) => {
        for (let n = 0; n < count; n++) channel.sendToQueue(queue, Buffer.from('an order'));
      };

      const job = defineJob({ name: 'import-order', execute() {} });
      const options = () => ({ triggers: [rabbitMqTrigger({ job, url: proxy.url, queue })], heartbeatInterval: '1s' });
      const { storage, counts, open } = await sceneIn(servers)(options());
      await instance({ storage, ...options() }).start();
      const { page, see } = await open('triggers');
      const stored = (count) =>
        page.locator('td[data-label=Stored]').getByText(String(count), { exact: true }).waitFor();
      await see('Running on 2 nodes');
      publish(3);
      await stored(3);

      proxy.cut();
      await see('Reconnecting on 2 nodes');
      await see('Last error');
      expect(await page.getByText('Running on').count()).toBe(0);
      publish(4);
      proxy.resume();
      await see('Running on 2 nodes');
      await stored(7);
      await counts({ succeeded: 7 });
    });
  });
});
