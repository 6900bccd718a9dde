import type { Engine } from '../engine/engine.js';
import type { Entry, Records } from '../engine/records.js';
import { type Change, mergeFollowUps, weighChange } from '../engine/writer.js';
import { StorageUnavailableError } from '../errors.js';
import { metaOf } from '../jobs/meta.js';
import { isSuspended, resume } from '../jobs/transitions.js';
import type { Notes } from '../storage/rows.js';
import { Batcher } from '../support/batcher.js';
import { backoff, sleep } from '../support/clock.js';
import { groupBy, unique } from '../support/lists.js';
import type { Invocations } from '../workflows/invocations.js';
import type { Mailboxes } from '../workflows/mailboxes.js';
import type { Rechecks } from '../workflows/rechecks.js';
import type { HeldJob } from './held-job.js';
import { HistoryCache } from './history-cache.js';
import type { Loader } from './loader.js';

/** A run lingers twice as long as its handler was last seen to need, and this many milliseconds more. */
const LEAST_LINGER = 50;
/** A handler that still stirs after lingering this long does so because of its signal, and not for want of time. */
const LONGEST_LINGER = 600_000;
const LOOKS_FOR_SUSPENSION = 20;

interface Request<TQuestion, TAnswer> {
  readonly question: TQuestion;
  resolve(answer: TAnswer): void;
  reject(error: unknown): void;
}

/** Makes a function whose calls, from any number of runs, are answered together. */
function batched<TQuestion, TAnswer>(
  engine: Pick<Engine, 'clock'>,
  answer: (questions: TQuestion[]) => Promise<TAnswer[]>,
  weigh: (question: TQuestion) => number = () => 0,
): (question: TQuestion) => Promise<TAnswer> {
  const batcher = new Batcher<Request<TQuestion, TAnswer>>(engine.clock, {
    size: 1000,
    inFlight: 2,
    weigh: ({ question }) => weigh(question),
    send: (batch) =>
      answer(batch.map(({ question }) => question)).then(
        (answers) => batch.forEach(({ resolve }, index) => void resolve(answers[index]!)),
        (error) => batch.forEach(({ reject }) => void reject(error)),
      ),
  });
  return (question) => new Promise((resolve, reject) => batcher.add({ question, resolve, reject }));
}

/** Reads the first records under a prefix. All prefixes of one kind of record have the same length. */
const firstUnder = <T>(engine: Pick<Engine, 'clock'>, records: Records<T>, limit: number) =>
  batched(engine, async (prefixes: string[]): Promise<Entry<T>[][]> => {
    const found = await records.under(unique(prefixes), { limit });
    const pages = groupBy(found, ({ key }) => key.slice(0, prefixes[0]!.length));
    return prefixes.map((prefix) => pages.get(prefix) ?? []);
  });

const OUTCOMES_AT_FIRST = 100;

/** The reads and writes of all the waits of a node's runs, in batches. */
export class WaitStore {
  readonly mailboxes: Mailboxes;
  readonly invocations: Invocations;
  readonly rechecks: Rechecks;
  readonly histories: HistoryCache;
  readonly firstSignal;
  private readonly firstCall;
  private readonly firstOutcomes;
  private readonly commit: (change: Change) => Promise<boolean>;

  constructor(
    private readonly engine: Pick<Engine, 'store' | 'writer' | 'clock' | 'report'>,
    { mailboxes, invocations, rechecks }: Pick<WaitStore, 'mailboxes' | 'invocations' | 'rechecks'>,
    private readonly loader: Loader,
  ) {
    this.mailboxes = mailboxes;
    this.invocations = invocations;
    this.rechecks = rechecks;
    this.histories = new HistoryCache(engine);
    this.firstSignal = firstUnder(engine, mailboxes.signals, 1);
    this.firstCall = firstUnder(engine, invocations.calls, 1);
    this.firstOutcomes = firstUnder(engine, invocations.outcomes, OUTCOMES_AT_FIRST);
    this.commit = batched(engine, (changes) => engine.writer.commitEach(changes, { byHolder: true }), weighChange);
  }

  /** Repeats a call through an outage, for as long as the run goes on. */
  async patiently<T>(held: HeldJob, call: (failures: number) => Promise<T>): Promise<T> {
    const { clock } = this.engine;
    for (let failures = 0; ; failures++) {
      try {
        return await call(failures);
      } catch (error) {
        if (!(error instanceof StorageUnavailableError) || held.call!.abortReason || held.call!.ended) throw error;
        this.engine.report(error, 'waiting in a job');
        await sleep(clock, backoff(clock, failures, 50, 1000));
      }
    }
  }

  /** The outcomes of an invocation, once all its jobs have been reported. */
  async outcomesOf(invocation: string) {
    if ((await this.firstCall(invocation)).length > 0) return undefined;
    const first = await this.firstOutcomes(invocation);
    return first.length < OUTCOMES_AT_FIRST ? first : this.invocations.outcomes.all(invocation);
  }

  /**
   * Stores a held job's notes together with other changes, and answers `false` if one of their guards fails. It rejects
   * if the job is lost. A write may name a job only once, so a run's writes go one at a time.
   */
  save(held: HeldJob, notes: Notes, ...changes: Change[]): Promise<boolean> {
    const write = async () => {
      held.journal!.count(notes);
      const change = {
        moves: [{ job: held.job, notes }],
        inserts: changes.flatMap(({ inserts = [] }) => inserts),
        records: changes.flatMap(({ records = [] }) => records),
        followUp: mergeFollowUps(changes),
      };
      // A store takes a write for a repeat if any of its jobs exists, so one that may have been stored is repeated alone.
      const applied = await this.patiently(held, (failures) =>
        failures === 0 ? this.commit(change) : this.engine.writer.commit(change, { byHolder: true }),
      );
      // Such a write leaves its revision on nothing, so a repeat of it after a lost reply fails. Its notes tell.
      const stored = applied ? notes : (await this.patiently(held, () => this.loader.load(held))).notes;
      const isStored = Object.entries(notes).every(([name, text]) => stored?.[name] === text);
      if (isStored) held.journal!.adopt(notes);
      return isStored;
    };
    held.lastWait = held.lastWait?.then(write, write) ?? write();
    return held.writing(held.lastWait);
  }

  /**
   * A handler has gone on this long after its job was suspended, so it was not waiting but at work outside any step. The
   * job runs again, and from now on its runs give the handler more time before they take it to be waiting.
   */
  async runAgain(id: string, after: number): Promise<void> {
    for (let looks = 0; looks < LOOKS_FOR_SUSPENSION; looks++) {
      try {
        if (await this.wakeToLinger(id, after)) return;
      } catch (error) {
        this.engine.report(error, 'waking a job');
        if (!(error instanceof StorageUnavailableError)) return;
      }
      await sleep(this.engine.clock, backoff(this.engine.clock, looks, 2, 2000));
    }
  }

  /** Answers `false` if it should be tried again, as when the suspension is not stored yet. */
  private async wakeToLinger(id: string, after: number): Promise<boolean> {
    const { store, writer } = this.engine;
    const job = (await store.get([id])).get(id);
    if (!job || !isSuspended(job)) return job?.state !== 'processing';
    const { lingers = 0 } = metaOf(job);
    const longer = { lingers: Math.ceil(2 * (lingers + after) + LEAST_LINGER) };
    return lingers > LONGEST_LINGER || writer.commit({ moves: [resume(job, store.now(), longer)] });
  }
}
