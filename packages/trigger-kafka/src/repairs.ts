import Broker, { type FetchedPartition } from 'kafkajs/src/broker/index.js';
import RequestQueue from 'kafkajs/src/network/requestQueue/index.js';
import fetchApi from 'kafkajs/src/protocol/requests/fetch/index.js';
import { markBatchEnds } from './empty-batches.js';

const { scheduleCheckPendingRequests } = RequestQueue.prototype;
const { fetch } = Broker.prototype;
const { protocol } = fetchApi;

/** The type of the control record that ends an aborted transaction. It follows a version in the record's key. */
const ABORT = 0;

/** Repairs three faults inside kafkajs 2.2.4, which is pinned for this. */
export function repairKafkaJs(): void {
  // With no request waiting, it sets a negative timeout over and over, which wakes the process every millisecond.
  RequestQueue.prototype.scheduleCheckPendingRequests = function (this: RequestQueue) {
    if (this.pending.length > 0) scheduleCheckPendingRequests.call(this);
  };
  Broker.prototype.fetch = async function (this: Broker, request) {
    const fetched = await fetch.call(this, request);
    for (const { partitions } of fetched.responses) partitions.forEach(hideAborted);
    return fetched;
  };
  fetchApi.protocol = (api) => (request) => {
    const call = protocol(api)(request);
    if (api.version < 4) return call;
    const decode = async (raw: Buffer) => {
      const response = await call.response.decode(raw);
      markBatchEnds(response, raw, api.version);
      return response;
    };
    return { ...call, response: { ...call.response, decode } };
  };
}

/**
 * Brokers send the records of aborted transactions, for the client to leave out. kafkajs lets some through when a fetch
 * starts within several transactions, and takes any record whose key is the number 0 for a transaction's end. Marked as
 * control records, they are skipped and their offsets still committed.
 */
function hideAborted(partition: FetchedPartition): void {
  if (!partition.abortedTransactions?.length) return;
  const ahead = partition.abortedTransactions.toSorted((a, b) => Number(BigInt(b.firstOffset) - BigInt(a.firstOffset)));
  const aborting = new Set<string>();
  partition.abortedTransactions = [];
  for (const record of partition.messages) {
    if (!record.batchContext?.inTransaction) continue;
    while (ahead.length > 0 && BigInt(ahead.at(-1)!.firstOffset) <= BigInt(record.offset)) {
      aborting.add(ahead.pop()!.producerId);
    }
    const { producerId } = record.batchContext;
    if (!record.isControlRecord) record.isControlRecord = aborting.has(producerId);
    else if (record.key?.readInt16BE(2) === ABORT) aborting.delete(producerId);
  }
}
