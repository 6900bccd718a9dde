/** Starts a text that a codec has encoded: `~name:base64`. No JSON text and no stored value starts with it. */
const TAG = '~';

export const CODEC_NAME_LENGTH = 100;

/** The same bytes as a `Buffer`, without a copy. */
export const bufferOf = (bytes: Uint8Array): Buffer =>
  Buffer.isBuffer(bytes) ? bytes : Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength);

/** The stored form of the bytes that the codec of this name gave. */
export const taggedText = (codec: string, bytes: Uint8Array): string =>
  `${TAG}${codec}:${bufferOf(bytes).toString('base64')}`;

/** The name of the codec with which a value is still encoded, or `undefined` if it is plain. */
export function codecOf(text: unknown): string | undefined {
  if (typeof text !== 'string' || text[0] !== TAG) return undefined;
  // A name may hold colons, but base64 has none.
  const end = text.lastIndexOf(':', CODEC_NAME_LENGTH + 1);
  return end > 1 ? text.slice(1, end) : undefined;
}

/** A quick test of whether a JSON text may have a tagged text inside. */
export const mayHoldTag = (json: string): boolean => json.includes(`"${TAG}`);

/** The bytes in a tagged text. */
export const bytesIn = (text: string, codec: string): Buffer => Buffer.from(text.slice(codec.length + 2), 'base64');

/** Why something that is stored cannot be read. The message never quotes it, since it may hold a secret. */
export class UnreadableText extends Error {
  /** `codec` is given if the text is sound, as far as is known, and an instance with that codec could read it. */
  constructor(readonly codec?: string) {
    super(
      codec === undefined
        ? 'it is damaged, or in an unknown encoding'
        : `it is encoded with ${JSON.stringify(codec)}, and this instance lacks that codec or key, or failed to decode it`,
    );
  }
}

/** Throws `UnreadableText` if a value is still encoded. */
export function checkDecoded(text: unknown): void {
  const codec = codecOf(text);
  if (codec !== undefined) throw new UnreadableText(codec);
}

/** Parses a stored text, or throws `UnreadableText`. */
export function parseStored<T>(text: string, parse: (text: string) => T = JSON.parse): T {
  try {
    return parse(text);
  } catch {
    throw new UnreadableText(codecOf(text));
  }
}
