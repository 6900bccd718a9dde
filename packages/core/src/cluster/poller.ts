import { Loop, type LoopHost } from '../support/loop.js';
import type { Settings } from './settings.js';

/** Notifications can be lost, so at each `pollingInterval` this has every part that relies on them look for itself. */
export class Poller {
  private readonly listeners: (() => void)[] = [];
  private readonly loop: Loop;

  constructor(
    host: LoopHost,
    private readonly settings: Settings,
  ) {
    this.onPoll(() => settings.refreshSoon());
    this.loop = new Loop(host, 'polling', async () => {
      for (const listener of this.listeners) listener();
      return settings.pollingInterval;
    });
  }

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
