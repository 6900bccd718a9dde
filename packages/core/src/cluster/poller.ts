import type { Engine } from '../engine/engine.js';
import { Loop, type LoopHost } from '../support/loop.js';
import type { Peers } from './peers.js';
import type { Settings } from './settings.js';

/** A node that is not on call looks for work at only one poll in this many. */
const STANDBY_FACTOR = 5;

/** Notifications can be lost, so at each `pollingInterval` this has every part that relies on them look for itself. */
export class Poller {
  private readonly listeners: (() => void)[] = [];
  private readonly loop: Loop;
  private polls = 0;

  constructor(
    host: LoopHost & Pick<Engine, 'notifications'>,
    private readonly settings: Settings,
    peers: Pick<Peers, 'onCall'>,
  ) {
    this.loop = new Loop(host, 'polling', async () => {
      settings.refreshSoon();
      const looks = ++this.polls % STANDBY_FACTOR === 0 || peers.onCall || !host.notifications.listening;
      if (looks) for (const listener of this.listeners) listener();
      return settings.pollingInterval;
    });
  }

  /** Adds a look for work that any node with the same queues and jobs could find, and then do or announce. */
  onPoll(listener: () => void): void {
    this.listeners.push(listener);
  }

  start(): void {
    const wait = () => this.loop.wake(this.settings.pollingInterval);
    this.settings.onChange(wait);
    wait();
  }

  stop(): Promise<void> {
    return this.loop.stop();
  }
}
