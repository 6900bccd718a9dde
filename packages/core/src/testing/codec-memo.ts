import type { Codec } from '../config/codec.js';
import { mapJob } from '../engine/payload-fields.js';
import { taggedText } from '../jobs/stored-text.js';
import type { StoredJob } from '../storage/rows.js';
import type { Handlers } from './handlers.js';

/** Remembers what codecs have encoded, so that a test can read its jobs at once even if a codec is asynchronous. */
export class CodecMemo {
  private readonly plain = new Map<string, string>();

  constructor(private readonly handlers: Pick<Handlers, 'track'>) {}

  /** The same codec, but remembered, and the clock waits for it as for a handler. */
  watch(codec: Codec): Codec {
    return {
      name: codec.name,
      aliases: codec.aliases,
      encode: async (bytes) => {
        const text = Buffer.from(bytes).toString();
        const encoded = await this.handlers.track(() => codec.encode(bytes));
        if (ArrayBuffer.isView(encoded)) this.plain.set(taggedText(codec.name, encoded), text);
        return encoded;
      },
      decode: (bytes) => this.handlers.track(() => codec.decode(bytes)),
    };
  }

  /** A stored job as it was before it was encoded. */
  decoded(job: StoredJob): StoredJob {
    const decode = (text: string): string => (this.plain.has(text) ? decode(this.plain.get(text)!) : text);
    return this.plain.size === 0 ? job : mapJob(job, decode);
  }
}
