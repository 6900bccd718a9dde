import type { Engine } from '../engine/engine.js';
import { Records } from '../engine/records.js';
import { type FollowUp, waitTopic } from '../jobs/effects.js';
import { unique } from '../support/lists.js';
import { ownerOf } from '../workflows/descendants.js';
import { invocationIn } from '../workflows/invocations.js';

const KEY = 'server';
const PAGE = 1000;
/** The kinds of record behind which jobs wait. Each key starts with the parent or line that is waited for. */
const WAITS: readonly [kind: string, field: keyof FollowUp][] = [
  ['link', 'parents'],
  ['place', 'lines'],
];

/** The same for suspended jobs, with the topics that each record's key leads to. */
const SUSPENSIONS: readonly [kind: string, topicsOf: (key: string) => string[]][] = [
  ['waiter', (key) => [waitTopic('mailbox', ownerOf({ key }))]],
  ['call', (key) => [waitTopic('call', key), waitTopic('caller', ownerOf({ key }))]],
  ['outcome', (key) => [waitTopic('invocation', invocationIn(key)), waitTopic('caller', ownerOf({ key }))]],
];

/**
 * Has every waiting job looked at again after a restart or failover. The store may have lost the write that released
 * one, and yet have taken the next write, which deleted the follow-up that would have released it again.
 */
export class WaitingJobs {
  /** Names the server on which this was last done, so that a node which starts after the failover knows too. */
  private readonly records: Records<string>;
  private reviewedOn: string | undefined;
  private required = false;

  constructor(private readonly engine: Pick<Engine, 'store' | 'writer'>) {
    this.records = new Records(engine.store, 'reviewed');
  }

  /** Has the next `review` go ahead even if the server seems to be the same. */
  forceNextReview(): void {
    this.required = true;
  }

  async review(server: string): Promise<void> {
    const { required } = this;
    if (!required && server === this.reviewedOn) return;
    this.required = false;
    try {
      const seen = await this.records.one(KEY);
      if (required || seen?.value !== server) {
        for (const [kind, field] of WAITS) await this.storeFollowUps(kind, field);
        for (const [kind, topicsOf] of SUSPENSIONS) await this.storeTopics(kind, topicsOf);
        await this.engine.writer.commit({ records: [this.records.put(KEY, seen, server)] });
      }
      this.reviewedOn = server;
    } catch (error) {
      this.required ||= required;
      throw error;
    }
  }

  private async storeTopics(kind: string, topicsOf: (key: string) => string[]): Promise<void> {
    const { store, writer } = this.engine;
    for await (const page of new Records(store, kind).pages('', PAGE)) {
      await writer.commit({ followUp: { waits: page.flatMap(({ key }) => topicsOf(key)) } });
    }
  }

  private async storeFollowUps(kind: string, field: keyof FollowUp): Promise<void> {
    const { store, writer } = this.engine;
    const records = new Records(store, kind);
    for (let after: string | undefined; ; ) {
      const page = await records.under([''], { limit: PAGE, after });
      const awaited = unique(page.map(({ key }) => key.slice(0, key.indexOf(':'))));
      await writer.commit({ followUp: { [field]: awaited } });
      if (page.length < PAGE) return;
      // This sorts after all the other keys of the last parent or line.
      after = `${awaited.at(-1)}:z`;
    }
  }
}
