import { ConfigurationError } from '@nexjob/core/trigger';
import kafkajs, { type Admin, type Consumer, type PartitionAssigner } from 'kafkajs';
import type { KafkaClient } from './client.js';

const { MemberAssignment, MemberMetadata } = kafkajs.AssignerProtocol;

/**
 * Assigns each topic's partitions to the members that subscribe to it. kafkajs's own assigner assigns only the leader's
 * topics, and to every member, so a group with two topics would leave most partitions unread.
 */
export const bySubscription: PartitionAssigner = (context) => ({
  // Its name and protocol stay, so that a group can have members of both kinds.
  ...kafkajs.PartitionAssigners.roundRobin(context),
  async assign({ members }) {
    const shares = members
      .toSorted((a, b) => (a.memberId < b.memberId ? -1 : 1))
      .map(({ memberId, memberMetadata }) => ({
        memberId,
        topics: MemberMetadata.decode(memberMetadata)!.topics,
        assignment: Object.create(null) as Record<string, number[]>,
      }));
    for (const topic of new Set(shares.flatMap(({ topics }) => topics))) {
      await context.cluster.addTargetTopic(topic);
      const partitions = context.cluster.findTopicPartitionMetadata(topic).map(({ partitionId }) => partitionId);
      const readers = shares.filter(({ topics }) => topics.includes(topic));
      readers.forEach(({ assignment }, turn) => {
        assignment[topic] = partitions.filter((partition) => partition % readers.length === turn);
      });
    }
    return shares.map(({ memberId, assignment }) => ({
      memberId,
      memberAssignment: MemberAssignment.encode({ version: 0, assignment, userData: Buffer.alloc(0) }),
    }));
  },
});

/** For each of the users' clients, the topic that each group reads through it. */
const topicsRead = new WeakMap<KafkaClient, Map<string, string>>();

/** A client keeps one table of offsets for each group, which each of its consumers empties on joining. */
export function claimGroup(client: KafkaClient, groupId: string, topic: string): void {
  const topics = topicsRead.get(client) ?? new Map<string, string>();
  const other = topics.get(groupId) ?? topic;
  if (other !== topic) {
    throw new ConfigurationError(
      `kafkaTrigger: group "${groupId}" already reads "${other}" through this "client". ` +
        `Give "${topic}" another client or "groupId"`,
    );
  }
  topicsRead.set(client, topics.set(groupId, topic));
}

/** Where a group stands in one partition. `committed` is missing until the group has an offset there. */
export interface Position {
  readonly partition: number;
  readonly earliest: bigint;
  readonly committed: bigint | undefined;
  readonly end: bigint;
}

/** Asks the brokers where a group stands in each partition of a topic. */
export async function positionsOf(admin: Admin, groupId: string, topic: string): Promise<Position[]> {
  const ranges = await admin.fetchTopicOffsets(topic);
  const offsets = (await admin.fetchOffsets({ groupId, topics: [topic] })).flatMap(({ partitions }) => partitions);
  const committed = new Map(
    offsets.filter(({ offset }) => BigInt(offset) >= 0).map(({ partition, offset }) => [partition, BigInt(offset)]),
  );
  return ranges.map(({ partition, low, high }) => ({
    partition,
    earliest: BigInt(low),
    committed: committed.get(partition),
    end: BigInt(high),
  }));
}

/**
 * Commits the end of each partition for a group that has no offset in the topic, which takes joining it once. From then
 * on a partition without an offset is one that was added later, and all of its records are new to the group.
 */
export async function startNewGroupAtEnd(consumer: Consumer, topic: string, positions: Position[]): Promise<void> {
  if (positions.some(({ committed }) => committed !== undefined)) return;
  await consumer.subscribe({ topics: [topic] });
  await consumer.run({ autoCommit: false, eachBatch: async () => {} });
  await consumer.commitOffsets(positions.map(({ partition, end }) => ({ topic, partition, offset: String(end) })));
  await consumer.stop();
}
