import { setImmediate } from 'node:timers';
import { isBusy } from './file.js';
import type { Sql } from './sql.js';

/** No further write begins once writes have held the event loop for this many milliseconds. */
const SLICE = 8;

export interface WriteOptions {
  /** Whether its commit must be flushed to disk, as by default. */
  readonly durable?: boolean;
  /** It does not wait for other writes to share its commit, because core has batched it already. */
  readonly eager?: boolean;
  /** It is one statement, and so needs no transaction around it when it is alone. */
  readonly single?: boolean;
}

interface Pending {
  readonly work: () => unknown;
  readonly durable: boolean;
  readonly single: boolean;
  readonly deadline: number;
  resolve(answer: unknown): void;
  reject(error: unknown): void;
}

/**
 * Takes the write lock without blocking, and lets the writes that are waiting share a commit, and so a disk flush. The
 * lock is never held across a turn of the event loop, so the application's own connection cannot deadlock with it.
 */
export class WriteQueue {
  private readonly waiting: Pending[] = [];
  private scheduled = false;
  /** Until when writes may follow one another without a turn of the event loop. */
  private sliceEnds = 0;

  constructor(
    private readonly sql: Sql,
    private readonly synchronous: string,
    private readonly timeout: number,
    /** Throws if a commit made now could be lost. */
    private readonly checkSafe: () => void,
  ) {}

  /** Resolves once the write is committed. */
  add<T>(work: () => T, { durable = true, eager = false, single = false }: WriteOptions = {}): Promise<T> {
    const now = performance.now();
    // A little sooner than core gives up, so that it learns for certain that nothing was written.
    const deadline = now + this.timeout * 0.9;
    return new Promise((resolve, reject) => {
      this.waiting.push({ work, durable, single, deadline, resolve, reject });
      if (eager && !this.scheduled && now < this.sliceEnds) this.flush();
      else this.schedule(setImmediate);
    });
  }

  private schedule(later: (callback: () => void) => unknown): void {
    if (this.scheduled || this.waiting.length === 0) return;
    this.scheduled = true;
    later(() => {
      this.scheduled = false;
      this.sliceEnds = performance.now() + SLICE;
      this.flush();
    });
  }

  private flush(): void {
    const taken: Pending[] = [];
    try {
      this.checkSafe();
      for (const answer of this.transact(taken)) answer();
      this.schedule(setImmediate);
    } catch (error) {
      const now = performance.now();
      // A busy file fails only the writes that have run out of time. Any other error fails them all.
      const late = this.waiting.findLastIndex(({ deadline }) => deadline < now || !isBusy(error));
      for (const { reject } of [...taken, ...this.waiting.splice(0, late + 1)]) reject(error);
      this.schedule((callback) => setTimeout(callback, 1 + Math.random() * 3));
    }
  }

  /** Moves writes from the queue to `taken` as it runs them, and gives their answers once they are committed. */
  private transact(taken: Pending[]): (() => void)[] {
    const { sql, waiting } = this;
    if (waiting.length === 1 && waiting[0]!.single) {
      const answer = waiting[0]!.work();
      const { resolve } = waiting.shift()!;
      return [() => resolve(answer)];
    }
    const unflushed = waiting.every(({ durable }) => !durable);
    const answers: (() => void)[] = [];
    if (unflushed) sql.db.exec('PRAGMA synchronous = NORMAL');
    try {
      sql.run('BEGIN IMMEDIATE');
      do {
        const pending = waiting.shift()!;
        taken.push(pending);
        answers.push(this.attempt(pending, taken.length + waiting.length === 1));
      } while (waiting.length > 0 && performance.now() < this.sliceEnds);
      sql.run('COMMIT');
      return answers;
    } finally {
      if (sql.db.inTransaction) sql.run('ROLLBACK');
      if (unflushed) sql.db.exec(`PRAGMA synchronous = ${this.synchronous}`);
    }
  }

  /** A write that fails does so alone, unless SQLite has ended the whole transaction, as it does on a full disk. */
  private attempt({ work, resolve, reject }: Pending, alone: boolean): () => void {
    try {
      const answer = alone ? work() : this.sql.atomically(work);
      return () => resolve(answer);
    } catch (error) {
      if (alone || !this.sql.db.inTransaction) throw error;
      return () => reject(error);
    }
  }
}
