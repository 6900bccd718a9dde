import type { StoredJob } from '../storage/rows.js';
import { digest } from '../support/ids.js';
import type { JobMeta } from './meta.js';
import { NAMED_PRIORITIES, priorityNumber } from './priority.js';
import type { JobPolicy } from './spec.js';

/**
 * A ready job waits in one lane of its queue. Most jobs share their priority's main lane. A job that not every worker
 * can take at any time waits in a side lane for its name and version, so that a claim never has to step over it.
 */
export interface ParsedLane {
  /** From 0, the most urgent, to 99. */
  readonly priority: number;
  /** Whether its jobs are suspected of crashing their nodes. */
  readonly suspect: boolean;
  readonly partitioned: boolean;
  /** The `batchLimit` of its jobs, if they have one. */
  readonly batchLimit: number | undefined;
  /** The kind of job that a side lane holds. */
  readonly job: { readonly name: string; readonly version: number } | undefined;
  /** The `codecMark` of the codec that a node needs for this lane, if some node has lacked it. */
  readonly codec: string | undefined;
}

/**
 * A lane's name starts with its priority: one digit for the index of a named priority, or two for any other number.
 * Then comes `s` for suspects or `a` for all other jobs, some of which format 1 kept under `c`. A side lane adds `p`
 * if it is partitioned or else `-`, the version and the job's name. Examples are `2a`, `07a` and `2ap1:send-mail`.
 * A lane for the nodes that have some codec has `~` and that codec's mark before the colon.
 * Retries with a `batchLimit` have a capital letter in place of `a`: `A` for 1, `B` for 2, `C` for 4 and so on.
 */
const LANE_NAME =
  /^(?<digits>[0-3]|\d\d)(?<kind>[acsA-J])(?:(?<split>[-p])(?<version>\d+)(?:~(?<codec>[\w-]+))?:(?<name>.+))?$/s;

const BATCH_LIMITS = 'ABCDEFGHIJ';

const NAMED: readonly number[] = Object.values(NAMED_PRIORITIES);

/** One crash may be any job's doing, so a job is suspected only once it has been running during this many. */
const CRASHES_TO_SUSPECT = 2;

/** Gives `undefined` for a lane that only a later version knows. */
export function parseLane(lane: string): ParsedLane | undefined {
  const { digits, kind, split, version, codec, name } = LANE_NAME.exec(lane)?.groups ?? {};
  if (digits === undefined) return undefined;
  return {
    priority: digits.length === 1 ? NAMED[Number(digits)]! : Number(digits),
    suspect: kind === 's',
    batchLimit: BATCH_LIMITS.includes(kind!) ? 2 ** BATCH_LIMITS.indexOf(kind!) : undefined,
    partitioned: split === 'p',
    job: name === undefined ? undefined : { name, version: Number(version) },
    codec,
  };
}

export const isSideLane = (lane: string): boolean => lane.includes(':');

/** Whether a kind of job needs a side lane, because a limit or its batch can keep it from starting. */
export const waitsAside = (policy: JobPolicy | undefined): boolean => Boolean(policy?.throttled || policy?.batch);

/** The lane in which a job waits for its next attempt. `aside` keeps it out of the main lane. */
export function laneFor(job: Pick<StoredJob, 'name' | 'partition'>, meta: JobMeta, aside: boolean): string {
  const priority = priorityNumber(meta.priority);
  const digits = NAMED.includes(priority) ? NAMED.indexOf(priority) : String(priority).padStart(2, '0');
  const kind = (aside && meta.batchLimit && BATCH_LIMITS[Math.log2(meta.batchLimit)]) || 'a';
  const main = digits + ((meta.rescues ?? 0) >= CRASHES_TO_SUSPECT ? 's' : kind);
  if (!aside && job.partition === '') return main;
  return `${main}${job.partition === '' ? '-' : 'p'}${meta.version ?? 1}:${job.name}`;
}

/** Stands for a codec in a lane's name, which has room for no more. */
const codecMark = (codec: string): string => digest(codec).slice(0, 4);

/** The side lane from which only nodes that have this codec take a job. */
export const laneForCodec = (job: StoredJob, meta: JobMeta, codec: string): string =>
  laneFor(job, meta, true).replace(':', `~${codecMark(codec)}:`);

/** Whether a node that can decode these codecs may take jobs from a lane. */
export const canDecode = (codecs: readonly string[], lane: ParsedLane | undefined): boolean =>
  lane?.codec === undefined || codecs.map(codecMark).includes(lane.codec);

/** Whether a node with this policy for the job's name, if it has one, can read the job's input. */
export const understands = (policy: JobPolicy | undefined, version = 1): policy is JobPolicy =>
  policy !== undefined && version <= policy.version;

/** How many attempts a job has in all. */
export const attemptsAllowed = (meta: JobMeta, policy: JobPolicy | undefined): number =>
  meta.maxAttempts ?? policy?.maxAttempts ?? Infinity;

/**
 * The side lane to which a node with this policy moves a job that it claimed from a main lane, or `undefined` if it
 * may run the job. The producer may not have known that the job is throttled or batched, or that some nodes lack its code.
 */
export function sideLaneFor(job: StoredJob, meta: JobMeta, policy: JobPolicy | undefined): string | undefined {
  const mayRun = (understands(policy, meta.version) && !waitsAside(policy)) || isSideLane(job.lane);
  return mayRun ? undefined : laneFor(job, meta, true);
}
