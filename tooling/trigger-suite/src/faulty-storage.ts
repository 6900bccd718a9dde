import { memoryStorage, type Storage } from '@nexjob/core';
import type { Store, Write } from '@nexjob/core/storage';

class Outage extends Error {}

/** The methods of a store. */
export type Method = keyof Store;

/** Whether this call stores new jobs. */
export const storesJobs = (method: string, [first]: readonly unknown[]): boolean =>
  method === 'insert' || (method === 'commit' && (first as Write).inserts.length > 0);

/** A memory store that can be made to fail. */
export class FaultyStorage implements Storage {
  readonly name = 'faulty';
  readonly transactions = false;
  /** `refusing` is an error that is no passing fault, such as a full disk. `mute` stores jobs and loses the reply. */
  fault: 'down' | 'refusing' | 'mute' | undefined;
  /** Calls that stored jobs. */
  writes = 0;
  private readonly memory = memoryStorage();

  faultOf(error: unknown) {
    return error instanceof Outage ? 'unknown' : undefined;
  }

  async connect(...args: Parameters<Storage['connect']>): Promise<Store> {
    const store = await this.memory.connect(...args);
    const call = async (method: Method, given: unknown[]) => {
      const writing = storesJobs(method, given);
      if (this.fault === 'down' && method !== 'close') throw new Outage('the test has stopped it');
      if (this.fault === 'refusing' && writing) throw new Error('the disk is full');
      const answer = await Reflect.apply(store[method]!, store, given);
      if (writing) this.writes++;
      if (this.fault === 'mute' && writing) throw new Outage('the reply was lost');
      return answer;
    };
    return storeThat(call);
  }
}

/** A store whose every method is `call`. */
export const storeThat = (call: (method: Method, args: unknown[]) => Promise<unknown>): Store =>
  new Proxy({} as Store, {
    get: (_, method) => (method === 'then' ? undefined : (...args: unknown[]) => call(method as Method, args)),
  });
