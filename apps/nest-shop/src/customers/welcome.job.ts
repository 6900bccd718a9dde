import { Job } from '@nexjob/nestjs';
import { DataSource } from 'typeorm';
import { Customer } from './customer.entity';
import { Mailer } from './mailer';

@Job({ name: 'welcome' })
export class WelcomeJob {
  constructor(
    private readonly database: DataSource,
    private readonly mailer: Mailer,
  ) {}

  async execute({ customerId }: { customerId: string }) {
    const { email } = await this.database.manager.findOneByOrFail(Customer, { id: customerId });
    await this.mailer.send(email, 'Welcome to the shop');
  }
}
