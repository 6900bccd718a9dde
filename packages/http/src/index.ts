export { type Access, type Authorize, bearerAuth } from './access.js';
export { jobsApi } from './api.js';
export type { JobsApiOptions } from './options.js';
export { type JobsServer, type JobsServerOptions, startJobsApi } from './server.js';
