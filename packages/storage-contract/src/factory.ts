import type { Storage } from '@nexjob/core/storage';

/** A fresh, empty place for one test's data: a schema, a key prefix, a file. It may carry fields of your own. */
export interface Namespace {
  /** Not yet connected to, so that the suite sees the first migration. */
  readonly storage: Storage;
  /** Deletes the data. Called once the test's connections, transactions and processes have ended. */
  cleanUp?(): unknown;
}

/** How another process builds the same storage: `(await import(module))[exportName](options)`. */
export interface StorageRecipe {
  /** The `file:` URL of a module that Node can import as it is. */
  readonly module: string;
  readonly exportName: string;
  /** Travels as JSON. */
  readonly options?: unknown;
}

/** A transaction that a user of the provider might have open. */
export interface Transaction {
  /** What that user would pass as `tx`. */
  readonly tx: object;
  /** Each also releases the connection. The suite calls exactly one of the two. */
  commit(): Promise<unknown>;
  rollback(): Promise<unknown>;
}

/** Tells the suite how to reach a provider, and what its store can do. */
export interface StorageFactory<N extends Namespace = Namespace> {
  /** The suite's title. */
  readonly name?: string;
  /** Called for each test. */
  create(): N | Promise<N>;
  /** Adds the tests that use child processes. */
  recipe?(namespace: N): StorageRecipe;
  /** Adds the tests of the caller's transaction. Two may be open at once. */
  begin?(namespace: N): Promise<Transaction>;
  /** `false` if the store cannot tell who is connected, as through a pooler. It must then list nobody. */
  readonly presence?: boolean;
  /** `false` if notifications never arrive, which leaves polling. */
  readonly hints?: boolean;
  /** `false` if an open transaction shuts out every other writer, as in SQLite. */
  readonly concurrentWriters?: boolean;
}
