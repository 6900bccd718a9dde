import type { Engine } from '../engine/engine.js';
import { itemsOf, type OutputChunk, type OutputItem, OutputLog } from '../engine/output-log.js';
import { StorageUnavailableError } from '../errors.js';
import { NOTE } from '../jobs/notes.js';
import { NonRetryableError } from '../jobs/steering.js';
import { codecOf } from '../jobs/stored-text.js';
import { serially } from '../support/async.js';
import { backoff, nextTurn, sleep } from '../support/clock.js';
import { batches } from '../support/lists.js';
import type { HandlerCall } from './handler-call.js';
import type { HeldJob } from './held-job.js';

/** A handler that does not await its emits may hold all of them in memory. */
const MAX_OUTPUT_MIB = 128;
const CHUNK_ITEMS = 1000;
const CHUNK_WEIGHT = 256 * 1024;

/** Stores what a run emits, in order, leaving out what an earlier run of the same attempt has stored. */
export class Output {
  private readonly log: OutputLog;
  private readonly waiting: OutputItem[] = [];
  private characters = 0;
  private last: OutputChunk | undefined;
  /** Says whether the next item from outside a step repeats an earlier run's. It is made at the first write. */
  private isRepeat: ((text: string) => boolean) | undefined;

  constructor(
    private readonly engine: Pick<Engine, 'store' | 'writer' | 'clock' | 'report'>,
    private readonly held: HeldJob,
    private readonly call: HandlerCall,
  ) {
    this.log = new OutputLog(engine.store);
  }

  /** Resolves once the item is stored. It never rejects, since its promise is often dropped. */
  emit(text: string, inStep: boolean): Promise<void> {
    if (this.call.ended || this.held.lost) return Promise.resolve();
    this.characters += text.length + 1;
    if (this.characters > MAX_OUTPUT_MIB * 1024 * 1024) {
      throw new NonRetryableError(`One run of a job can emit at most ${MAX_OUTPUT_MIB} MiB`);
    }
    this.waiting.push([text, inStep]);
    const stored = this.held.writing(this.flush());
    // On a store with one writer, the write waits for the very transaction that the handler is in.
    return this.held.completion ? Promise.resolve() : stored;
  }

  private readonly flush = serially(async () => {
    await nextTurn(this.engine.clock);
    try {
      this.isRepeat ??= await this.recogniseReplay();
      const fresh: OutputItem[] = [];
      for (const item of this.waiting.splice(0)) if (item[1] || !this.isRepeat(item[0])) fresh.push(item);
      for (const items of batches(fresh, CHUNK_ITEMS, ([text]) => text.length, CHUNK_WEIGHT)) await this.store(items);
    } catch (error) {
      this.engine.report(error, "storing a job's output");
    }
  });

  private get attempt(): Pick<OutputChunk, 'attempt' | 'errors'> {
    return { attempt: this.held.job.attempts, errors: this.held.meta.errors ?? 0 };
  }

  /** The last chunk, if this attempt stored it. */
  private get lastOfAttempt(): OutputChunk | undefined {
    const { attempt, errors } = this.attempt;
    return this.last?.attempt === attempt && this.last.errors === errors ? this.last : undefined;
  }

  private async readLast(): Promise<void> {
    this.last = await this.patiently(() => this.log.last(this.held.job.id));
  }

  /**
   * A run that follows a wait takes the same path as the last, so its first items are repeats even if they hold the time
   * of day. One that has a checkpoint, or follows a snooze or a shutdown, may not, so its items are compared.
   */
  private async recogniseReplay(): Promise<(text: string) => boolean> {
    await this.readLast();
    const { meta, notes } = this.held;
    const { attemptFrom = 0, outsideSteps = 0 } = this.lastOfAttempt ?? {};
    let left = outsideSteps;
    if (meta.asleep && notes?.[NOTE.checkpoint] === undefined) return () => left-- > 0;
    const earlier = left > 0 ? await this.patiently(() => this.textsOutsideSteps(attemptFrom)) : [];
    return (text) => {
      left = left > 0 && earlier[outsideSteps - left] === text ? left - 1 : -1;
      return left >= 0;
    };
  }

  private async textsOutsideSteps(from: number): Promise<string[]> {
    const texts: string[] = [];
    for await (const chunk of this.log.after(this.held.job.id, from)) {
      if (codecOf(chunk.items) !== undefined) break;
      for (const [text, inStep] of itemsOf(chunk)) if (!inStep) texts.push(text);
    }
    return texts;
  }

  private async store(items: readonly OutputItem[]): Promise<void> {
    const { store, writer, clock } = this.engine;
    const { held } = this;
    const { job } = held;
    for (let conflicts = 0; !held.lost; conflicts++) {
      const chunk = this.chunkOf(items);
      const records = this.log.append(job.id, chunk);
      // After `ctx.complete` the job may have ended already, so the write cannot be guarded by it.
      const change = held.completion ? { records } : { moves: [{ job, effects: { records } }] };
      const options = { revision: store.newId(), byHolder: true };
      if (await this.patiently(() => writer.commit(change, options))) {
        this.last = chunk;
        return;
      }
      // The job is lost, or a transaction has it locked, or a write whose reply was lost got through.
      const current = (await this.patiently(() => store.get([job.id]))).get(job.id);
      await this.readLast();
      if (this.last?.from === chunk.from && this.last.at === chunk.at && this.last.to === chunk.to) return;
      if (!current || (current.revision !== job.revision && !held.completion)) held.lose();
      else await sleep(clock, backoff(clock, conflicts, 5, 200));
    }
  }

  private chunkOf(items: readonly OutputItem[]): OutputChunk {
    const from = this.last?.to ?? 0;
    const { attemptFrom = from, outsideSteps = 0 } = this.lastOfAttempt ?? {};
    return {
      from,
      to: from + items.length,
      ...this.attempt,
      attemptFrom,
      outsideSteps: outsideSteps + items.filter(([, inStep]) => !inStep).length,
      at: Math.floor(this.engine.store.now()),
      items: JSON.stringify(items),
    };
  }

  /** Repeats a call through an outage, as the job's outcome will be. */
  private async patiently<T>(call: () => Promise<T>): Promise<T> {
    const { clock } = this.engine;
    for (let failures = 0; ; failures++) {
      try {
        return await call();
      } catch (error) {
        if (!(error instanceof StorageUnavailableError) || this.held.lost) throw error;
        this.engine.report(error, "storing a job's output");
        await sleep(clock, backoff(clock, failures, 50, 1000));
      }
    }
  }
}
