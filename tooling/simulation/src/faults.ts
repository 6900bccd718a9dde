import { below, pick, recordsOf } from '@nexjob/invariants';
import type { Cluster } from './cluster.js';
import { type Node, type Setting, TIMINGS } from './node.js';

/** The queues of the workload. */
export const QUEUES = ['default', 'other', 'fragile', 'webhooks'];

/** Does one thing to a node or to everything, and says for how many milliseconds it lasts. */
type Fault = (node: Node, setting: Setting, cluster: Cluster) => number;

function outage(how: 'stall' | 'restart'): Fault {
  return (_, { world, server, record }) => {
    const ms = world.between(20, 5000);
    server.goDown(ms, how);
    record({ type: 'fault', what: `store ${how}`, from: world.now(), to: world.now() + ms, keepsLease: true });
    return ms;
  };
}

function unreliable(node: Node, { world }: Setting): number {
  const ms = world.between(300, 3000);
  node.connection.trouble = { until: world.elapsed() + ms, share: world.between(0.05, 0.6) };
  node.suffer('unreliable network', ms);
  return ms;
}

/** Everything that can go wrong. Each seed uses some of them, since one fault can hide another. */
export const FAULTS: Record<string, Fault> = {
  unreliable,
  allUnreliable: (_, setting, { nodes }) => Math.max(...nodes.map((node) => unreliable(node, setting))),
  storeStall: outage('stall'),
  storeRestart: outage('restart'),

  /** A failover to a replica that lacks the last writes, or all of them. */
  storeForgets(_, { world, server, record }, { nodes }) {
    const [lost, ms] = [world.between(5, 3000), world.between(20, 1000)];
    server.goDown(ms, 'restart');
    // Nodes learn of the loss at their next heartbeat, and a rate is right again one window later.
    const to = world.now() + ms + 3 * TIMINGS.heartbeatInterval;
    record({ type: 'fault', what: 'store forgets', from: world.now() - lost, to, losesWrites: true });
    void server.forget(lost).then(async (losses) => {
      for (const loss of losses) record(loss);
      const kept = (await recordsOf(server.store, ['node'])).map(({ key }) => key);
      for (const node of nodes) if (node.id !== '' && !kept.includes(node.id)) node.evicted();
    });
    return ms;
  },

  /** The store's clock steps, for a while or for good. The nodes' clocks step with it if they share its machine. */
  storeClockStep(_, { world, server, record }, { nodes }) {
    const size = pick(world, [1, -1]) * world.between(100, 1e9);
    const sharing = world.chance(0.5) ? nodes.map((node) => node.process) : [];
    const step = (by: number) => {
      for (const machine of [server, ...sharing]) machine.skew += by;
    };
    const ms = world.chance(0.6) ? world.between(100, 7000) : 0;
    step(size);
    if (ms > 0) world.after(ms, () => step(-size));
    record({ type: 'fault', what: 'clock step', from: world.now(), to: Infinity, keepsLease: true, stepsClock: true });
    return ms;
  },

  cut(node, { world }) {
    const ms = world.between(100, 5000);
    node.connection.cutUntil = Math.max(node.connection.cutUntil, world.elapsed() + ms);
    if (world.chance(0.5)) node.connection.dropListener();
    node.suffer('cut', ms);
    return ms;
  },

  freeze(node, { world }) {
    const ms = world.between(50, 6000);
    node.freeze(ms);
    return ms;
  },

  crash(node, { world }) {
    node.crash(world.chance(0.2));
    return 0;
  },

  stop(node) {
    if (node.state !== 'stopping') void node.stop();
    return 0;
  },

  pauseQueue(_, { world, observer }) {
    const [queue, ms] = [pick(world, QUEUES), world.between(20, 2000)];
    void observer.control.pauseQueue(queue);
    world.after(ms, () => void observer.control.resumeQueue(queue));
    return ms;
  },

  tripCircuit(_, { world, observer }) {
    void observer.control[pick(world, ['tripCircuit', 'resetCircuit'] as const)]('fragile');
    return 0;
  },

  resize(_, { world, observer }) {
    void observer.control.updateSettings({ workers: 1 + below(world, 6) });
    return 0;
  },

  clockJump(node, { world }) {
    node.process.skew += (world.random() - 0.5) * world.between(10, 1e8);
    return 0;
  },
};
