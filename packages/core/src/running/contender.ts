type Reaction<TGiven, TResult> = ((given: TGiven) => TResult | PromiseLike<TResult>) | null | undefined;

/** The resolving functions that a contender has called. The promise behind each is settled, and hears nothing more. */
const spent = new WeakSet<object>();

/** Whether it is one of the nameless functions that the language makes to settle a promise, and not the handler's own. */
const isResolver = (reaction: unknown): reaction is object =>
  typeof reaction === 'function' && reaction.name === '' && String(reaction).endsWith('{ [native code] }');

/** The same reaction, which also notes when it is spent. */
function noting<TGiven, TResult>(reaction: Reaction<TGiven, TResult>): Reaction<TGiven, TResult> {
  if (!isResolver(reaction)) return reaction;
  return (given) => {
    spent.add(reaction);
    return reaction(given);
  };
}

/**
 * The promise of a step or wait, which can tell that it has lost a race to another. `Promise.race` gives the same two
 * resolving functions to the `then` of each promise, so once one contender has called either, nobody hears the rest.
 * `Promise.any` shares the first of them, and `Promise.all` the second. A use that cannot be followed counts as listening.
 */
export class Contender<T> extends Promise<T> {
  readonly #onUse: (() => void) | undefined;
  /** For each call of `then`, says whether nothing depends on it any longer. */
  readonly #listeners: (() => boolean)[] = [];
  #awaits = 0;
  #justAdopted = false;

  static {
    // `await` and the combinators adopt a promise as it is if this is `Promise`. Reading it is all that `await` shows.
    Object.defineProperty(Contender.prototype, 'constructor', {
      get(this: object) {
        if (#awaits in this) this.#adopt();
        return Promise;
      },
    });
  }

  /** Only a contender that has `onUse` keeps track of who listens. It is called whenever someone may have begun to. */
  constructor(outcome: Promise<T>, onUse?: () => void) {
    super((resolve, reject) => void outcome.then(resolve, reject));
    this.#onUse = onUse;
  }

  /** Whether it has been used, and only in races that are over. Using it again undoes that. */
  get lost(): boolean {
    return this.#awaits === 0 && this.#listeners.length > 0 && this.#listeners.every((isOver) => isOver());
  }

  // biome-ignore lint/suspicious/noThenProperty: It is a promise.
  override then<TValue = T, TCaught = never>(
    onValue?: Reaction<T, TValue>,
    onError?: Reaction<unknown, TCaught>,
  ): Promise<TValue | TCaught> {
    // A combinator adopts a promise just before it calls this, and so does `super.then`. Neither is an `await`.
    const awaits = this.#awaits - (this.#justAdopted && isResolver(onValue) ? 1 : 0);
    const next = new Contender(super.then(noting(onValue), noting(onError)), this.#onUse);
    this.#awaits = awaits;
    this.#justAdopted = false;
    if (this.#onUse) this.#listeners.push(() => spent.has(onValue!) || spent.has(onError!) || next.lost);
    return next;
  }

  #adopt(): void {
    if (!this.#onUse) return;
    this.#awaits++;
    this.#justAdopted = true;
    queueMicrotask(() => {
      this.#justAdopted = false;
    });
    this.#onUse();
  }
}
