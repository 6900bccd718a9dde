import { type FrameProxy, startFrameProxy } from './frame-proxy.js';

const FETCH = 1;
const METADATA = 3;
/** The size of a record batch without its records. It ends with their count. */
const BATCH_HEADER = 61;

/** What the mock cluster cannot do by itself. A test may change these at any time. */
export interface KafkaBehaviour {
  /** How many of each topic's partitions exist. Raise it to add partitions. */
  partitions: number;
  /** A batch that holds this text is sent without its records, as compaction leaves a producer's last batch. */
  compacted?: string | undefined;
  /** Fetches from this partition succeed, and bring nothing. */
  silentPartition?: number | undefined;
}

/** Starts a proxy that rewrites the mock cluster's replies, in the versions that it and kafkajs agree on. */
export async function startKafkaProxy(url: string): Promise<FrameProxy & { behaviour: KafkaBehaviour }> {
  const behaviour: KafkaBehaviour = { partitions: Number.POSITIVE_INFINITY };
  const proxy = await startFrameProxy(
    url,
    (start) => 4 + start.readInt32BE(0),
    () => {
      const requests = new Map<number, { api: number; version: number }>();
      return {
        request(frame) {
          requests.set(frame.readInt32BE(8), { api: frame.readInt16BE(4), version: frame.readInt16BE(6) });
          return frame;
        },
        reply(frame) {
          const { api, version } = requests.get(frame.readInt32BE(4))!;
          if (api !== FETCH && api !== METADATA) return frame;
          if (version !== (api === FETCH ? 11 : 2)) throw new Error(`Cannot read version ${version} of API ${api}`);
          return sized((api === FETCH ? rewriteFetch : rewriteMetadata)(new Fields(frame.subarray(4)), behaviour));
        },
      };
    },
  );
  return { ...proxy, behaviour };
}

function int32(value: number): Buffer {
  const bytes = Buffer.alloc(4);
  bytes.writeInt32BE(value);
  return bytes;
}

const join = (...parts: Buffer[]) => Buffer.concat(parts);
const sized = (bytes: Buffer) => join(int32(bytes.length), bytes);

/** Takes the fields of a reply in turn, each as its bytes. */
class Fields {
  constructor(private unread: Buffer) {}

  take(size: number): Buffer {
    const field = this.unread.subarray(0, size);
    this.unread = this.unread.subarray(size);
    return field;
  }

  text(): Buffer {
    return this.take(2 + Math.max(0, this.unread.readInt16BE()));
  }

  /** A list, of those items for which `keep` holds. */
  list(item: () => Buffer, keep = (_item: Buffer) => true): Buffer {
    const items = Array.from({ length: this.take(4).readInt32BE() }, item).filter(keep);
    return join(int32(items.length), ...items);
  }
}

function rewriteMetadata(reply: Fields, { partitions }: KafkaBehaviour): Buffer {
  const broker = () => join(reply.take(4), reply.text(), reply.take(4), reply.text());
  const nodeIds = () => reply.list(() => reply.take(4));
  const partition = () => join(reply.take(10), nodeIds(), nodeIds());
  const exists = (item: Buffer) => item.readInt32BE(2) < partitions;
  const topic = () => join(reply.take(2), reply.text(), reply.take(1), reply.list(partition, exists));
  return join(reply.take(4), reply.list(broker), reply.text(), reply.take(4), reply.list(topic));
}

function rewriteFetch(reply: Fields, { compacted, silentPartition }: KafkaBehaviour): Buffer {
  function partition() {
    const header = join(
      reply.take(30),
      reply.list(() => reply.take(16)),
      reply.take(4),
    );
    const batches = reply.take(Math.max(0, reply.take(4).readInt32BE()));
    if (header.readInt32BE() === silentPartition) return join(header, int32(0));
    if (!compacted || !batches.includes(compacted)) return join(header, sized(batches));
    // The mock sends one batch in each fetch, as Kafka does when that batch ends a segment.
    return join(
      header,
      sized(join(batches.subarray(0, 8), sized(join(batches.subarray(12, BATCH_HEADER - 4), int32(0))))),
    );
  }
  return join(
    reply.take(14),
    reply.list(() => join(reply.text(), reply.list(partition))),
  );
}
