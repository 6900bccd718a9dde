import { type Clock, within } from './clock.js';

/**
 * Has a node's polls follow one another. They fall due together, and would each open a connection that an
 * idle node has no other use for.
 */
export class Turns {
  private last: Promise<unknown> | undefined;

  /** Nothing waits for longer than `patience` milliseconds, so a long or stuck poll holds up no other. */
  constructor(
    private readonly clock: Clock,
    private readonly patience: number,
  ) {}

  /** Does some work once what was given before has ended. */
  async take<T>(work: () => Promise<T>): Promise<T> {
    const own = this.last ? within(this.clock, this.patience, this.last).then(work) : work();
    this.last = own;
    try {
      return await own;
    } finally {
      if (this.last === own) this.last = undefined;
    }
  }
}
