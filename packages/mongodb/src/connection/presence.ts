import { setTimeout as sleep } from 'node:timers/promises';
import type { Pulse } from '@nexjob/core/storage';
import type { Document, ObjectId, ServerSessionId } from 'mongodb';
import { APP_NAME, ROUTER } from './client.js';
import type { Database } from './database.js';
import { isPassing } from './faults.js';
import { pause } from './notifications.js';

const LONGEST_WAIT = 2 ** 31 - 1;
const CHECKS_ON_START = 9;
/** One of our transactions that has done nothing for this many milliseconds has lost its process. */
const ABANDONED_AFTER = 3000;

interface Hello {
  localTime: Date;
  topologyVersion: { processId: ObjectId; counter: number };
  isWritablePrimary: boolean;
  msg?: string;
}

interface Operation {
  command?: { comment: string };
  lsid: ServerSessionId;
  transaction?: { parameters: { txnNumber: number }; timeActiveMicros: number };
}

const commentOf = (node: string) => `nexjob ${node}`;

/**
 * Shows which nodes are connected. Each leaves a `hello` waiting on the primary, which answers it only when the replica
 * set changes, and drops it when the connection closes. So it outlasts a blocked event loop, but not the process, and
 * unlike a connection's application name it can be had from a user's client.
 */
export class Presence {
  /** The database user whose operations this store can see, or `null` if it may see none. */
  private visibleUser: string | null | undefined;
  /** When each idle transaction was first seen as it now is. */
  private idleSince = new Map<string, number>();

  constructor(private readonly database: Database) {}

  /** Whether other nodes would end this store's transactions if its process died. */
  get watched(): boolean {
    return typeof this.visibleUser === 'string' && this.database.client.options.appName === APP_NAME;
  }

  /** Keeps a node present until the signal aborts. Resolves once it shows, so that its first heartbeat can say so. */
  async start(node: string, signal: AbortSignal): Promise<void> {
    const { socketTimeoutMS, timeoutMS } = this.database.client.options;
    // A timeout would end the wait of a node that is alive.
    if (socketTimeoutMS || timeoutMS) return;
    void this.keepWaiting(node, signal);
    for (let checks = 0; checks < CHECKS_ON_START && this.visibleUser !== null && !signal.aborted; checks++) {
      await sleep(2 ** checks);
      const pulse = await this.pulse([node]).catch(() => undefined);
      if (pulse?.connected.length !== 0) return;
    }
  }

  async pulse(nodes: readonly string[]): Promise<Omit<Pulse, 'format'>> {
    const operations = nodes.length > 0 || this.visibleUser === undefined ? await this.listOperations(nodes) : [];
    // Asked last, so that a change which ended the others' waits is reported along with their absence.
    const { localTime, topologyVersion, msg } = await this.hello();
    // Each router knows only its own connections, and the driver picks any of them.
    if (msg === ROUTER) {
      this.visibleUser = null;
      return { now: localTime.getTime(), server: 'sharded', connected: [] };
    }
    const comments = new Set(operations.map(({ command }) => command?.comment));
    return {
      now: localTime.getTime(),
      // Nodes that cannot see each other must not take that for a crash, so they count as being on different servers.
      server: `${topologyVersion.processId}/${topologyVersion.counter}/${this.visibleUser}`,
      connected: nodes.filter((node) => comments.has(commentOf(node))),
    };
  }

  /** While it is not waiting, the node does not see itself, and so asks to be given the whole heartbeat timeout. */
  private async keepWaiting(node: string, signal: AbortSignal): Promise<void> {
    while (!signal.aborted) {
      const hello = await this.hello().catch(() => undefined);
      if (hello?.msg === ROUTER) return;
      // Just after a step-down, the driver may still send to the old primary.
      if (hello?.isWritablePrimary) {
        const topologyVersion = { ...hello.topologyVersion, counter: BigInt(hello.topologyVersion.counter) };
        const wait = { hello: 1, topologyVersion, maxAwaitTimeMS: LONGEST_WAIT, comment: commentOf(node) };
        await this.database.admin.command(wait, { signal }).catch(() => {});
      }
      await pause(signal);
    }
  }

  private hello(): Promise<Hello> {
    return this.database.admin.command({ hello: 1 }) as Promise<Hello>;
  }

  /** Any user may list their own operations, unless a hosted service or the strict Stable API forbids it. */
  private async listOperations(nodes: readonly string[]): Promise<Operation[]> {
    if (this.visibleUser === null) return [];
    const { admin } = this.database;
    const wanted: Document[] = [
      { 'command.comment': { $in: nodes.map(commentOf) } },
      { type: 'idleSession', appName: APP_NAME },
    ];
    try {
      this.visibleUser ??= JSON.stringify((await admin.command({ connectionStatus: 1 })).authInfo.authenticatedUsers);
      const operations = await admin
        .aggregate<Operation>([{ $currentOp: { idleSessions: true } }, { $match: { $or: wanted } }])
        .toArray();
      await this.endAbandoned(operations.filter(({ transaction }) => transaction));
      return operations;
    } catch (error) {
      if (isPassing(error)) throw error;
      this.visibleUser = null;
      return [];
    }
  }

  /** The server keeps a dead process's transaction for a minute, and its locks would hold up the rescue of its jobs. */
  private async endAbandoned(idle: readonly Operation[]): Promise<void> {
    const now = performance.now();
    const keys = idle.map(({ lsid, transaction }) =>
      JSON.stringify([lsid.id, transaction!.parameters.txnNumber, transaction!.timeActiveMicros]),
    );
    this.idleSince = new Map(keys.map((key) => [key, this.idleSince.get(key) ?? now]));
    const abandoned = idle.filter((_, index) => now - this.idleSince.get(keys[index]!)! >= ABANDONED_AFTER);
    await this.database.endTransactions(abandoned.map(({ lsid }) => ({ id: lsid.id })));
  }
}
