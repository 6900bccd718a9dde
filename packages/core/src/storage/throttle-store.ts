import type { StoreContext } from './contract.js';
import type { RecordChange, StoredRecord } from './rows.js';

/** A place other than the main store in which nodes share their throttles. Core holds all the policy. */
export interface ThrottleStore {
  /** Names it in messages. */
  readonly name: string;
  /** The longest that one job may hold a slot, in milliseconds. */
  readonly ttl?: number | undefined;
  /** Does not wait for the server: while that is away, calls reject promptly and nodes throttle by themselves. */
  connect(context: StoreContext): TableStore;
}

/** Versioned values by key. */
export interface TableStore {
  /** Reads those of up to 1,000 keys that exist. */
  read(keys: readonly string[]): Promise<Omit<StoredRecord, 'dueAt'>[]>;
  /**
   * Applies every change if every guard holds, and otherwise none. A repeat answers `true`. A value is of no use
   * after its `lifetime`, in milliseconds, and can then be dropped.
   */
  write(changes: readonly TableChange[], revision: string): Promise<boolean>;
  close(): Promise<void>;
}

/** A compare-and-set on one value. */
export interface TableChange extends Pick<RecordChange, 'key' | 'expected' | 'value'> {
  readonly lifetime: number;
}
