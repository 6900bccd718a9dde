/** The invariants about enqueues that share a job, and jobs that share a run. */
import { type Check, group } from '../history.js';
import { firstOverLimit } from './limits.js';

/** The runs of a debounce key never overlap, and each enqueue is followed by a run with its input or a later one. */
export const debounceHolds: Check = function* (history) {
  for (const [key, runs] of group(history.runs.values(), (run) => history.jobs.get(run.id) && run.debounce)) {
    const over = firstOverLimit(runs, 1);
    if (over) yield `For the debounce key ${key}, run ${over.run.run} began beside ${over.beside}`;
  }
  const edits = history.all('enqueue').filter(({ debounce }) => debounce !== undefined);
  const answeredAt = new Map(edits.flatMap(({ ref, id, at }) => (id ? [[ref, at] as const] : [])));
  for (const { ref, id = '', began } of edits) {
    const job = history.jobs.get(id);
    if (!job || job.times('cancelJob') + job.times('deleteJob') > 0 || job.final?.error === 'OrphanedError') continue;
    if (!job.runs.some(({ at, edit = '' }) => at >= began && (answeredAt.get(edit) ?? Infinity) >= began)) {
      yield `The debounced enqueue ${ref} was not followed by a run of ${id} with its input or a later one`;
    }
  }
};

/** A batch stays within its size and one partition, and an item's last attempt is made alone. */
export const batchesHold: Check = function* (history) {
  for (const [name, items] of group(history.runs.values(), (run) => run.batch?.name)) {
    const { size, partition } = items[0]!.batch!;
    if (items.length > size) yield `Batch ${name} had ${items.length} items, of ${size} allowed`;
    if (items.some(({ batch }) => batch!.partition !== partition)) yield `Batch ${name} mixed partitions`;
    const last = items.find(
      ({ id, attempt, maxAttempts }) => history.jobs.has(id) && attempt > 1 && attempt === maxAttempts,
    );
    if (last && items.length > 1) yield `The last attempt of ${last.id} was not made alone, in batch ${name}`;
  }
};
