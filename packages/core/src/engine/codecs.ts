import { types } from 'node:util';
import { type Codec, namesOf } from '../config/codec.js';
import { NexJobError } from '../errors.js';
import { messageOf } from '../jobs/failure.js';
import { bufferOf, bytesIn, codecOf, taggedText } from '../jobs/stored-text.js';
import type { StoreContext } from '../storage/contract.js';
import { within } from '../support/clock.js';
import { chunks } from '../support/lists.js';

/** The most values that an asynchronous codec is given at once. */
const AT_ONCE = 1000;
/** A value is tried again by itself, so that a codec which fails now and then does not fail every large batch. */
const TRIES = 3;
/** A failure to decode is logged at most this often. */
const LOG_EVERY = 60_000;

/** A codec failed to encode, so nothing was written. */
export class CodecError extends NexJobError {
  override readonly name = 'CodecError';

  constructor(
    codec: string,
    cause: unknown,
    /** Whether the call is to be repeated as it is. If not, halving its batch finds the value at fault. */
    readonly passing: boolean,
  ) {
    super(`The codec ${JSON.stringify(codec)} failed: ${messageOf(cause)}`, { cause });
  }
}

/** One value on its way through a codec. */
interface Conversion {
  readonly index: number;
  readonly codec: Codec;
  /** The bytes for the codec. They are made anew for each try, since a codec may change them. */
  input(): Uint8Array;
  output?: Uint8Array;
  error?: unknown;
}

/** Passes batches of texts through an instance's codecs: in order to encode, and as their tags say to decode. */
export class Codecs {
  /** The names of all that they can decode. */
  readonly names: readonly string[];
  private readonly missing = new Set<string>();
  private readonly byName: ReadonlyMap<string, Codec>;
  private loggedAt = -Infinity;

  constructor(
    private readonly codecs: readonly Codec[],
    private readonly context: StoreContext,
  ) {
    this.byName = new Map(codecs.flatMap((codec) => namesOf(codec).map((name) => [name, codec])));
    this.names = [...this.byName.keys()];
  }

  /** Whether there are any, so that the store cannot read what it is given. */
  get active(): boolean {
    return this.codecs.length > 0;
  }

  /** Says whether this instance has a codec, and warns the first time that it is found to lack one. */
  check(name: string): boolean {
    if (this.byName.has(name)) return true;
    if (!this.missing.has(name)) {
      const advice = 'Jobs that need it are left for a node that has it.';
      this.context.logger.warn(`This instance lacks the codec or key ${JSON.stringify(name)}. ${advice}`);
    }
    this.missing.add(name);
    return false;
  }

  /**
   * Encodes every text that is not encoded already, or throws `CodecError`. `divisible` says that the texts belong to
   * several jobs, which the caller could write apart.
   */
  async encode(given: readonly string[], divisible: boolean): Promise<string[]> {
    const texts = [...given];
    const plain = [...given.keys()].filter((index) => codecOf(given[index]) === undefined);
    for (const codec of this.codecs) {
      const all = plain.map((index): Conversion => ({ index, codec, input: () => Buffer.from(texts[index]!) }));
      const failed = await this.convert('encode', all);
      const passing = !divisible || failed.length === all.length;
      if (failed[0]) throw new CodecError(codec.name, failed[0].error, passing);
      for (const { index, output } of all) texts[index] = taggedText(codec.name, output!);
    }
    return texts;
  }

  /** Decodes every text that it can. Any other is given back as it came, with its tag, so it harms no neighbour. */
  async decode(given: readonly string[]): Promise<string[]> {
    const texts = [...given];
    for (let open = [...given.keys()]; open.length > 0; ) {
      const all = open.flatMap((index): Conversion | [] => {
        const name = codecOf(texts[index]);
        const codec = name === undefined ? undefined : this.byName.get(name);
        return codec ? { index, codec, input: () => bytesIn(texts[index]!, name!) } : [];
      });
      const [failure] = await this.convert('decode', all);
      if (failure) this.log(failure);
      const decoded = all.filter(({ output }) => output);
      for (const { index, output } of decoded) texts[index] = bufferOf(output!).toString();
      // Where there are several codecs, another's tag lies underneath.
      open = decoded.map(({ index }) => index).filter((index) => codecOf(texts[index]) !== undefined);
    }
    return texts.map((text, index) => (codecOf(text) === undefined ? text : given[index]!));
  }

  /** Fills in each conversion's output, and gives those that failed. It leaves half of a call's time for the store. */
  private async convert(method: 'encode' | 'decode', all: readonly Conversion[]): Promise<readonly Conversion[]> {
    const { clock, timeout } = this.context;
    const deadline = clock.elapsed() + timeout / 2;
    let left = all;
    for (let tries = 0; tries < TRIES && left.length > 0; tries++) {
      for (const some of chunks(left, AT_ONCE)) {
        const pending = some.flatMap((each) => start(method, each) ?? []);
        if (pending.length === 0) continue;
        if (await within(clock, Math.max(0, deadline - clock.elapsed()), Promise.all(pending))) continue;
        const late = all.filter(({ output }) => !output);
        for (const each of late) each.error ??= new Error(`It did not answer within ${timeout / 2} ms`);
        return late;
      }
      left = left.filter(({ output }) => !output);
    }
    return left;
  }

  private log({ codec, error }: Conversion): void {
    const { clock, logger } = this.context;
    if (clock.elapsed() - this.loggedAt < LOG_EVERY) return;
    this.loggedAt = clock.elapsed();
    logger.error(`The codec ${JSON.stringify(codec.name)} could not decode a value: ${messageOf(error)}`);
  }
}

/** Calls the codec for one value. It gives a promise, which never rejects, only if the codec does. */
function start(method: 'encode' | 'decode', conversion: Conversion): Promise<void> | undefined {
  const fail = (error: unknown) => {
    conversion.error = error;
  };
  const finish = (output: unknown) => {
    if (types.isUint8Array(output)) conversion.output = output;
    else fail(new Error(`"${method}" must give a Uint8Array or a Buffer`));
  };
  try {
    const output = conversion.codec[method](conversion.input());
    if (!types.isUint8Array(output)) return Promise.resolve(output).then(finish, fail);
    finish(output);
  } catch (error) {
    fail(error);
  }
  return undefined;
}
