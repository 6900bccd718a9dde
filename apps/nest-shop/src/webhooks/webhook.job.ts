import type { JobContext } from '@nexjob/core';
import { Job } from '@nexjob/nestjs';
import { DataSource } from 'typeorm';
import { Customer } from '../customers/customer.entity';

/** Each customer is a partition, with a limit and a circuit of its own, so a slow or dead one holds up no other. */
@Job({
  name: 'webhook',
  queue: 'webhooks',
  timeout: '10s',
  partition: ({ customerId }) => customerId,
  throttle: [{ resource: 'webhooks', maxConcurrent: 2, perPartition: true, scope: 'cluster' }],
})
export class WebhookJob {
  constructor(private readonly database: DataSource) {}

  async execute({ customerId, event }: { customerId: string; event: object }, ctx: JobContext) {
    const { webhookUrl } = await this.database.manager.findOneByOrFail(Customer, { id: customerId });
    const response = await fetch(webhookUrl, {
      method: 'POST',
      // A job runs at least once, and its id lets the receiver drop a repeat.
      headers: { 'content-type': 'application/json', 'webhook-id': ctx.id },
      body: JSON.stringify(event),
      redirect: 'error',
      signal: ctx.signal,
    });
    await response.body?.cancel();
    if (!response.ok) throw new Error(`The webhook answered ${response.status}`);
  }
}
