import type { EnqueueOptions, JobUpdate, NexJob } from '@nexjob/core';
import type { Action } from '../ledger.js';
import { NUDGE } from './flow.js';
import { below, HOLD, type Host, pick, RAISED, type Script } from './host.js';
import type { Jobs, Kind } from './jobs.js';
import { type Offer, offer } from './offer.js';
import { recordSchedule } from './schedule.js';

const KINDS: readonly Kind[] = [
  ...(['plain', 'plain', 'plain', 'timed', 'durable', 'fragile', 'fragile'] as const),
  ...(['local', 'limited', 'limited', 'rated', 'both', 'tenant', 'ordered', 'ordered'] as const),
  ...(['debounced', 'debounced', 'batched', 'batched'] as const),
  ...(['strict', 'webhook', 'webhook', 'costly'] as const),
];
const TWISTS = ['fatal', 'snooze', 'hang', 'spawn', 'hold'] as const;
const SHAPES = ['single', 'single', 'single', 'batch', 'flood', 'graph', 'continuation', 'flow'] as const;
const ACTIONS = ['cancelJob', 'cancelJob', 'retryJob', 'retryJob', 'runNow', 'deleteJob', 'updateJob'] as const;
/** How many of its latest jobs a client chooses parents and victims from. */
const REMEMBERED = 12;

interface Item {
  readonly job: Jobs[Kind];
  readonly input: Script;
  readonly options: EnqueueOptions;
  readonly offer: Offer;
}

/** A producer and operator who acts at random. Calls may overlap, and none rejects. */
export class Client {
  private calls = 0;
  private recent: string[] = [];

  constructor(
    private readonly host: Host,
    private readonly jobs: Jobs,
    private readonly nexjob: NexJob,
  ) {}

  /** Enqueues a job, a batch or a workflow, and says how many jobs were acknowledged. */
  async produce(): Promise<number> {
    const ids = await this[pick(this.host, SHAPES)]();
    this.recent = [...this.recent, ...ids].slice(-REMEMBERED);
    return ids.length;
  }

  /** Acts on a recent job, and now and then on a tenant. A cancelled job is often retried at once. */
  async operate(): Promise<void> {
    if (this.chance(0.3)) await this.changeTenant().catch(() => {});
    if (this.recent.length === 0) return;
    const id = pick(this.host, this.recent);
    const action = pick(this.host, ACTIONS);
    await this.act(action, id);
    if (action === 'cancelJob' && this.chance(0.5)) await this.act('retryJob', id);
  }

  /** Enters the schedule's last ten occurrences. Call it every few seconds, and at the end. */
  readSchedule(): Promise<void> {
    return recordSchedule(this.nexjob, this.host.record);
  }

  /** Deletes a job, trying until the store has answered or the instance has stopped. */
  async remove(id: string): Promise<void> {
    while (!(await this.act('deleteJob', id))) {
      if ((await this.nexjob.health()).state === 'stopped') return;
      await this.host.sleep(100);
    }
  }

  private async changeTenant(): Promise<void> {
    const { host } = this;
    const { control } = this.nexjob;
    if (this.chance(0.3)) return control.setLimit('tenant', RAISED);
    if (this.chance(0.3)) return control.clearLimit('tenant', { partition: RAISED.partition });
    const tenant = `t${below(host, 2 * (host.scale ?? 1))}`;
    const to = host.now() + HOLD;
    await control.pausePartition('webhooks', tenant, { for: HOLD });
    host.record({ type: 'hold', node: host.node, tenant, from: host.now(), to });
  }

  /** Says whether the store answered. */
  private act(action: Action['action'], id: string): Promise<boolean> {
    const { host } = this;
    const entry = { type: 'action', call: this.name(), action, id, began: host.now() } as const;
    host.record({ ...entry, answer: 'uncertain' });
    const { control } = this.nexjob;
    return (action === 'updateJob' ? control.updateJob(id, this.update()) : control[action](id)).then(
      (changed) => {
        // After a lost reply, "unchanged" may only mean that the job had moved on before the call was repeated.
        if (changed) host.record({ ...entry, answer: 'changed' });
        return true;
      },
      () => false,
    );
  }

  private update(): JobUpdate {
    return pick<JobUpdate>(this.host, [
      { delay: below(this.host, 300) },
      { priority: 5, tags: ['urgent'] },
      { queue: 'other' },
    ]);
  }

  private single(item = this.item(this.kind(), true)) {
    const { job, input, options } = item;
    return offer(this.host, [item.offer], async () => [await this.nexjob.enqueue(job, input, options)]);
  }

  private batch() {
    const kind = this.kind();
    return this.many(Array.from({ length: 2 + below(this.host, 6) }, () => this.item(kind, true)));
  }

  /** Instant jobs with no options, enough of them to be claimed ahead and settled in large batches. */
  private flood() {
    const instant = (): Item => {
      const ref = this.name();
      return { job: this.jobs.plain, input: { ref, work: 0, tenant: '' }, options: {}, offer: { ref } };
    };
    return this.many(Array.from({ length: 1 + below(this.host, 2 * (this.host.scale ?? 1)) }, instant));
  }

  private many(items: readonly Item[]) {
    const many = items.map(({ job, input, options }) => ({ job, input, ...options }));
    return offer(this.host, offersOf(items), () => this.nexjob.enqueueMany(many));
  }

  /** A diamond. */
  private graph() {
    const items = [this.item(this.kind()), this.child(['a']), this.child(['a']), this.child(['b', 'c'])];
    const graph = items.map(({ job, input, options }, place) => ['abcd'[place]!, { job, input, ...options }] as const);
    const store = async () => Object.values(await this.nexjob.enqueueGraph(Object.fromEntries(graph)));
    return offer(this.host, offersOf(items), store);
  }

  /** A flow, and some signals for it. Each is sent twice under one key, and the first that fails is the last. */
  private async flow() {
    const { host, nexjob } = this;
    const ids = await this.single(this.item('flow'));
    const send = async (id: string) => {
      for (let number = 0, count = below(host, 4); number < count; number++) {
        await host.sleep(below(host, 300));
        const options = { key: id, idempotencyKey: String(number) };
        await nexjob.sendSignal(NUDGE, number, options);
        host.record({ type: 'signal', id, number, at: host.now() });
        await nexjob.sendSignal(NUDGE, number, options);
      }
    };
    for (const id of ids) send(id).catch(() => {});
    return ids;
  }

  private continuation() {
    if (this.recent.length === 0) return this.single();
    return this.single(this.child([...new Set([pick(this.host, this.recent), pick(this.host, this.recent)])]));
  }

  private child(after: readonly string[]): Item {
    const item = this.item('child');
    const runsIfParentFails = this.chance(0.3);
    const onParentFailure = runsIfParentFails ? 'run' : 'cancel';
    return {
      ...item,
      input: { ...item.input, runsIfParentFails },
      options: { ...item.options, after, onParentFailure },
    };
  }

  private item(kind: Kind, mayHaveKey = false): Item {
    const { host } = this;
    const { scale = 1, longestWork } = host;
    const ref = this.name();
    const input: Script = {
      ref,
      work: this.chance(0.4) ? 0 : below(host, longestWork * (this.chance(0.02) ? 10 : 1)),
      tenant: `t${below(host, 2 * scale)}`,
      failures: this.chance(kind === 'fragile' || kind === 'webhook' ? 0.5 : 0.15) ? 1 + below(host, 4) : 0,
      twist: this.chance(0.2) ? pick(host, TWISTS) : undefined,
    };
    if (kind === 'debounced') {
      const offer = { ref, debounce: input.tenant };
      return { job: this.jobs[kind], input: { ...input, ref: undefined, edit: ref }, options: {}, offer };
    }
    const delay = this.chance(0.1) ? 1 + below(host, 1000) : undefined;
    const keyLasts = this.chance(0.3);
    const key = mayHaveKey && this.chance(0.2) ? `${kind}/${keyLasts}/${below(host, 2 * scale)}` : undefined;
    const options: EnqueueOptions = {
      delay,
      priority: this.chance(0.2) ? pick(host, ['high', 'low'] as const) : undefined,
      maxAttempts: this.chance(0.1) ? 1 : undefined,
      deadlineAfter: this.chance(0.05) ? 1 + below(host, 1000) : undefined,
      idempotencyKey: key,
      idempotencyWindow: key && keyLasts ? '1d' : undefined,
    };
    const line = kind === 'ordered' || kind === 'strict' ? `${kind}/${input.tenant}` : undefined;
    return {
      job: this.jobs[kind],
      input,
      options,
      offer: { ref, delay, line, key, keyLasts: key ? keyLasts : undefined },
    };
  }

  private kind(): Kind {
    return (this.host.onlyKind as Kind | undefined) ?? pick(this.host, KINDS);
  }

  private name(): string {
    return `${this.host.node}/${++this.calls}`;
  }

  private chance(probability: number): boolean {
    return this.host.random() < probability;
  }
}

const offersOf = (items: readonly Item[]) => items.map((item) => item.offer);
