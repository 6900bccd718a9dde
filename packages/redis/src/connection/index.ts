/** `@nexjob/redis/connection`: what `@nexjob/distributed-throttle` builds in. It is not for applications. */

export { RedisFault } from './faults.js';
export { ENDPOINT_OPTIONS, endpointOf } from './options.js';
export { Primary } from './primary.js';
