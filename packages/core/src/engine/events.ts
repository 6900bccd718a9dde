import { ConfigurationError } from '../errors.js';
import type { Progress } from '../jobs/types.js';
import type { StoredJob } from '../storage/rows.js';
import type { Logger } from '../support/logger.js';

/** What every event about a job says. */
export interface JobEvent {
  readonly id: string;
  readonly name: string;
  readonly queue: string;
  /** The attempt that the event is about; 0 before the first. */
  readonly attempt: number;
}

/** The phases of a queue's circuit breaker. */
export type CircuitState = 'closed' | 'open' | 'halfOpen' | 'recovering';

/**
 * What `on` can listen for. An instance emits the changes that it made itself, after they are stored, except that
 * `circuit` is emitted by every node that serves the queue. Times are in milliseconds.
 */
export interface NexJobEvents {
  enqueued: JobEvent;
  /** An enqueue replaced this waiting job instead of making another. */
  debounced: JobEvent;
  /** `updateJob` changed the job. */
  updated: JobEvent;
  /** `waited` counts from when the job was due. */
  started: JobEvent & { readonly waited: number };
  /** A batch has started. `id` and `attempt` are its first item's. */
  batch: JobEvent & { readonly size: number };
  progress: JobEvent & Progress;
  succeeded: JobEvent & { readonly result: unknown; readonly duration: number };
  /** An attempt failed, and another will follow. */
  retrying: JobEvent & { readonly error: Error; readonly duration: number; readonly runAt: Date };
  /** The job failed for good. `deadLetter` says whether it ran out of attempts. */
  failed: JobEvent & { readonly error: Error; readonly duration: number; readonly deadLetter: boolean };
  expired: JobEvent;
  cancelled: JobEvent;
  /** The job's node died, and the job was requeued. */
  rescued: JobEvent;
  /** A partition's circuit has `partition`, and only the node that changes it emits this. */
  circuit: { readonly queue: string; readonly partition?: string; readonly state: CircuitState };
  /** Background work failed, and will be tried again. */
  error: Error;
}

/** The name of an event. */
export type EventName = keyof NexJobEvents;

/** Hears one kind of event. */
export type EventListener<TName extends EventName> = (event: NexJobEvents[TName]) => unknown;

/** The common fields of an event about a job. */
export const eventOf = ({ id, name, queue, attempts }: StoredJob): JobEvent => ({ id, name, queue, attempt: attempts });

/** Delivers events. A listener's error is logged, and reaches neither the engine nor the other listeners. */
export class Events {
  private readonly listeners: { [TName in EventName]: readonly EventListener<TName>[] } = {
    enqueued: [],
    debounced: [],
    updated: [],
    started: [],
    batch: [],
    progress: [],
    succeeded: [],
    retrying: [],
    failed: [],
    expired: [],
    cancelled: [],
    rescued: [],
    circuit: [],
    error: [],
  };

  constructor(private readonly logger: Logger) {}

  on<TName extends EventName>(name: TName, listener: EventListener<TName>): () => void {
    const lists: { [Name in TName]: readonly EventListener<Name>[] } = this.listeners;
    if (!this.has(name)) {
      throw new ConfigurationError(`on: unknown event "${name}". The events are ${Object.keys(lists).join(', ')}`);
    }
    if (typeof listener !== 'function') throw new ConfigurationError(`on: the "${name}" listener must be a function`);
    lists[name] = [...lists[name], listener];
    let listening = true;
    return () => {
      // The same function may have been added again by another caller, who still wants it.
      if (listening) lists[name] = lists[name].toSpliced(lists[name].indexOf(listener), 1);
      listening = false;
    };
  }

  has(name: string): name is EventName {
    return Object.hasOwn(this.listeners, name);
  }

  /** Lets the hot path skip building an event that nobody would hear. */
  heard(name: EventName): boolean {
    return this.listeners[name].length > 0;
  }

  emit<TName extends EventName>(name: TName, event: NexJobEvents[TName]): void {
    for (const listener of this.listeners[name]) {
      try {
        const result = listener(event);
        if (result instanceof Promise) result.catch((error) => this.listenerFailed(name, error));
      } catch (error) {
        this.listenerFailed(name, error);
      }
    }
  }

  private listenerFailed(name: EventName, err: unknown): void {
    this.logger.error({ err }, `A listener for "${name}" failed`);
  }
}
