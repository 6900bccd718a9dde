import type { Engine } from '../engine/engine.js';
import { Loop, type LoopHost } from '../support/loop.js';
import type { Peers } from './peers.js';
import type { Settings } from './settings.js';

/** A node that is not on call looks for work at only one poll in this many. */
const STANDBY_FACTOR = 5;
/** The looks of one poll are this many milliseconds apart, so that an idle node needs only one connection for them. */
const STAGGER = 10;

type Wake = Loop['wake'];

/** Notifications can be lost, so at each `pollingInterval` this wakes every part that relies on them, to read the store. */
export class Poller {
  private readonly listeners: Wake[] = [];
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
      if (looks) for (const [index, wake] of this.listeners.entries()) wake((index + 1) * STAGGER);
      return settings.pollingInterval;
    });
  }

  /** Adds a look for work that any node with the same queues and jobs could find, and then do or announce. */
  onPoll(wake: Wake): void {
    this.listeners.push(wake);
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
