import type { Nodes } from '../cluster/nodes.js';
import type { Engine } from '../engine/engine.js';
import { undecodedIn } from '../engine/payload-fields.js';
import { type Entry, Records } from '../engine/records.js';
import { DEAD_LETTER_KIND, type DeadLetterCall, deadLetterPrefix } from '../jobs/effects.js';
import { upgradeInput } from '../jobs/input.js';
import { infoOf, lastErrorOf } from '../jobs/view.js';
import type { StoredJob } from '../storage/rows.js';
import { Condition } from '../support/async.js';
import { Loop } from '../support/loop.js';
import { callHook } from './hook-calls.js';
import { DECODE_AGAIN_AFTER } from './set-aside.js';

type Call = Entry<DeadLetterCall>;

/** The most `onDeadLetter` calls that a node makes at once for one job name. */
const AT_ONCE = 50;
/** A call that has taken this long is reported, and no longer counts towards that limit. */
const OVERDUE_AFTER = 10_000;
/** How long a node that lacks a job's codec leaves its call alone. */
const LEAVE_TO_OTHERS_FOR = 600_000;
const PAGE = 200;
const MOST_ERRORS_KEPT = 10_000;

/** Calls `onDeadLetter`. Each call is a record, stored with the failure and deleted afterwards, so a crash loses none. */
export class DeadLetters {
  readonly idle = new Condition(() => this.calling.size === 0 && this.looksDone === this.looksAsked);
  private readonly records: Records<DeadLetterCall>;
  /** What the handlers on this node threw, by job. For any other failure the error is rebuilt from the store. */
  private readonly errors = new Map<string, Error>();
  /** The calls that have begun and whose records are not deleted yet, by key. */
  private readonly calling = new Map<string, { readonly id: string; readonly began: number; overdue: boolean }>();
  private readonly returned: Call[] = [];
  /** The calls whose jobs this node could not decode, by key, with the `elapsed` time until which it leaves them. */
  private readonly undecoded = new Map<string, number>();
  private readonly prefixes: string[];
  private readonly loop: Loop;
  private looksAsked = 0;
  private looksDone = 0;

  constructor(
    private readonly engine: Pick<
      Engine,
      'store' | 'writer' | 'notifications' | 'jobs' | 'logger' | 'clock' | 'report' | 'config'
    >,
    private readonly nodes: Nodes,
    private readonly nodeId: () => string,
    private readonly queues: ReadonlySet<string>,
  ) {
    const handled = engine.jobs.all.filter(({ spec }) => spec.onDeadLetter);
    this.records = new Records(engine.store, DEAD_LETTER_KIND);
    this.prefixes = handled.flatMap(({ spec }) => [spec.name, ...spec.aliases]).map(deadLetterPrefix);
    this.loop = new Loop(engine, 'calling dead-letter handlers', () => this.round());
    engine.notifications.on('deadLetter', () => this.look());
  }

  /** Says which calls seem to hang, if any do. */
  get problem(): string | undefined {
    const ids = [...this.calling.values()].flatMap(({ id, overdue }) => (overdue ? id : []));
    if (ids.length === 0) return undefined;
    const others = ids.length > 1 ? ` and ${ids.length - 1} more` : '';
    return `onDeadLetter has not returned within ${OVERDUE_AFTER / 1000} s for job ${ids[0]}${others}`;
  }

  /** Looks for calls to make: this node's own, and those that a crash has left. */
  look(): void {
    if (this.prefixes.length === 0) return;
    this.looksAsked++;
    this.loop.wake();
  }

  /** Keeps the error of a failure that is about to be stored, so that the handler is given the very object. */
  expect(id: string, error: Error): void {
    if (this.errors.size < MOST_ERRORS_KEPT) this.errors.set(id, error);
  }

  /** Called once the store has answered for that failure. */
  afterFailure(id: string, stored: boolean): void {
    if (!stored) this.errors.delete(id);
    this.look();
  }

  stop(): Promise<void> {
    return this.loop.stop();
  }

  private async round(): Promise<number> {
    const { writer, store } = this.engine;
    const returned = [...this.returned];
    await writer.commitEach(returned.map((call) => ({ records: [this.records.delete(call)] })));
    for (const call of this.returned.splice(0, returned.length)) this.calling.delete(call.key);
    this.markOverdue();

    const looks = this.looksAsked;
    const calls = await this.takeOver(await this.find());
    const ids = calls.map((call) => call.value.id);
    const jobs = await store.get(ids, { bodies: true, notes: true });
    const released = calls.filter((call) => !this.decoded(call, jobs.get(call.value.id)));
    for (const call of calls) if (!released.includes(call)) void this.make(call, jobs.get(call.value.id));
    await writer.commitEach(
      released.map((call) => ({ records: [this.records.put(call.key, call, { ...call.value, node: '' })] })),
    );
    this.looksDone = looks;
    this.idle.check();
    return this.markOverdue();
  }

  /** Whether a call's job is fully decoded. If not, the call is left to other nodes for a while. */
  private decoded({ key }: Call, job: StoredJob | undefined): boolean {
    const { store, clock } = this.engine;
    const codec = job && undecodedIn(job);
    if (codec === undefined) return true;
    this.undecoded.set(key, clock.elapsed() + (store.codecs.check(codec) ? DECODE_AGAIN_AFTER : LEAVE_TO_OTHERS_FOR));
    return false;
  }

  /** Returns how long it is until the next call is overdue. */
  private markOverdue(): number {
    const { clock, logger } = this.engine;
    const reported = this.problem !== undefined;
    let next = Infinity;
    for (const call of this.calling.values()) {
      const left = call.began + OVERDUE_AFTER - clock.elapsed();
      call.overdue = left <= 0;
      if (left > 0) next = Math.min(next, left);
    }
    if (!reported && this.problem) logger.warn(`${this.problem}. Other calls go ahead without waiting for it.`);
    return next;
  }

  private async find(): Promise<Call[]> {
    for (const [key, until] of this.undecoded) if (until <= this.engine.clock.elapsed()) this.undecoded.delete(key);
    const isOpen = ({ key, value: { queue, node } }: Call) =>
      this.queues.has(queue) &&
      !this.calling.has(key) &&
      !this.undecoded.has(key) &&
      (node === this.nodeId() || !this.nodes.has(node));
    const firstPages = await this.records.under(this.prefixes, { limit: PAGE });
    if (firstPages.some(({ value }) => value.node !== '' && !this.nodes.has(value.node))) await this.nodes.refresh();
    const found: Call[] = [];
    for (const prefix of this.prefixes) {
      const room = AT_ONCE - [...this.calling].filter(([key, call]) => key.startsWith(prefix) && !call.overdue).length;
      let page = firstPages.filter(({ key }) => key.startsWith(prefix));
      // Calls that hang, or that are for another service's job of the same name, can fill whole pages.
      while (room > 0 && page.length === PAGE && !page.some(isOpen)) {
        page = await this.records.under([prefix], { limit: PAGE, after: page.at(-1)!.key });
      }
      found.push(...page.filter(isOpen).slice(0, room));
    }
    return found;
  }

  /** Puts this node's id on the calls that lack it, and gives all the calls that are now this node's to make. */
  private async takeOver(calls: Call[]): Promise<Call[]> {
    const { writer, store } = this.engine;
    const node = this.nodeId();
    const revision = store.newId();
    const own = calls.filter((call) => call.value.node === node);
    const others = calls.filter((call) => call.value.node !== node);
    const records = others.map((call) => this.records.put(call.key, call, { ...call.value, node }));
    const taken = await writer.commit({ records }, { revision });
    return taken ? [...own, ...others.map((call) => ({ ...call, revision }))] : own;
  }

  private async make(call: Call, job: StoredJob | undefined): Promise<void> {
    const { id } = call.value;
    const thrown = this.errors.get(id);
    this.errors.delete(id);
    this.calling.set(call.key, { id, began: this.engine.clock.elapsed(), overdue: false });
    // A job is purged only after its call has been made, so in that case another node has made this one.
    if (job && job.state !== 'purged') await this.handle(job, thrown);
    this.returned.push(call);
    this.look();
  }

  private async handle(job: StoredJob, thrown: Error | undefined): Promise<void> {
    const { spec } = this.engine.jobs.get(job.name)!;
    const stored = infoOf(job, this.engine.config);
    // An input that cannot be upgraded may be why the job failed, and the handler must hear of that too.
    const info = await upgradeInput(spec, stored.input, stored.version).then(
      ({ input }) => ({ ...stored, input, version: Math.max(spec.version, stored.version) }),
      () => infoOf(job, this.engine.config),
    );
    const error = thrown ?? lastErrorOf(job)!;
    for (const hook of [spec.onDeadLetter!, ...this.engine.config.deadLetterHooks]) {
      await callHook(this.engine, job, () => hook(info, error), 'The dead-letter handler failed');
    }
  }
}
