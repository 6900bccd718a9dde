import type { Storage, Store } from '@nexjob/core/storage';
import { type TestContext, test, vi } from 'vitest';
import type { Namespace, StorageFactory, StorageRecipe, Transaction } from '../factory.js';
import { storeContext } from './context.js';
import { StoreProcess } from './store-process.js';

/** The suite brings its own limit, so that it needs no vitest settings. */
export const TEST_TIMEOUT = 60_000;

/** One test's namespace and all that it opens there, which is closed in reverse order when the test ends. */
export class Sandbox {
  readonly #factory: StorageFactory;
  readonly #namespace: Namespace;
  readonly #test: TestContext;
  readonly storage: Storage;

  private constructor(factory: StorageFactory, namespace: Namespace, test: TestContext) {
    this.#test = test;
    this.#factory = factory;
    this.#namespace = namespace;
    this.storage = namespace.storage;
    this.defer(() => namespace.cleanUp?.());
  }

  static async create(factory: StorageFactory, test: TestContext): Promise<Sandbox> {
    return new Sandbox(factory, await factory.create(), test);
  }

  /** Another namespace, for the same test. */
  sibling(): Promise<Sandbox> {
    return Sandbox.create(this.#factory, this.#test);
  }

  /** Runs when the test ends, before everything that was deferred earlier. */
  defer(close: () => unknown): void {
    this.#test.onTestFinished(async () => void (await close()), TEST_TIMEOUT);
  }

  /** Ends the test as skipped if the store lacks something optional. */
  skipUnless(feature: unknown): void {
    if (!feature) this.#test.skip();
  }

  get recipe(): StorageRecipe {
    return this.#factory.recipe!(this.#namespace);
  }

  async connect(): Promise<Store> {
    const store = await this.storage.connect(storeContext);
    // A test may close the store itself, and the contract does not say that a store can be closed twice.
    const close = vi.spyOn(store, 'close');
    this.defer(() => close.mock.calls.length > 0 || store.close());
    return store;
  }

  /** Opens connections all at once. If one fails, the rest are still waited for, so that they get closed. */
  async connectMany(count: number): Promise<Store[]> {
    const attempts = Array.from({ length: count }, () => this.connect());
    await Promise.allSettled(attempts);
    return Promise.all(attempts);
  }

  async spawn(): Promise<StoreProcess> {
    const child = new StoreProcess(this.recipe);
    this.defer(() => child.kill());
    await child.ready;
    return child;
  }

  /** Begins a transaction, which is rolled back if the test leaves it open. */
  async begin(): Promise<Transaction> {
    const transaction = await this.#factory.begin!(this.#namespace);
    let ended: Promise<unknown> | undefined;
    const end = (how: 'commit' | 'rollback') => () => {
      ended ??= transaction[how]();
      return ended;
    };
    this.defer(end('rollback'));
    return { tx: transaction.tx, commit: end('commit'), rollback: end('rollback') };
  }

  /** Repeats a call after a passing fault such as a deadlock, as core does. */
  async persist<T>(call: () => Promise<T>): Promise<T> {
    for (let tries = 1; ; tries++) {
      try {
        return await call();
      } catch (error) {
        if (tries === 10 || this.storage.faultOf(error) === undefined) throw error;
      }
    }
  }
}

/** Declares a test that gets an open store in a namespace of its own. */
export type StoreTest = (
  title: string,
  body: (store: Store, sandbox: Sandbox) => Promise<void>,
  timeout?: number,
) => void;

/** Declares a test that gets a namespace nobody has connected to. */
export function sandboxTest(
  factory: StorageFactory,
  title: string,
  body: (sandbox: Sandbox) => Promise<void>,
  timeout = TEST_TIMEOUT,
): void {
  test(title, { timeout }, async (context) => body(await Sandbox.create(factory, context)));
}

/** The `test` of a provider's store-level topics. */
export const storeTest =
  (factory: StorageFactory): StoreTest =>
  (title, body, timeout) =>
    sandboxTest(factory, title, async (sandbox) => body(await sandbox.connect(), sandbox), timeout);

/** Waits until a check stops throwing. */
export const eventually = <T>(check: () => T | Promise<T>): Promise<T> =>
  vi.waitFor(check, { timeout: 20_000, interval: 10 });
