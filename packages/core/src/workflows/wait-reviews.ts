import type { Engine } from '../engine/engine.js';
import { Records } from '../engine/records.js';
import { readWaitTopic, type WaitTopicKind, waitTopic } from '../jobs/effects.js';
import type { StoredJob } from '../storage/rows.js';
import { groupBy } from '../support/lists.js';
import { Invocations } from './invocations.js';
import { Mailboxes } from './mailboxes.js';
import { Rechecks } from './rechecks.js';

/** The records of what each run of a long job added to its notes. They only save reading, so they last a short while. */
export const ADDITION_KIND = 'addition';

/** Carries out the part of follow-ups that concerns signals and invoked jobs. */
export class WaitReviews {
  readonly mailboxes: Mailboxes;
  readonly invocations: Invocations;
  readonly rechecks: Rechecks;

  constructor(private readonly engine: Pick<Engine, 'store' | 'writer'>) {
    this.mailboxes = new Mailboxes(engine);
    this.invocations = new Invocations(engine);
    this.rechecks = new Rechecks(engine);
  }

  /** Deletes some records whose time has passed, and says whether more may be due. */
  async sweep(dueBy: number): Promise<boolean> {
    const { store, writer } = this.engine;
    const more = await writer.deleteDue(new Records(store, ADDITION_KIND), dueBy);
    return [more, await this.mailboxes.sweep(dueBy), await this.rechecks.sweep(dueBy)].includes(true);
  }

  /** Returns the topics that need another look. Jobs that have `succeeded` need not be read, since success is final. */
  async review(topics: readonly string[], succeeded: ReadonlyMap<string, StoredJob>): Promise<string[]> {
    const { mailboxes, invocations } = this;
    const reviews: Record<WaitTopicKind, (keys: string[]) => Promise<string[]>> = {
      mailbox: (keys) => mailboxes.review(keys),
      call: (keys) => invocations.report(keys, succeeded),
      invocation: (keys) => invocations.wakeCallers(keys),
      failure: (keys) => invocations.cancelRest(keys),
      caller: (keys) => invocations.abandon(keys),
    };
    const left = [...groupBy(topics.map(readWaitTopic), ({ kind }) => kind)].map(async ([kind, own]) =>
      (await reviews[kind](own.map(({ key }) => key))).map((key) => waitTopic(kind, key)),
    );
    return (await Promise.all(left)).flat();
  }
}
