import { Body, Controller, Post } from '@nestjs/common';
import { NexJobService } from '@nexjob/nestjs';
import { fromTypeORM } from '@nexjob/postgres';
import { DataSource } from 'typeorm';
import { z } from 'zod';
import { matching } from '../schema.pipe';
import { Customer } from './customer.entity';
import { WelcomeJob } from './welcome.job';

const signUp = z.object({ email: z.email(), webhookUrl: z.url({ protocol: /^https?$/ }) });

@Controller('customers')
export class CustomersController {
  constructor(
    private readonly database: DataSource,
    private readonly jobs: NexJobService,
  ) {}

  /** The customer and the job are stored together, or neither is. */
  @Post()
  signUp(@Body(matching(signUp)) details: z.infer<typeof signUp>) {
    return this.database.transaction(async (manager) => {
      const customer = await manager.save(Customer, details);
      await this.jobs.enqueue(WelcomeJob, { customerId: customer.id }, { tx: fromTypeORM(manager) });
      return customer;
    });
  }
}
