import { isDeepStrictEqual } from 'node:util';
import { type ParsedLane, understands } from '../jobs/lanes.js';
import { findPolicy } from '../jobs/spec.js';
import { type NodeProfile, type Nodes, queuesOf } from './nodes.js';

/** How many nodes of one kind keep looking for work that the others may have missed. */
const ON_CALL = 4;
/** The node of rank `n` waits for `n * n` times this many milliseconds, so those before it can act first. */
const DELAY_STEP = 100;

/**
 * Lets nodes share out work that any one of them could do, without talking to each other. They all put the live nodes
 * in the same order, and each acts by its position. Two nodes whose lists differ for a moment may both act or both
 * wait, so whatever relies on this must also have a later node check.
 */
export class Peers {
  private live: readonly NodeProfile[] | undefined;
  private listeners: readonly NodeProfile[] = [];
  private ownRank = 0;
  private readonly rings = new Map<string, readonly string[]>();

  constructor(
    private readonly nodes: Pick<Nodes, 'live'>,
    /** The id of this instance's listening connection. */
    private readonly own: string,
  ) {}

  /** Whether this node is among the first few of the nodes that have its queues and jobs. */
  get onCall(): boolean {
    this.update();
    return this.ownRank < ON_CALL;
  }

  /**
   * How long this node waits before it does work that any node of its kind could do, in milliseconds. It is infinite
   * for a node that is not on call. `ahead` is how many nodes come before the first of them.
   */
  delay(ahead = 0): number {
    return this.onCall ? DELAY_STEP * (this.ownRank + ahead) ** 2 : Infinity;
  }

  /** The listening connections of the nodes that can claim from a queue, or from one of its side lanes. */
  ring(queue: string, job: ParsedLane['job']): readonly string[] {
    this.update();
    const key = job ? `${queue}\n${job.version}\n${job.name}` : queue;
    const known = this.rings.get(key);
    if (known) return known;
    const canClaim = (node: NodeProfile) =>
      queuesOf(node).includes(queue) && (!job || understands(findPolicy(node.jobs, job.name), job.version));
    const ring = this.listeners.filter(canClaim).map(({ link }) => link!);
    this.rings.set(key, ring);
    return ring;
  }

  private update(): void {
    if (this.live === this.nodes.live) return;
    this.live = this.nodes.live;
    this.rings.clear();
    // An id starts with a time. Sorting by its random part keeps apart the nodes that a deploy stops together.
    const order = (node: NodeProfile) => node.link!.slice(19) + node.link;
    this.listeners = this.live.filter(({ link }) => link !== undefined).sort((a, b) => (order(a) < order(b) ? -1 : 1));
    const self = this.listeners.find(({ link }) => link === this.own);
    const isAlike = (node: NodeProfile) =>
      node.jobs === self!.jobs && isDeepStrictEqual(queuesOf(node), queuesOf(self!));
    this.ownRank = self ? this.listeners.filter(isAlike).indexOf(self) : 0;
  }
}
