import type { Peers } from '../cluster/peers.js';
import type { Poller } from '../cluster/poller.js';
import type { Engine } from '../engine/engine.js';
import { type Entry, Records } from '../engine/records.js';
import { type Candidate, type GuardedParts, GuardedWrite } from '../enqueue/guarded.js';
import {
  INBOX,
  type InboxEntry,
  idInInboxKey,
  inboxPrefixOf,
  inputOf,
  keptInputOf,
  RESERVATIONS,
  uncheckedJob,
} from '../enqueue/inbox.js';
import type { JobBuilder } from '../enqueue/job-builder.js';
import { InvalidInputError } from '../errors.js';
import { toError } from '../jobs/failure.js';
import { bisect } from '../support/bisect.js';
import { batches } from '../support/lists.js';
import { Loop } from '../support/loop.js';

/** How many entries of each job are read at once. */
const PAGE_SIZE = 250;

export interface InboxParts extends GuardedParts {
  readonly builder: JobBuilder;
  readonly peers: Pick<Peers, 'delay'>;
  readonly poller: Pick<Poller, 'onPoll'>;
}

/** Turns the inbox's entries for this node's jobs into jobs. Each is deleted in the write that stores its job. */
export class InboxDrainer {
  private readonly entries: Records<InboxEntry>;
  private readonly reservations: Records<unknown>;
  private readonly prefixes: string[];
  private readonly loop: Loop;

  constructor(
    private readonly engine: Engine,
    private readonly parts: InboxParts,
  ) {
    this.entries = new Records(engine.store, INBOX);
    this.reservations = new Records(engine.store, RESERVATIONS);
    this.prefixes = engine.jobs.all.flatMap(({ spec }) => [spec.name, ...spec.aliases]).map(inboxPrefixOf);
    this.loop = new Loop(engine, 'draining the inbox', () => this.round());
  }

  async start(): Promise<void> {
    const { notifications, jobs } = this.engine;
    const { peers, poller } = this.parts;
    // The first of the nodes that have these jobs looks at once, and the others only in case it does not.
    notifications.on('inbox', (details) => (!details || jobs.get(details[0])) && this.loop.wake(peers.delay()));
    poller.onPoll(this.loop.wake);
    this.loop.wake();
  }

  stop(): Promise<void> {
    return this.loop.stop();
  }

  async isPending(): Promise<boolean> {
    return (await this.entries.under(this.prefixes, { limit: 1 })).length > 0;
  }

  private async round(): Promise<number> {
    const read = await this.entries.under(this.prefixes, { limit: PAGE_SIZE });
    const own = read.filter(({ value }) => this.engine.jobs.get(value.name));
    const reserved = await this.reservations.get(own.flatMap(({ value }) => value.reservation ?? []));
    const candidates = await Promise.all(
      own.map(async (entry) => {
        const reservation = reserved.get(entry.value.reservation ?? '');
        const records = [this.entries.delete(entry), ...(reservation ? [this.reservations.delete(reservation)] : [])];
        return { ...(await this.build(entry)), id: idInInboxKey(entry.key), records };
      }),
    );
    let left = 0;
    for (const batch of batches(candidates, 1000, ({ job }) => job.input.length)) {
      left += (await bisect(batch, (some) => this.store(some))).length;
    }
    return left < candidates.length ? 0 : Infinity;
  }

  /** A refused input makes a job that has already failed, and that takes no key. */
  private async build({ value: entry }: Entry<InboxEntry>): Promise<Pick<Candidate, 'job' | 'failure'>> {
    const { name, options, problem } = entry;
    try {
      if (problem) throw new InvalidInputError(`The input of job ${JSON.stringify(name)} ${problem}`);
      return { job: await this.parts.builder.one(name, inputOf(entry), options, {}) };
    } catch (error) {
      const failure = toError(error);
      const { queue, priority, tags, partition } = options;
      const job = uncheckedJob({ ...entry, options: { queue, priority, tags, partition } }, keptInputOf(entry));
      const { policy } = this.engine.jobs.get(name)!;
      return { job: { ...job, policy, meta: { unfit: problem ? failure.message : undefined } }, failure };
    }
  }

  /** Says whether these entries have left the inbox, through this node or another. */
  private async store(candidates: readonly Candidate[]): Promise<boolean> {
    const { attempt } = new GuardedWrite(this.engine, this.parts, candidates, undefined);
    // The first try takes every idempotency key to be free.
    if ((await attempt()) ?? (await attempt())) return true;
    return (await this.entries.get(candidates.map(({ records }) => records![0]!.key))).size === 0;
  }
}
