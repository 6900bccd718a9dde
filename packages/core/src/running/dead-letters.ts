import type { Nodes } from '../cluster/nodes.js';
import type { Engine } from '../engine/engine.js';
import type { Entry } from '../engine/records.js';
import { type DeadLetterCall, deadLetterKey } from '../engine/writer.js';
import { upgradeInput } from '../jobs/input.js';
import { attemptsAllowed } from '../jobs/lanes.js';
import { metaOf } from '../jobs/meta.js';
import { inScopeOf, logFieldsOf } from '../jobs/scope.js';
import type { RunningJob } from '../jobs/types.js';
import { infoOf, lastErrorOf } from '../jobs/view.js';
import type { StoredJob } from '../storage/rows.js';
import { Condition } from '../support/async.js';
import { createLogger } from '../support/logger.js';
import { Loop } from '../support/loop.js';

/** The most `onDeadLetter` calls that a node makes at once. */
const AT_ONCE = 50;
const PAGE = 200;

/** Calls `onDeadLetter`. Each call is a record, stored with the failure and deleted afterwards, so a crash loses none. */
export class DeadLetters {
  readonly idle = new Condition(() => this.calling.size === 0 && this.answered === this.looks);
  /** What the handlers on this node threw, by job. For any other failure the error is rebuilt from the store. */
  private readonly errors = new Map<string, Error>();
  private readonly calling = new Set<string>();
  private readonly finished: Entry<DeadLetterCall>[] = [];
  private readonly prefixes: string[];
  private readonly loop: Loop;
  /** How many looks have been asked for, and how many of them a finished round has covered. */
  private looks = 0;
  private answered = 0;

  constructor(
    private readonly engine: Engine,
    private readonly nodes: Nodes,
    private readonly nodeId: () => string,
    private readonly queues: ReadonlySet<string>,
  ) {
    const handled = engine.jobs.all.filter(({ spec }) => spec.onDeadLetter);
    this.prefixes = handled.flatMap(({ spec }) => [spec.name, ...spec.aliases]).map((name) => deadLetterKey(name));
    this.loop = new Loop(engine, 'calling dead-letter handlers', () => this.round());
    engine.notifications.on('deadLetter', () => this.look());
  }

  /** Looks for calls to make: this node's own, and those that a crash has left. */
  look(): void {
    if (this.prefixes.length === 0) return;
    this.looks++;
    this.loop.wake();
  }

  /** A failure is about to be stored. */
  expect(id: string, error: Error): void {
    if (this.errors.size < 10_000) this.errors.set(id, error);
  }

  forget(id: string): void {
    this.errors.delete(id);
  }

  stop(): Promise<void> {
    return this.loop.stop();
  }

  private async round(): Promise<number> {
    const { writer, store } = this.engine;
    const finished = [...this.finished];
    await writer.commitEach(finished.map((call) => ({ records: [writer.deadLetters.delete(call)] })));
    for (const call of this.finished.splice(0, finished.length)) this.calling.delete(call.key);

    const looks = this.looks;
    const calls = await this.adopt(await this.find(AT_ONCE - this.calling.size));
    const jobs = await store.get(
      calls.map((call) => call.value.id),
      { bodies: true, notes: true },
    );
    for (const call of calls) void this.make(call, jobs.get(call.value.id));
    this.answered = looks;
    this.idle.check();
    return Infinity;
  }

  private async find(wanted: number): Promise<Entry<DeadLetterCall>[]> {
    const isOpen = ({ key, value: { queue, node } }: Entry<DeadLetterCall>) =>
      this.queues.has(queue) && !this.calling.has(key) && (node === this.nodeId() || !this.nodes.has(node));
    const { deadLetters } = this.engine.writer;
    const page = wanted > 0 ? await deadLetters.under(this.prefixes, { limit: PAGE }) : [];
    if (page.some(({ value }) => value.node !== '' && !this.nodes.has(value.node))) await this.nodes.refresh();
    const found = page.filter(isOpen);
    // Calls for another service's job of the same name can fill whole pages.
    for (const prefix of this.prefixes) {
      let own = page.filter(({ key }) => key.startsWith(prefix));
      while (own.length === PAGE && found.length === 0) {
        own = await deadLetters.under([prefix], { limit: PAGE, after: own.at(-1)!.key });
        found.push(...own.filter(isOpen));
      }
    }
    return found.slice(0, wanted);
  }

  /** Puts this node's name on the calls that do not bear it, and keeps those for which that worked. */
  private async adopt(calls: Entry<DeadLetterCall>[]): Promise<Entry<DeadLetterCall>[]> {
    const { writer, store } = this.engine;
    const node = this.nodeId();
    const revision = store.newId();
    const own = calls.filter((call) => call.value.node === node);
    const others = calls.filter((call) => call.value.node !== node);
    const records = others.map((call) => writer.deadLetters.put(call.key, call, { ...call.value, node }));
    return (await writer.commit({ records }, { revision }))
      ? [...own, ...others.map((call) => ({ ...call, revision }))]
      : own;
  }

  private async make(call: Entry<DeadLetterCall>, job: StoredJob | undefined): Promise<void> {
    this.calling.add(call.key);
    const thrown = this.errors.get(call.value.id);
    this.errors.delete(call.value.id);
    // Only a job whose call has been made is purged, so another node has taken this one over.
    if (job && job.state !== 'purged') {
      const scope = this.scopeOf(job);
      await inScopeOf(scope, () => this.handle(job, thrown)).catch((err) =>
        scope.logger.error({ err }, 'The dead-letter handler failed'),
      );
    }
    this.finished.push(call);
    this.look();
  }

  private async handle(job: StoredJob, thrown: Error | undefined): Promise<void> {
    const { spec } = this.engine.jobs.get(job.name)!;
    const stored = infoOf(job);
    // An input that cannot be upgraded may be why the job failed, and the handler must hear of that too.
    const info = await upgradeInput(spec, stored.input, stored.version).then(
      ({ input }) => ({ ...stored, input, version: Math.max(spec.version, stored.version) }),
      () => infoOf(job),
    );
    await spec.onDeadLetter!(info, thrown ?? lastErrorOf(job)!);
  }

  /** What `currentJob` and `jobLogFields` see inside the handler. */
  private scopeOf(job: StoredJob): RunningJob {
    const { jobs, logger } = this.engine;
    const meta = metaOf(job);
    const scope: RunningJob = {
      id: job.id,
      name: job.name,
      queue: job.queue,
      attempt: job.attempts,
      maxAttempts: attemptsAllowed(meta, jobs.get(job.name)?.policy),
      tags: job.tags,
      partition: job.partition || undefined,
      recurringId: meta.recurringId,
      message: meta.message,
      trace: meta.trace,
      signal: new AbortController().signal,
      logger: createLogger((level, fields, text) => logger[level]({ ...fields, ...logFieldsOf(scope) }, text)),
    };
    return scope;
  }
}
