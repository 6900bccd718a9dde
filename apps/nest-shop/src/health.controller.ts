import { Controller, Get } from '@nestjs/common';
import { HealthCheckService } from '@nestjs/terminus';
import { NexJobHealthIndicator } from '@nexjob/nestjs';

@Controller('health')
export class HealthController {
  constructor(
    private readonly health: HealthCheckService,
    private readonly jobs: NexJobHealthIndicator,
  ) {}

  @Get()
  check() {
    return this.health.check([() => this.jobs.isHealthy()]);
  }
}
