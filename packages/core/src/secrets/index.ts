/** `@nexjob/core/secrets`: how the dashboard and the command line show jobs without their secrets. */

export type { Field, Mask } from './fields.js';
export { type Json, MOST_LEVELS, TAG } from './notation.js';
export { MASK, Redactor } from './redactor.js';
