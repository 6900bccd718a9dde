import { isFinished, type RecordChange, type StoredJob } from '../storage/rows.js';
import { digest } from '../support/ids.js';
import { CUT_OFF, type JobMeta } from './meta.js';

/** Work that a write leaves to be done afterwards. It is stored with the write, so a crash cannot lose it. */
export interface FollowUp {
  /** The ids of jobs whose children may now be free to run. */
  readonly parents: readonly string[];
  /** The ordered lines whose next job may now be free to run. */
  readonly lines: readonly string[];
  /** The signals and invoked jobs that may now wake or cancel a job, each from `waitTopic`. */
  readonly waits?: readonly string[] | undefined;
  /** Whether it is what an earlier review left, so that the nodes of running parents have been told. */
  readonly reviewed?: true;
}

/**
 * What is to be looked at: a `mailbox` that has gained a signal or a waiting job, a `call` whose job has ended, an
 * `invocation` whose caller is suspended, one that has had a `failure`, or a `caller` that has ended.
 */
export type WaitTopicKind = 'mailbox' | 'call' | 'invocation' | 'failure' | 'caller';

export const waitTopic = (kind: WaitTopicKind, key: string): string => `${kind} ${key}`;

export function readWaitTopic(topic: string): { kind: WaitTopicKind; key: string } {
  const [kind, key] = topic.split(' ') as [WaitTopicKind, string];
  return { kind, key };
}

/** What is stored together with a job's move, or not at all. */
export interface Effects {
  readonly inserts?: readonly StoredJob[] | undefined;
  readonly records?: readonly RecordChange[] | undefined;
  readonly followUp?: Partial<FollowUp> | undefined;
  /** A notification to send once they are stored. */
  readonly notify?: 'deadLetter' | undefined;
}

/** A call of `onDeadLetter` that has not returned yet. */
export interface DeadLetterCall {
  readonly id: string;
  readonly queue: string;
  /** The node that makes the call, or empty for any node that has the job's code. */
  readonly node: string;
}

export const DEAD_LETTER_KIND = 'deadletter';

/** The keys of the dead-letter calls for one job name all start with this. */
export const deadLetterPrefix = (name: string): string => `${digest(name)}:`;

/** Names the line that the ordered jobs of a queue and partition form. */
export const lineOf = (job: Pick<StoredJob, 'queue' | 'partition'>): string => digest(job.queue, job.partition);

/** However a job ends, its children, its ordered line, its caller and its invoked jobs must hear of it. */
export function effectsOfEnding(job: StoredJob, meta: JobMeta): Effects | undefined {
  const { followed, ordered, unreadable, invokes, createdBy, invocation } = meta;
  // Meta that cannot be read may have said anything, and a needless follow-up does no harm.
  const unknown = unreadable !== undefined;
  if (!followed && !ordered && !unknown && !invokes && !invocation) return undefined;
  const waits = invokes || unknown ? [waitTopic('caller', job.id)] : [];
  if (invocation) waits.push(waitTopic('call', `${createdBy}:${invocation}:${job.id}`));
  const parents = followed || unknown ? [job.id] : [];
  return { followUp: { parents, lines: ordered || unknown ? [lineOf(job)] : [], waits } };
}

/** Keeps a line waiting although the job at its head has ended. */
export interface LineHold {
  readonly id: string;
  /** The node on which its handler may still be running. Without one, the job has failed and waits for an operator. */
  readonly node?: string | undefined;
}

export const LINE_HOLD_KIND = 'linehold';

/** The key of the hold that the end of this run leaves. */
export const lineHoldKey = ({ id, revision }: StoredJob): string => `${id}:${revision}`;

/** Adds a hold on an ordered job's line to the effects of its end. */
export function holdingLine(effects: Effects | undefined, job: StoredJob, node?: string): Effects {
  const hold: LineHold = { id: job.id, node };
  const record = { kind: LINE_HOLD_KIND, key: lineHoldKey(job), expected: null, value: JSON.stringify(hold) };
  return { ...effects, records: [...(effects?.records ?? []), record] };
}

/** The effects of cancelling or deleting a job. A running one keeps its line, and its debounce key, until its handler has stopped. */
export function effectsOfStopping(job: StoredJob, meta: JobMeta): Effects | undefined {
  if (isFinished(job.state)) return meta.holdsLine && { followUp: { lines: [lineOf(job)] } };
  if (job.state !== 'processing') return effectsOfEnding(job, meta);
  // The review of a debounced job's children is what ends a hold that its node never releases.
  const effects = effectsOfEnding(job, { ...meta, ...CUT_OFF, ...(meta.debounce && { followed: true }) });
  return meta.ordered || meta.debounce ? holdingLine(effects, job, job.node) : effects;
}

/** Has a node call the job's `onDeadLetter`, as `DeadLetterCall.node` says. */
export function deadLetterEffects({ id, name, queue, revision }: StoredJob, node: string): Effects {
  const call: DeadLetterCall = { id, queue, node };
  // The key includes the revision, because an operator's retry can fail again before the first call is made.
  const key = `${deadLetterPrefix(name)}${id}:${revision}`;
  return {
    records: [{ kind: DEAD_LETTER_KIND, key, expected: null, value: JSON.stringify(call) }],
    notify: node === '' ? 'deadLetter' : undefined,
  };
}
