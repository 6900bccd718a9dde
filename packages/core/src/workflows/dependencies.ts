import type { Engine } from '../engine/engine.js';
import { type Entry, Records } from '../engine/records.js';
import type { Change } from '../engine/writer.js';
import { type JobMeta, metaOf } from '../jobs/meta.js';
import { NOTE, parentsOf } from '../jobs/notes.js';
import { advance, markFollowed, type Transition } from '../jobs/transitions.js';
import { statusOf } from '../jobs/view.js';
import { isFinished, type Notes, type RecordChange, type StoredJob } from '../storage/rows.js';
import { batches, chunks, groupBy, unique } from '../support/lists.js';
import { Cancellations, cancelChild } from './cancellations.js';
import { ownerOf as parentOf, recordsBelow } from './descendants.js';
import { type LineHolds, wasStopped } from './line-holds.js';
import { type ParentResult, ParentResults, type PositionedResult, positioned, SHORT_RESULT } from './results.js';

/** How many of a job's parents and children its meta lists. */
const LISTED = 12;
/** How many links one round of releasing reads. */
const PAGE = 2000;
const PARENTS_PER_READ = 250;
/** How many children share a link, and how many one write moves. */
const MOST_SHARING = 100;
const MOST_MOVED = 1000;
/** How many links below some cancelled jobs are read at once. */
const MOST_CANCELLED = 20_000;
/** How many results that are too large to come with their rows are held at once. */
const LARGE_AT_ONCE = 8;

/** A child's own link holds the parent's position in its `after`. A shared link lists children with no other parent. */
type LinkValue = number | readonly string[];
type Link = Entry<LinkValue>;

type Jobs = ReadonlyMap<string, StoredJob>;

const targetOf = (link: Link) => link.key.slice(link.key.indexOf(':') + 1);
const childrenOf = (link: Link) => (typeof link.value === 'number' ? [targetOf(link)] : link.value);
const positionOf = (link: Link) => (typeof link.value === 'number' ? link.value : 0);

/** The key of the link from a parent to a child. A parent's links share a prefix. */
export const linkKey = (parent: string, child = ''): string => `${parent}:${child}`;

/** A position in `after` for each parent, which may be named there more than once. */
export const positionsOf = (parents: readonly string[]): Map<string, number> =>
  new Map(parents.map((parent, position) => [parent, position]));

/** What the caller of `review` knows, and wants to know. */
export interface ReviewOptions {
  /** Parents that are known to have succeeded. Success is final, so they need not be read. */
  readonly succeeded?: Jobs;
  /** Called when a parent turns out to have more than a page of children. */
  readonly onWide?: () => void;
}

/** What a new job stores about its parents and children. */
export interface Relations {
  readonly meta: JobMeta | undefined;
  readonly notes: Notes | undefined;
  /** The parents that it needs links from. */
  readonly awaited: readonly Edge[];
}

/** A child that waits for a parent, which has this position among its `parentCount`. */
export interface Edge {
  readonly parent: string;
  readonly child: string;
  readonly position: number;
  readonly parentCount: number;
}

/**
 * A child has one link record for each parent that it still waits for. The write that deletes a link also lowers the
 * child's count of parents and copies the parent's result to it, so each parent is counted once. Children that are
 * stored together and have the same sole parent share links. A retried child may then have a second link of its own,
 * which does no harm, because only the first of them finds it still waiting.
 */
export class Dependencies {
  readonly links: Records<LinkValue>;
  readonly results: ParentResults;
  readonly cancellations: Cancellations;

  constructor(
    private readonly engine: Pick<Engine, 'store' | 'writer' | 'notifications' | 'config'>,
    private readonly holds: Pick<LineHolds, 'stillRunningOf'>,
  ) {
    this.links = new Records(engine.store, 'link');
    this.results = new ParentResults(engine);
    this.cancellations = new Cancellations(engine);
  }

  /** A parent in `stored` that has succeeded needs no link, and may then go before the child's transaction commits. */
  relationsOf(
    id: string,
    parents: readonly string[],
    children: readonly string[] | undefined,
    stored: Jobs,
  ): Relations {
    const followed = children && ({ followed: true, children: children.slice(0, LISTED) } as const);
    if (parents.length === 0) return { meta: followed, notes: undefined, awaited: [] };
    const parentCount = parents.length;
    const awaited: Edge[] = [];
    const results: PositionedResult[] = [];
    for (const [parent, position] of positionsOf(parents)) {
      const job = stored.get(parent);
      if (job?.result === undefined || job.result.length > SHORT_RESULT || statusOf(job) !== 'succeeded') {
        awaited.push({ parent, child: id, position, parentCount });
      } else if (job.result) results.push(positioned(position, job.result, job));
    }
    const waiting = awaited.length || undefined;
    const meta = { parents: parents.slice(0, LISTED), parentCount, waiting, ...followed };
    const resultNotes = this.results.notesOf(results);
    const notes = parents.length > LISTED ? { ...resultNotes, [NOTE.parents]: JSON.stringify(parents) } : resultNotes;
    return { meta, notes, awaited };
  }

  /** The links for the edges of one write. */
  link(edges: readonly Edge[]): RecordChange[] {
    const own = ({ parent, child, position }: Edge) => this.links.put(linkKey(parent, child), undefined, position);
    const records = edges.filter((edge) => edge.parentCount > 1).map(own);
    const sole = edges.filter((edge) => edge.parentCount === 1);
    for (const [parent, all] of groupBy(sole, (edge) => edge.parent)) {
      for (const some of chunks(all, MOST_SHARING)) {
        const children = some.map((edge) => edge.child);
        const key = linkKey(parent, `${children[0]}-${children.length}`);
        records.push(some.length === 1 ? own(some[0]!) : this.links.put(key, undefined, children));
      }
    }
    return records;
  }

  /** The parents that an `awaiting` job, read with its notes, is still waiting for. */
  async awaitedBy(job: StoredJob): Promise<string[]> {
    const parents = parentsOf(metaOf(job), job.notes);
    if (parents.length === 1) return [...parents];
    const links = await this.links.get(parents.map((parent) => linkKey(parent, job.id)));
    return parents.filter((parent) => links.has(linkKey(parent, job.id)));
  }

  /** The ids of up to `limit` jobs that are waiting for this one. */
  async waitingFor(parent: string, limit: number): Promise<string[]> {
    return unique((await this.links.under([linkKey(parent)], { limit })).flatMap(childrenOf)).slice(0, limit);
  }

  /**
   * Releases the children of those jobs that have ended. The others are marked `followed`, so that their end stores a
   * follow-up. Returns the ids that need another review, since a running job can be marked only by its own node.
   */
  async review(ids: readonly string[], { succeeded, onWide }: ReviewOptions = {}): Promise<string[]> {
    const { store, writer, notifications } = this.engine;
    const parents = await store.get(ids.filter((id) => !succeeded?.has(id)));
    for (const id of ids) if (succeeded?.has(id)) parents.set(id, succeeded.get(id)!);
    const unmarked = [...parents.values()].filter((job) => !isFinished(job.state) && !metaOf(job).followed);
    const running = unmarked.filter((job) => job.state === 'processing');
    const idle = unmarked.filter((job) => job.state !== 'processing');
    for (const job of running) notifications.send('followed', [job.id]);
    const marked = await writer.commitEach(idle.map((job) => ({ moves: [markFollowed(job, store.now())] })));
    const missed = [...running, ...idle.filter((_, index) => !marked[index])].map((job) => job.id);

    const stopping = await this.holds.stillRunningOf(ids.filter((id) => wasStopped(parents.get(id))));
    missed.push(...stopping);
    const ended = ids.filter((id) => isFinished(parents.get(id)?.state ?? 'cancelled') && !stopping.has(id));
    const isLarge = (id: string) => parents.has(id) && parents.get(id)!.result === undefined;
    const small = ended.filter((id) => !isLarge(id));
    missed.push(...(await this.release(small, parents, onWide)));
    for (const some of chunks(ended.filter(isLarge), LARGE_AT_ONCE)) {
      const whole = await store.get(some, { bodies: true });
      // This read decides how they ended, so it must itself show that they have.
      const still = some.filter((id) => isFinished(whole.get(id)?.state ?? 'cancelled'));
      missed.push(...some.filter((id) => !still.includes(id)), ...(await this.release(still, whole, onWide)));
    }
    return missed;
  }

  /** Tells children how these jobs ended, before a retry or a deletion hides it. */
  async releaseChildrenOf(jobs: readonly StoredJob[]): Promise<void> {
    const ended = jobs.filter((job) => isFinished(job.state)).map((job) => linkKey(job.id));
    let awaited = unique((await this.links.under(await this.fromFirstLink(ended), { limit: 1 })).map(parentOf));
    if (awaited.length === 0) return;
    await this.engine.writer.untilApplied('release the children of a job', async () => {
      awaited = await this.review(awaited);
      return awaited.length === 0 || undefined;
    });
  }

  /** Drops the prefixes that sort before the first stored link. Usually that is all of them, at the cost of one read. */
  private async fromFirstLink(prefixes: readonly string[]): Promise<readonly string[]> {
    if (prefixes.length < 2) return prefixes;
    const [first] = await this.links.under([''], { after: prefixes.toSorted()[0], limit: 1 });
    const start = first && linkKey(parentOf(first));
    return start ? prefixes.filter((prefix) => prefix >= start) : [];
  }

  /** Deals with all the links of parents that have ended, and returns those for which another write came first. */
  private async release(ids: readonly string[], parents: Jobs, onWide?: () => void): Promise<string[]> {
    const contended = new Set<string>();
    for (let open = ids; open.length > 0; ) {
      const limit = Math.max(2, Math.floor(PAGE / open.length));
      const prefixes = open.map((id) => linkKey(id));
      // The links are read in parts, so that one is being parsed while the store reads the next.
      const reads = chunks(prefixes, PARENTS_PER_READ).map((some) => this.links.under(some, { limit }));
      const links = (await Promise.all(reads)).flat();
      const groups = [...groupBy(links, targetOf).values()];
      const writes = batches(groups, MOST_MOVED, ([link]) => childrenOf(link!).length, MOST_MOVED);
      if (writes.length > 2) onWide?.();
      // Two writes go at a time, so that one is being prepared while the store works on the other.
      for (const pair of chunks(writes, 2)) {
        const left = await Promise.all(pair.map((some) => this.releaseGroups(some, parents)));
        for (const link of left.flat()) contended.add(parentOf(link));
      }
      open = [...groupBy(links, parentOf)].flatMap(([id, own]) => (own.length < limit || contended.has(id) ? [] : id));
      if (open.length > 0) onWide?.();
    }
    return [...contended];
  }

  /** The links of each group lead to the same children. Returns the links that are left. */
  private async releaseGroups(groups: readonly Link[][], parents: Jobs): Promise<Link[]> {
    const { store, writer } = this.engine;
    const children = await store.get(groups.flatMap(([link]) => childrenOf(link!)));
    const results = new Map<string, ParentResult>();
    for (const [id, own] of groupBy(groups.flat(), parentOf)) {
      const { result, partition = '' } = parents.get(id) ?? {};
      if (result) results.set(id, await this.results.keepFor(result, partition, own.flatMap(childrenOf)));
    }
    const changes = groups.map((links): Change => {
      const left = links.filter((link) => results.has(parentOf(link)));
      const notes = this.results.notesOf(
        left.map((link) => positioned(positionOf(link), results.get(parentOf(link))!, parents.get(parentOf(link))!)),
      );
      const ended = links.map(parentOf);
      const moves: Transition[] = [];
      for (const id of childrenOf(links[0]!)) {
        const child = children.get(id);
        // A retried child can be in two groups, and a write may name it only once.
        children.delete(id);
        if (child?.state === 'awaiting') moves.push({ notes, ...this.countOff(child, ended, parents) });
        // This only guards the write: if a failover makes the child wait again, it needs its link.
        else if (child) moves.push({ job: child });
      }
      return { moves, records: [...links.map((link) => this.links.delete(link)), ...this.cancellations.record(moves)] };
    });
    const applied = await writer.commitEach(changes);
    const moves = changes.flatMap((change, index) => (applied[index] ? change.moves! : []));
    await this.cancelBelow(moves.flatMap(({ job, state }) => (state === 'cancelled' ? job.id : [])));
    return groups.flatMap((links, index) => (applied[index] ? [] : links));
  }

  /**
   * Cancels the descendants of cancelled jobs in batches, where follow-ups would take a round for each level. It stops
   * at the first conflict, and the follow-ups do whatever it leaves.
   */
  private async cancelBelow(roots: readonly string[]): Promise<void> {
    const { store, writer } = this.engine;
    const cancelled = new Set(roots);
    const below = await recordsBelow(this.links, roots, childrenOf, MOST_CANCELLED);
    for (const links of batches(below, MOST_MOVED, (link) => childrenOf(link).length, MOST_MOVED)) {
      const jobs = await store.get(links.flatMap(childrenOf));
      const changes = links.flatMap((link): Change[] => {
        const waiting = childrenOf(link).flatMap((id) => (cancelled.has(id) ? [] : (jobs.get(id) ?? [])));
        const isDoomed = (job: StoredJob) => job.state === 'awaiting' && !metaOf(job).runsIfParentFails;
        if (!cancelled.has(parentOf(link)) || !waiting.every(isDoomed)) return [];
        for (const { id } of waiting) cancelled.add(id);
        const moves = waiting.map((job) => cancelChild(job, metaOf(job), parentOf(link), 'cancelled', store.now()));
        return [{ moves, records: [this.links.delete(link), ...this.cancellations.record(moves)] }];
      });
      if (!(await writer.commit(changes))) return;
    }
  }

  private countOff(child: StoredJob, ended: readonly string[], parents: Jobs): Transition {
    const meta = metaOf(child);
    const now = this.engine.store.now();
    for (const id of meta.runsIfParentFails ? [] : ended) {
      const parent = parents.get(id);
      const status = parent ? statusOf(parent) : 'deleted';
      if (status !== 'succeeded') return cancelChild(child, meta, id, status, now);
    }
    return advance(child, { ...meta, waiting: meta.waiting! - ended.length || undefined }, now);
  }
}
