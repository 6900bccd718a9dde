import { Body, Controller, Get, NotFoundException, Param, ParseUUIDPipe, Put, Query } from '@nestjs/common';
import { NexJobService } from '@nexjob/nestjs';
import { fromTypeORM } from '@nexjob/postgres';
import { DataSource, Raw } from 'typeorm';
import { z } from 'zod';
import { Customer } from '../customers/customer.entity';
import { matching } from '../schema.pipe';
import { WebhookJob } from '../webhooks/webhook.job';
import { IndexJob } from './index.job';
import { Product } from './product.entity';

const details = z.object({ name: z.string().min(1) });

@Controller('customers/:customerId/products')
export class ProductsController {
  constructor(
    private readonly database: DataSource,
    private readonly jobs: NexJobService,
  ) {}

  @Put(':sku')
  save(
    @Param('customerId', ParseUUIDPipe) customerId: string,
    @Param('sku') sku: string,
    @Body(matching(details)) { name }: z.infer<typeof details>,
  ) {
    return this.database.transaction(async (manager) => {
      if (!(await manager.existsBy(Customer, { id: customerId }))) throw new NotFoundException();
      await manager.upsert(Product, { customerId, sku, name }, ['customerId', 'sku']);
      const tx = fromTypeORM(manager);
      await this.jobs.enqueue(IndexJob, { customerId }, { tx });
      await this.jobs.enqueue(WebhookJob, { customerId, event: { type: 'product.saved', sku, name } }, { tx });
      return { sku, name };
    });
  }

  @Get()
  search(@Param('customerId', ParseUUIDPipe) customerId: string, @Query('q', matching(z.string())) q: string) {
    const words = Raw((column) => `${column} @@ plainto_tsquery('english', :q)`, { q });
    return this.database.manager.findBy(Product, { customerId, words });
  }
}
