import { FILTER_FIELDS } from '../../../src/vocabulary.js';
import type { ReadArgs } from '../../lib/api.js';
import { dateTime } from '../../lib/format.js';
import { given, type Params } from '../../lib/router.js';

export type Filter = ReadArgs<'jobs'>['filter'];

export const LABELS = {
  status: 'Status',
  queue: 'Queue',
  text: 'Text',
  name: 'Name',
  tag: 'Tag',
  partition: 'Partition',
  since: 'Enqueued from',
  until: 'Enqueued before',
  failure: 'Error',
};

export const isTime = (text = '') => !Number.isNaN(Date.parse(text));

/** The filter in an address, without whatever else a link has picked up. The server says what is wrong with it. */
export const filterIn = (params: Params): Filter =>
  given({
    status: params.status?.trim().toLowerCase(),
    ...Object.fromEntries(FILTER_FIELDS.map((name) => [name, params[name]])),
  });

/** One field of a filter in words, such as `Queue: mail`. */
export function describeField(filter: Filter, name: keyof Filter): string {
  const value = filter[name]!;
  if (name === 'failure') return 'One kind of error';
  return `${LABELS[name]}: ${(name === 'since' || name === 'until') && isTime(value) ? dateTime(value) : value}`;
}
