import { below, pick } from '@nexjob/invariants';
import { Node, type Setting, TIMINGS } from './node.js';

/** Keeps a number of nodes running, as an orchestrator would, and judges their verdicts on one another. */
export class Cluster {
  /** One for each place, living or not. */
  readonly nodes: Node[] = [];
  private readonly byName = new Map<string, Node>();
  private readonly byId = new Map<string, Node>();

  constructor(
    private readonly setting: Setting,
    private readonly size: number,
  ) {
    setting.server.onNode = ({ process }, id, change) => {
      const node = this.byId.get(id) ?? this.byName.get(process.name)!;
      if (!this.byId.has(id)) node.joined(id);
      this.byId.set(id, node);
      // The record of an id that the node no longer uses is back only because the store has lost writes.
      if (change === 'evicted' && id === node.id) this.judge(node, process.name);
    };
  }

  /** Starts a node in each place that lacks one. */
  replenish(size = this.size): void {
    for (let place = 0; place < size; place++) {
      if (this.nodes[place] && this.nodes[place]!.state !== 'gone') continue;
      const node = new Node(this.setting, `n${this.byName.size + 1}`, 1 + below(this.setting.world, 6));
      this.byName.set(node.name, node);
      this.nodes[place] = node;
    }
  }

  /** A node that has not gone, if there is one. */
  any(): Node | undefined {
    const present = this.nodes.filter((node) => node.state !== 'gone');
    return pick(this.setting.world, present);
  }

  /** A node may be given up only for trouble of its own, never for the store's or another node's. */
  private judge(node: Node, by: string): void {
    const { world, complain } = this.setting;
    if (by === node.name) return;
    if (node.state !== 'gone' && node.hasLease && world.elapsed() > node.troubledUntil + TIMINGS.heartbeatTimeout) {
      complain('healthyNodesStay', `${by} gave ${node.name} up for dead at ${world.elapsed()}, though it was healthy`);
    }
    node.evicted();
  }
}
