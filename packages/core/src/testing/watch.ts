import { WaitTimeoutError } from '../errors.js';

/** Runs jobs and moves the clock until `met` holds, or for as long as a test may wait. */
type Drive = (met: () => boolean) => Promise<void>;

/** A watch that runs jobs and moves the clock while its consumer waits for an event, as `waitFor` does. */
export function driven<T>(watch: AsyncIterableIterator<T>, drive: Drive): AsyncIterableIterator<T> {
  const iterator: AsyncIterableIterator<T> = {
    [Symbol.asyncIterator]: () => iterator,
    return: () => watch.return!(),
    next() {
      let settled = false;
      const event = watch.next().finally(() => {
        settled = true;
      });
      const givenUp = drive(() => settled).then(() => {
        if (settled) return event;
        throw new WaitTimeoutError('Nothing will change the watched job. control.explain says why it does not run');
      });
      return Promise.race([event, givenUp]).catch(async (error) => {
        await watch.return!();
        throw error;
      });
    },
  };
  return iterator;
}
