import { type Enqueued, StorageUnavailableError } from '@nexjob/core';
import type { Enqueue } from '../ledger.js';
import type { Host } from './host.js';

/** What is known of a job before its enqueue is answered. */
export type Offer = Pick<Enqueue, 'ref' | 'delay' | 'line' | 'key' | 'keyLasts' | 'debounce'>;

/** Makes an enqueue, enters its answer for each job, and gives the ids, or none if it failed. */
export async function offer(host: Host, offers: readonly Offer[], call: () => Promise<Enqueued[]>): Promise<string[]> {
  const began = host.now();
  const enter = (each: Offer, rest: Pick<Enqueue, 'answer' | 'id' | 'follows'>) =>
    host.record({ type: 'enqueue', ...each, began, at: host.now(), ...rest });
  try {
    const answers = await call();
    for (const [index, { id, duplicate }] of answers.entries()) {
      const { line } = offers[index]!;
      const before = offers[index - 1]?.line === line ? answers[index - 1] : undefined;
      const follows = line && before?.duplicate === false ? before.id : undefined;
      enter(offers[index]!, { answer: duplicate ? 'duplicate' : 'stored', id, follows });
    }
    return answers.map(({ id }) => id);
  } catch (error) {
    const unsure = error instanceof StorageUnavailableError && error.outcome === 'unknown';
    for (const each of offers) enter(each, { answer: unsure ? 'uncertain' : 'refused' });
    return [];
  }
}
