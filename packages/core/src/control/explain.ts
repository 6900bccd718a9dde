import { type CircuitRecord, phaseOf } from '../cluster/circuit-state.js';
import { describeHoldUp } from '../cluster/hold-up.js';
import type { NodeProfile, Nodes } from '../cluster/nodes.js';
import { inForce } from '../cluster/set-limits.js';
import type { Settings } from '../cluster/settings.js';
import { inQueue, type Tenant } from '../cluster/tenant-state.js';
import type { Tenants } from '../cluster/tenants.js';
import { nextOpening } from '../config/window.js';
import type { Engine } from '../engine/engine.js';
import { END_OF_TIME } from '../engine/records.js';
import { getWithInbox } from '../enqueue/inbox.js';
import { JobNotFoundError } from '../errors.js';
import { batchDueAt, batchRuleOf } from '../jobs/batch.js';
import { canDecode, parseLane, understands } from '../jobs/lanes.js';
import { metaOf } from '../jobs/meta.js';
import { findPolicy } from '../jobs/spec.js';
import { isSuspended } from '../jobs/transitions.js';
import { statusOf } from '../jobs/view.js';
import { isFinished, type StoredJob } from '../storage/rows.js';
import { nextTurn, sleep } from '../support/clock.js';
import type { Dependencies } from '../workflows/dependencies.js';
import type { OrderedPartitions } from '../workflows/ordered-partitions.js';
import { explainWaits } from './explain-waits.js';
import { normalId } from './queries.js';

/** How long `explain` waits for the nodes to report afresh, before it makes do with their last heartbeats. */
const REPORT_WAITS = [0, 5, 15, 40, 100, 250];

/** Why a job is not running. */
export interface Explanation {
  readonly reason:
    | 'running'
    | 'finished'
    | 'notDue'
    | 'awaitingSignal'
    | 'awaitingInvokedJobs'
    | 'awaitingParents'
    | 'behindOrderedJob'
    | 'debouncing'
    | 'behindDebouncedJob'
    | 'paused'
    | 'gatheringBatch'
    | 'partitionPaused'
    | 'circuitOpen'
    | 'noNodeServesQueue'
    | 'noNodeKnowsJob'
    | 'outsideWindow'
    | 'throttled'
    | 'suspectedOfCrashes'
    | 'workersBusy'
    | 'ready';
  /** The same in a sentence. */
  readonly message: string;
  /** When the obstacle ends by itself. */
  readonly until?: Date;
  /** The limit that is full. */
  readonly resource?: string;
  /** The parents, the invoked jobs, the ordered job, the earlier job of its debounce key, the other suspect or the hung jobs that it waits for. */
  readonly jobs?: readonly string[];
}

const until = (reason: Explanation['reason'], message: string, time: number): Explanation => ({
  reason,
  message: `${message} until ${new Date(time).toISOString()}`,
  until: new Date(time),
});

/** Works out the first obstacle between a job and a worker, from the store and the nodes' reports. */
export class Explainer {
  constructor(
    private readonly engine: Engine,
    private readonly settings: Settings,
    private readonly nodes: Nodes,
    private readonly tenants: Pick<Tenants, 'read'>,
    private readonly dependencies: Dependencies,
    private readonly lines: OrderedPartitions,
  ) {}

  readonly explain = async (given: string): Promise<Explanation> => {
    const { store } = this.engine;
    const id = normalId('explain', given);
    await store.ready();
    const job = id && (await getWithInbox(store, [id], { notes: true })).get(id);
    if (!job || job.state === 'purged') throw new JobNotFoundError(given);
    const obstacle = (await this.inJob(job)) ?? (await this.inQueue(job));
    if (obstacle) return obstacle;
    const tenant = (await this.tenants.read([job.partition])).get(job.partition);
    return this.inTenant(job, tenant) ?? this.inNodes(job, tenant);
  };

  private async inJob(job: StoredJob): Promise<Explanation | undefined> {
    if (isFinished(job.state)) return { reason: 'finished', message: `It has ended as ${statusOf(job)}` };
    if (job.state === 'processing') return { reason: 'running', message: `It is running on node ${job.node}` };
    const { debounce } = metaOf(job);
    if (job.state === 'awaiting' && debounce?.after) {
      const message = `It is behind job ${debounce.after[0]}, which has the same debounce key and has started`;
      return { reason: 'behindDebouncedJob', message, jobs: debounce.after };
    }
    if (debounce && job.attempts === 0 && !metaOf(job).resumes && job.runAt > this.engine.store.now()) {
      return until('debouncing', `It has had ${debounce.count} of its key's enqueues, and waits for more`, job.runAt);
    }
    if (job.state === 'awaiting') {
      const jobs = await this.dependencies.awaitedBy(job);
      const more = jobs.length > 3 ? ` and ${jobs.length - 3} more` : '';
      return {
        reason: 'awaitingParents',
        message: `It is waiting for its parent ${jobs.slice(0, 3).join(', ')}${more}`,
        jobs,
      };
    }
    if (job.runAt > this.engine.store.now()) {
      if (isSuspended(job)) return explainWaits(this.engine, job);
      const notDue = until('notDue', 'It is not due', job.runAt);
      const sooner = metaOf(job).recurringId !== undefined && job.startedAt > 0;
      return sooner
        ? { ...notDue, message: `${notDue.message}, unless its schedule brings the retry forward` }
        : notDue;
    }
    const front = job.state === 'held' && (await this.lines.front(job));
    if (!front || front === job.id) return undefined;
    const hold = (await this.lines.holds.of([front])).get(front)?.[0]?.value;
    const why = hold?.node ? ', whose handler has not stopped yet' : ', which has failed. Retry or delete that job';
    const message = `It is behind the ordered job ${front}${hold ? why : ''}`;
    return { reason: 'behindOrderedJob', message, jobs: [front] };
  }

  private async inQueue({ queue }: StoredJob): Promise<Explanation | undefined> {
    await this.settings.refresh();
    if (this.settings.queues.get(queue)?.paused) return { reason: 'paused', message: `The queue "${queue}" is paused` };
    return this.inCircuit(`the queue "${queue}"`, this.settings.circuits.get(queue)?.value);
  }

  private inTenant({ queue, partition }: StoredJob, tenant: Tenant | undefined): Explanation | undefined {
    const { pausedUntil = 0, heldUntil = 0, circuit } = inQueue(tenant, queue) ?? {};
    const now = this.engine.store.now();
    const name = `partition "${partition}" of the queue "${queue}"`;
    if (pausedUntil === END_OF_TIME) return { reason: 'partitionPaused', message: `The ${name} is paused` };
    if (pausedUntil > Math.max(now, heldUntil)) return until('partitionPaused', `The ${name} is paused`, pausedUntil);
    if (heldUntil > now) return until('partitionPaused', `A RetryAfterError holds the ${name}`, heldUntil);
    return this.inCircuit(`the ${name}`, circuit);
  }

  private inCircuit(owner: string, record: CircuitRecord | undefined): Explanation | undefined {
    const phase = phaseOf(record, this.engine.store.now());
    const circuit = `The circuit breaker of ${owner} is`;
    if (phase.state === 'open') return until('circuitOpen', `${circuit} open`, phase.until);
    if (phase.state === 'halfOpen')
      return { reason: 'circuitOpen', message: `${circuit} half open, and lets one canary run` };
    return phase.state === 'recovering'
      ? until('circuitOpen', `${circuit} recovering, and lets few jobs run`, phase.until)
      : undefined;
  }

  private async inNodes(job: StoredJob, tenant: Tenant | undefined): Promise<Explanation> {
    const { queue, name } = job;
    const { version = 1 } = metaOf(job);
    const serving = await this.freshReports(job);
    if (serving.length === 0)
      return { reason: 'noNodeServesQueue', message: `No live node serves the queue "${queue}"` };
    const able = serving.filter((node) => understands(findPolicy(node.jobs, name), version));
    if (able.length === 0) {
      return {
        reason: 'noNodeKnowsJob',
        message: `No live node of the queue "${queue}" knows version ${version} of the job "${name}"`,
      };
    }
    if (!able.some((node) => canDecode(node.codecs ?? [], parseLane(job.lane)))) {
      return { reason: 'noNodeKnowsJob', message: `No live node of the queue "${queue}" has the job's codec or key` };
    }
    const gathering = await this.inBatch(job, able[0]!);
    if (gathering) return gathering;
    const obstacles = able.map((node) => this.onNode(job, tenant, node));
    return obstacles.includes(undefined)
      ? { reason: 'ready', message: 'Nothing holds it back but the jobs ahead of it' }
      : obstacles[0]!;
  }

  private async inBatch({ queue, name, lane, partition }: StoredJob, node: NodeProfile) {
    const { store } = this.engine;
    const [batch, parsed] = [findPolicy(node.jobs, name)!.batch, parseLane(lane)];
    if (!batch || !parsed?.job) return undefined;
    const rule = batchRuleOf(batch, parsed);
    const { jobs } = await store.call((open) =>
      open.search({ queue, state: 'enqueued', lane, partition, limit: rule.size }),
    );
    const dueAt = Math.ceil(batchDueAt(rule, jobs, store.now()));
    if (jobs.length === 0 || dueAt <= store.now()) return undefined;
    return until('gatheringBatch', `Its batch has ${jobs.length} of ${rule.size} items, and waits for more`, dueAt);
  }

  private onNode(
    { queue, name, partition, lane }: StoredJob,
    tenant: Tenant | undefined,
    node: NodeProfile,
  ): Explanation | undefined {
    const now = Math.floor(this.engine.store.now());
    const own = node.queues.find((each) => each.name === queue)!;
    const { window, workers } = this.settings.ofQueue(queue, own);
    const opens = window ? nextOpening(window, now) : now;
    if (opens > now) return until('outsideWindow', `The queue "${queue}" is outside its window`, opens);
    const jobName = findPolicy(node.jobs, name)!.name;
    const [full] = node.throttles
      .filter((rule) => rule.jobs.includes(jobName) && rule.full.includes(rule.perPartition ? partition : ''))
      .flatMap((rule) => inForce(rule, this.settings.limits, tenant) ?? []);
    if (full) {
      const { resource, limit, per, perPartition } = full;
      const size = `${per ? `${limit} per ${per} ms` : `${limit} at once`}${perPartition ? ` for "${partition}"` : ''}`;
      return { reason: 'throttled', message: `The limit on "${resource}" (${size}) is full`, resource };
    }
    if (node.suspect && parseLane(lane)?.suspect) {
      const cause = 'It was running during two crashes, and a node starts such jobs one at a time';
      const message = `${cause}. It waits until job ${node.suspect} has ended or has run for a minute`;
      return { reason: 'suspectedOfCrashes', message, jobs: [node.suspect] };
    }
    const holdUp = node.holdUps?.find((each) => each.queue === queue);
    if (holdUp) {
      const jobs = holdUp.jobs.map(({ id }) => id);
      return { reason: 'workersBusy', message: describeHoldUp(`Node ${node.id}`, holdUp), jobs };
    }
    const busy = node.running >= node.workers || own.running >= (workers ?? Infinity);
    return busy ? { reason: 'workersBusy', message: `All the workers for the queue "${queue}" are busy` } : undefined;
  }

  /** The nodes that serve a job's queue. One that is neither heard from nor connected is as good as dead. */
  private async freshReports({ queue, partition }: StoredJob): Promise<NodeProfile[]> {
    const { store, notifications, clock } = this.engine;
    const asked = store.now();
    const isLive = (node: NodeProfile) => node.beatAt + 2 * node.heartbeatInterval > asked;
    await this.nodes.refresh();
    const before = new Set(this.nodes.entries.map(({ revision }) => revision));
    const isStale = (node: NodeProfile) =>
      this.nodes.entries.some(({ key, revision }) => key === node.id && before.has(revision));
    notifications.send('report', [partition]);
    for (const wait of REPORT_WAITS) {
      if (!this.nodes.serving(queue).filter(isLive).some(isStale)) break;
      await (wait > 0 ? sleep(clock, wait) : nextTurn(clock));
      await this.nodes.refresh();
    }
    const serving = this.nodes.serving(queue);
    const { connected } = await store.pulse(serving.flatMap((node) => node.link ?? []));
    return serving.filter((node) => isLive(node) || connected.includes(node.link ?? ''));
  }
}
