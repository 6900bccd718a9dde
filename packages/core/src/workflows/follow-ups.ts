import type { Peers } from '../cluster/peers.js';
import type { Poller } from '../cluster/poller.js';
import type { Engine } from '../engine/engine.js';
import type { Entry } from '../engine/records.js';
import { FOLLOW_UP_GRACE } from '../engine/writer.js';
import type { FollowUp } from '../jobs/effects.js';
import { applyMove, INLINE_SIZE, type JobMove, type StoredJob } from '../storage/rows.js';
import { Condition } from '../support/async.js';
import { chunks, halves, unique } from '../support/lists.js';
import { Loop } from '../support/loop.js';
import type { Dependencies, ReviewOptions } from './dependencies.js';
import type { OrderedPartitions } from './ordered-partitions.js';
import type { WaitReviews } from './wait-reviews.js';

const BATCH_SIZE = 1000;
const LINES_AT_ONCE = 100;
/** How many wide fan-outs may be detached from the loop at once, so that other workflows do not wait behind them. */
const MOST_DETACHED = 2;
/** What could not be finished is tried again after these pauses, and then at each poll of any node. */
const RETRY_PAUSES = [2, 10, 40, 150];

/**
 * Carries out follow-ups. The instance that stores one does so at once; every started node polls for those that were
 * left behind by a crash or came with a caller's transaction. Doing one twice does no harm.
 */
export class FollowUps {
  readonly idle = new Condition(() => this.own.length === 0 && !this.working && this.detached === 0);
  private readonly own: Entry<FollowUp>[] = [];
  /** The jobs whose success this instance stored along with those follow-ups. */
  private succeeded = new Map<string, StoredJob>();
  /** The revision of each follow-up that this instance is working on, by key. */
  private readonly unfinished = new Map<string, string>();
  private working = false;
  private detached = 0;
  private readonly loop: Loop;
  private readonly poll: Loop;
  private leftover: { entry: Entry<FollowUp>; looks: number } | undefined;

  constructor(
    private readonly engine: Pick<Engine, 'store' | 'writer' | 'notifications' | 'clock' | 'report'>,
    private readonly dependencies: Dependencies,
    private readonly lines: OrderedPartitions,
    private readonly waits: WaitReviews,
    private readonly poller: Poller,
    private readonly peers: Pick<Peers, 'delay'>,
  ) {
    this.loop = new Loop(engine, 'releasing waiting jobs', () => this.round());
    this.poll = new Loop(engine, 'looking for waiting jobs', () => this.adopt());
    engine.writer.onStored((moves, followUp) => followUp && this.add(followUp, moves));
  }

  start(): void {
    this.engine.notifications.on('followUp', () => this.poll.wake(this.peers.delay()));
    this.poller.onPoll(this.poll.wake);
    this.poll.wake();
  }

  async stop(): Promise<void> {
    await Promise.all([this.poll.stop(), this.loop.stop()]);
  }

  /** Carries out some follow-ups that are due, whoever stored them, and answers with the pause before it looks again. */
  private async adopt(): Promise<number> {
    const { store, writer } = this.engine;
    const due = await writer.followUps.dueOrMisdated(store.now(), 2 * FOLLOW_UP_GRACE, 200);
    if (due.length === 0 || (due.length === 1 && (await this.onlyWaits(due[0]!.value)))) return Infinity;
    // Postponing them keeps the other nodes from doing the same work.
    const revision = store.newId();
    const dueAt = store.now() + FOLLOW_UP_GRACE;
    const records = due.map((entry) => writer.followUps.put(entry.key, entry, entry.value, dueAt));
    if (!(await writer.commit({ records }, { revision }))) return this.peers.delay();
    for (const entry of due) this.add({ ...entry, revision });
    await this.idle.reached();
    return 0;
  }

  /** Whether it is only for parents that are still running. It then stays due, so that waiting costs no writes. */
  private async onlyWaits({ parents, lines, waits, reviewed }: FollowUp): Promise<boolean> {
    if (!reviewed || lines.length > 0 || waits?.length) return false;
    const jobs = await this.engine.store.get(parents);
    return parents.every((id) => jobs.get(id)?.state === 'processing');
  }

  private add(entry: Entry<FollowUp>, moves: readonly JobMove[] = []): void {
    if (!this.unfinished.has(entry.key)) this.own.push(entry);
    this.unfinished.set(entry.key, entry.revision);
    for (const move of moves) {
      if (move.state !== 'succeeded' || move.result === undefined || move.result.length > INLINE_SIZE) continue;
      this.succeeded.set(move.job.id, applyMove(move, entry.revision));
    }
    this.loop.wake();
  }

  private async round(): Promise<number> {
    const { leftover, succeeded } = this;
    this.succeeded = new Map();
    const entries = this.own.splice(0);
    const looks = entries.length === 0 && leftover ? leftover.looks + 1 : 0;
    this.leftover = undefined;
    this.working = true;
    try {
      const entry = await this.begin(leftover ? [...entries, leftover.entry] : entries, succeeded);
      const pause = RETRY_PAUSES[looks];
      if (!entry || pause === undefined) return Infinity;
      this.leftover = { entry, looks };
      return pause;
    } finally {
      this.working = false;
      this.idle.check();
    }
  }

  /** Resolves as `carryOut` does, or with nothing as soon as the work proves long and is detached. */
  private begin(entries: readonly Entry<FollowUp>[], succeeded: Map<string, StoredJob>) {
    return new Promise<Entry<FollowUp> | undefined>((resolve, reject) => {
      let isDetached = false;
      const onWide = () => {
        if (isDetached || this.detached === MOST_DETACHED) return;
        isDetached = true;
        this.detached++;
        resolve(undefined);
        void work
          .then(
            (rest) => rest && this.add(rest),
            (error) => this.engine.report(error, 'releasing waiting jobs'),
          )
          .then(() => {
            this.detached--;
            this.idle.check();
          });
      };
      const work = this.carryOut(entries, { succeeded, onWide }).finally(() => {
        for (const { key } of entries) this.unfinished.delete(key);
      });
      work.then(resolve, reject);
    });
  }

  /** Does what it can, and stores the rest as one new follow-up. */
  private async carryOut(
    entries: readonly Entry<FollowUp>[],
    options: Required<ReviewOptions>,
  ): Promise<Entry<FollowUp> | undefined> {
    const { store, writer } = this.engine;
    const each = async (key: 'parents' | 'lines' | 'waits', review: (some: string[]) => Promise<string[]>) => {
      const left: string[] = [];
      for (const some of chunks(unique(entries.flatMap((entry) => entry.value[key] ?? [])), BATCH_SIZE)) {
        left.push(...(await review(some)));
      }
      return left;
    };
    // Reviewing lines takes three calls in a row, so two halves go side by side to keep the store busy.
    const reviewLines = async (some: string[]) => {
      const parts = some.length > LINES_AT_ONCE ? halves(some) : [some];
      return (await Promise.all(parts.map((part) => this.lines.review(part, options.succeeded)))).flat();
    };
    const [parents, lines, waits] = await Promise.all([
      each('parents', (some) => this.dependencies.review(some, options)),
      each('lines', (some) => reviewLines(some)),
      each('waits', (some) => this.waits.review(some, options.succeeded)),
    ]);

    let rest: Entry<FollowUp> | undefined;
    if (parents.length + lines.length + waits.length > 0) {
      const revision = store.newId();
      rest = {
        key: revision,
        revision,
        dueAt: store.now() + FOLLOW_UP_GRACE / 2,
        value: { parents, lines, waits, reviewed: true },
      };
      if (
        !(await writer.commit(
          { records: [writer.followUps.put(rest.key, undefined, rest.value, rest.dueAt)] },
          { revision },
        ))
      ) {
        return undefined;
      }
    }
    const latest = entries.map(({ key, revision }) => ({ key, revision: this.unfinished.get(key) ?? revision }));
    await writer.commitEach(latest.map((entry) => ({ records: [writer.followUps.delete(entry)] })));
    return rest;
  }
}
