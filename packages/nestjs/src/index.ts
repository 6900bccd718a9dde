export { Job, type JobOptions, Recurring, type ScheduleOptions } from './decorators.js';
export { NexJobHealthIndicator } from './health.js';
export { NexJobModule } from './module.js';
export type { NexJobModuleOptions, NexJobTestOptions } from './options.js';
export { NexJobService, TestNexJobService } from './service.js';
