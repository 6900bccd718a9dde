import { Module } from '@nestjs/common';
import { TerminusModule } from '@nestjs/terminus';
import { TypeOrmModule } from '@nestjs/typeorm';
import { basicAuth } from '@nexjob/dashboard';
import { NexJobModule } from '@nexjob/nestjs';
import { postgresStorage } from '@nexjob/postgres';
import { Customer } from './customers/customer.entity';
import { CustomersController } from './customers/customers.controller';
import { Mailer } from './customers/mailer';
import { WelcomeJob } from './customers/welcome.job';
import { HealthController } from './health.controller';
import { IndexJob } from './products/index.job';
import { Product } from './products/product.entity';
import { ProductsController } from './products/products.controller';
import { WebhookJob } from './webhooks/webhook.job';

const { DATABASE_URL, DASHBOARD_PASSWORD } = process.env;

@Module({
  imports: [
    TypeOrmModule.forRoot({ type: 'postgres', url: DATABASE_URL, entities: [Customer, Product], synchronize: true }),
    NexJobModule.forRoot({
      storage: postgresStorage({ connectionString: DATABASE_URL }),
      queueOptions: { webhooks: { circuitBreaker: { perPartition: true } } },
      dashboard: DASHBOARD_PASSWORD
        ? { authorize: basicAuth({ username: 'ops', password: DASHBOARD_PASSWORD }) }
        : undefined,
    }),
    TerminusModule,
  ],
  controllers: [CustomersController, ProductsController, HealthController],
  providers: [Mailer, WelcomeJob, IndexJob, WebhookJob],
})
export class AppModule {}
