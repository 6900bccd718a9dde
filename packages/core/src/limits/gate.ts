import type { Settings } from '../cluster/settings.js';
import { windowAt } from '../config/window.js';
import type { Engine } from '../engine/engine.js';
import { Circuit } from './circuit.js';
import type { Throttles } from './throttles.js';

/** Whether, and how far, one queue may start jobs on this node: its pause, window, circuit and `workers`. */
export class Gate {
  readonly circuit: Circuit;
  weight = 1;
  workers = Infinity;
  /** When the answer of `isOpen` may next change by itself. */
  until = -Infinity;
  private open = false;

  constructor(
    private readonly engine: Engine,
    private readonly settings: Settings,
    throttles: Throttles,
    readonly queue: string,
    onChange: () => void,
  ) {
    const reconsider = () => {
      this.until = -Infinity;
      onChange();
    };
    const breaker = engine.config.queueOptions.get(queue)?.circuitBreaker;
    this.circuit = new Circuit(engine, settings, throttles, queue, breaker, reconsider);
    settings.onChange(reconsider);
  }

  isOpen(now: number): boolean {
    if (now >= this.until) this.update(now);
    return this.open;
  }

  get runsAhead(): boolean {
    return this.workers === Infinity && !this.circuit.guards;
  }

  private update(now: number): void {
    const own = this.engine.config.queueOptions.get(this.queue);
    const {
      paused,
      weight = own?.weight ?? 1,
      window = own?.window,
      workers = own?.workers ?? Infinity,
    } = this.settings.queues.get(this.queue) ?? {};
    const hours = window ? windowAt(window, Math.floor(now)) : { open: true, until: Infinity };
    this.circuit.update(now);
    this.weight = weight;
    this.workers = workers;
    this.open = !paused && hours.open && this.circuit.admits;
    this.until = Math.min(hours.until, this.circuit.phase.until);
  }
}
