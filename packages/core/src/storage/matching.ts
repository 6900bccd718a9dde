/** The filters of a search, for a store that applies them in JavaScript. */

import type { JobQuery } from './contract.js';
import type { StoredJob } from './rows.js';

/** Whether a job passes every filter but `queue`, `state` and `text`. */
export const matchesFields = (job: StoredJob, query: JobQuery): boolean =>
  (query.name === undefined || job.name === query.name) &&
  (query.tag === undefined || job.tags.includes(query.tag)) &&
  (query.partition === undefined || job.partition === query.partition) &&
  (query.lane === undefined || job.lane === query.lane) &&
  (query.node === undefined || job.node === query.node) &&
  (query.idFrom === undefined || job.id >= query.idFrom) &&
  (query.idBelow === undefined || job.id < query.idBelow);

/** Lowers the case of ASCII letters only, which is what every database can do alike. */
export const foldAscii = (text: string): string => text.replace(/[A-Z]+/g, (letters) => letters.toLowerCase());

/** Whether a job that was read with its input passes the `text` filter. */
export function hasText({ input = '', error }: Pick<StoredJob, 'input' | 'error'>, text: string): boolean {
  const pattern = foldAscii(text);
  return foldAscii(input).includes(pattern) || foldAscii(error).includes(pattern);
}
