import type { FetchResponse } from 'kafkajs/src/broker/index.js';

/** Where the fields of a record batch are. Its length counts the bytes after that field. */
const BATCH = { length: 8, afterLength: 12, magic: 16, lastOffsetDelta: 23 };
/** The format of batches since Kafka 0.11. Compaction leaves no empty ones in the older formats. */
const MAGIC = 2;

/**
 * Compaction removes records but keeps a producer's last batch, even if it is then empty. kafkajs moves on only past
 * records, so it would fetch such a batch for ever. This adds a control record, which kafkajs skips, at the last offset
 * that each partition's batches cover. That offset is only in the `raw` response, in the given `version` from 4 to 11.
 */
export function markBatchEnds(response: FetchResponse, raw: Buffer, version: number): void {
  // The throttle time, from version 7 an error code and a session id, and the number of topics.
  let at = version >= 7 ? 14 : 8;
  // A partition's number, error code, two or three offsets, count of aborted transactions and preferred replica.
  const partitionHeader = 26 + (version >= 5 ? 8 : 0) + (version >= 11 ? 4 : 0);
  for (const { topicName, partitions } of response.responses) {
    at += 2 + Buffer.byteLength(topicName) + 4;
    for (const { abortedTransactions = [], messages } of partitions) {
      at += partitionHeader + 16 * abortedTransactions.length + 4;
      const size = Math.max(0, raw.readInt32BE(at - 4));
      // kafkajs reads no records from a response that is cut short, so none may be skipped.
      if (at + size > raw.length) return;
      const end = lastOffsetIn(raw.subarray(at, at + size));
      at += size;
      if (end > BigInt(messages.at(-1)?.offset ?? -1)) {
        messages.push({ offset: String(end), key: null, isControlRecord: true });
      }
    }
  }
}

/** The last offset of the last whole batch, or -1. A fetch may end in the middle of a batch. */
function lastOffsetIn(batches: Buffer): bigint {
  let last = -1n;
  for (let at = 0; at + BATCH.afterLength <= batches.length; ) {
    const next = at + BATCH.afterLength + batches.readUInt32BE(at + BATCH.length);
    if (next > batches.length || batches[at + BATCH.magic] !== MAGIC) break;
    last = batches.readBigInt64BE(at) + BigInt(batches.readInt32BE(at + BATCH.lastOffsetDelta));
    at = next;
  }
  return last;
}
