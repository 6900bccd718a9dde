import { parseStored } from '../jobs/stored-text.js';
import type { RecordChange } from '../storage/rows.js';
import { Records } from './records.js';
import type { StoreClient } from './store-client.js';

const PAGE_SIZE = 100;

/** One call of `ctx.emit`: its encoded value, and whether it was made inside a step. */
export type OutputItem = readonly [text: string, inStep: boolean];

/** The items that one write added to a job's output. */
export interface OutputChunk {
  /** How many items the job had emitted before this chunk, and with it. */
  readonly from: number;
  readonly to: number;
  readonly attempt: number;
  /** How many errors the job had. An operator's retry counts attempts from 1 again, but does not reset this. */
  readonly errors: number;
  /** Where the attempt's output begins. */
  readonly attemptFrom: number;
  /** How many items the attempt has emitted outside steps, these included. */
  readonly outsideSteps: number;
  readonly at: number;
  /** The items as one text, so that a codec is called once for them all. */
  readonly items: string;
}

/** A chunk's items. It throws `UnreadableText` if they cannot be decoded. */
export const itemsOf = (chunk: OutputChunk): OutputItem[] => parseStored(chunk.items);

/** A key ends in the chunk's `to`, so the keys past a position are those of the chunks that have items past it. */
const keyOf = (id: string, position: number) => `${id}:${String(position).padStart(15, '0')}`;

/** The stored output of jobs. It is kept in records rather than notes, so that a reader fetches only what is new. */
export class OutputLog {
  readonly chunks: Records<OutputChunk>;
  /** A record for each job that has output. It is due when the job may have been purged. */
  readonly owners: Records<true>;

  constructor(store: StoreClient) {
    this.chunks = new Records(store, 'output');
    this.owners = new Records(store, 'outputowner', { unlisted: true });
  }

  async last(id: string): Promise<OutputChunk | undefined> {
    return (await this.chunks.under([`${id}:`], { limit: 1, reverse: true }))[0]?.value;
  }

  /** Yields the chunks that have items past a position, reading a page at a time. */
  async *after(id: string, position: number): AsyncGenerator<OutputChunk> {
    for await (const page of this.chunks.pages(`${id}:`, PAGE_SIZE, { after: keyOf(id, position) })) {
      for (const { value } of page) yield value;
    }
  }

  /** The changes that add a chunk. */
  append(id: string, chunk: OutputChunk): RecordChange[] {
    const put = this.chunks.put(keyOf(id, chunk.to), undefined, chunk);
    return chunk.from === 0 ? [put, this.owners.put(id, undefined, true, chunk.at)] : [put];
  }
}
