/// <reference types="node" preserve="true" />
/** `@nexjob/core/storage`: what the author of a storage provider needs. */

export { ConfigurationError } from '../errors.js';
export { type Clock, systemClock, type Timer } from '../support/clock.js';
export { chunks, groupBy } from '../support/lists.js';
export type { Logger } from '../support/logger.js';
export { checkOptions, positiveDuration } from '../support/options.js';
export type * from './contract.js';
export * from './faults.js';
export * from './matching.js';
export * from './order.js';
export { prepareSchema } from './prepare-schema.js';
export * from './rows.js';
export * from './table.js';
export type * from './throttle-store.js';
