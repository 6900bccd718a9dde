import type { Settings } from '../cluster/settings.js';
import { windowAt } from '../config/window.js';
import type { Engine } from '../engine/engine.js';
import { Circuit, type CircuitHost } from './circuit.js';
import type { Throttles } from './throttles.js';

/** Decides whether this node may start a queue's jobs, and how many, from its pause, window, circuit and `workers`. */
export class QueueAdmission {
  readonly circuit: Circuit;
  weight = 1;
  workers = Infinity;
  /** When the answer of `isOpen` may next change through the passing of time alone. */
  until = -Infinity;
  private open = false;

  constructor(
    private readonly engine: CircuitHost & Pick<Engine, 'config'>,
    private readonly settings: Settings,
    throttles: Pick<Throttles, 'shared' | 'retire'>,
    readonly queue: string,
    onChange: () => void,
  ) {
    const invalidate = () => {
      this.until = -Infinity;
      onChange();
    };
    const breaker = engine.config.queueOptions.get(queue)?.circuitBreaker;
    this.circuit = new Circuit(engine, settings, throttles, queue, breaker, invalidate);
    settings.onChange(invalidate);
  }

  isOpen(now: number): boolean {
    if (now >= this.until) this.update(now);
    return this.open;
  }

  get allowsPrefetch(): boolean {
    return this.workers === Infinity && !this.circuit.watchesOutcomes;
  }

  private update(now: number): void {
    const own = this.engine.config.queueOptions.get(this.queue);
    const { paused, weight, window, workers = Infinity } = this.settings.ofQueue(this.queue, own);
    const hours = window ? windowAt(window, Math.floor(now)) : { open: true, until: Infinity };
    this.circuit.update(now);
    this.weight = weight;
    this.workers = workers;
    this.open = !paused && hours.open && this.circuit.admits;
    this.until = Math.min(hours.until, this.circuit.phase.until);
  }
}
