import { Job } from '@nexjob/nestjs';
import { DataSource } from 'typeorm';
import { Product } from './product.entity';

/** A burst of edits rebuilds a customer's index once, soon after the last of them. */
@Job({ name: 'index', debounce: { key: ({ customerId }) => customerId, wait: '2s', maxWait: '1m' } })
export class IndexJob {
  constructor(private readonly database: DataSource) {}

  async execute({ customerId }: { customerId: string }) {
    await this.database.manager.update(Product, { customerId }, { words: () => "to_tsvector('english', name)" });
  }
}
