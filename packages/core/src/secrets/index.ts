/** `@nexjob/core/secrets`: how the dashboard, the command line and spans show jobs without their secrets. */

export { withoutUrlSecrets } from '../support/url-secrets.js';
export type { Field, Mask } from './fields.js';
export { type Json, MOST_LEVELS, TAG } from './notation.js';
export { MASK, Redactor } from './redactor.js';
