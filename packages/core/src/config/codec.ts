import * as v from 'valibot';
import { CODEC_NAME_LENGTH } from '../jobs/stored-text.js';
import { isLabel } from '../support/options.js';

/** Transforms users' data on its way into the store and back, to encrypt or compress it. */
export interface Codec {
  /** Stored with each value, so that only an instance that has this codec tries to decode it. */
  readonly name: string;
  /** Other names whose values `decode` can read, such as those of earlier versions. */
  readonly aliases?: readonly string[] | undefined;
  encode(bytes: Uint8Array): Uint8Array | PromiseLike<Uint8Array>;
  decode(bytes: Uint8Array): Uint8Array | PromiseLike<Uint8Array>;
}

export const namesOf = (codec: Codec): string[] => [codec.name, ...(codec.aliases ?? [])];

/** It passes the codec itself on, so that its methods keep their `this`. */
export const codecOption = v.pipe(
  v.custom<Codec>(
    (given) => typeof Object(given).encode === 'function' && typeof Object(given).decode === 'function',
    'must be a codec with "name", "encode" and "decode", such as encryption(...)',
  ),
  v.check(
    (codec) => Array.isArray(codec.aliases ?? []) && namesOf(codec).every((name) => isLabel(name, CODEC_NAME_LENGTH)),
    `needs a "name", and any "aliases", of 1 to ${CODEC_NAME_LENGTH} characters without control characters`,
  ),
);
