/** The invariants about which job comes before which. */
import { type Check, group, type Story } from '../history.js';
import { firstOverLimit } from './limits.js';

/** The ordered jobs of a line run one at a time, and one that was stored before another was offered ends first. */
export const orderHolds: Check = function* ({ jobs, runs }) {
  for (const [line, own] of group(runs.values(), (run) => run.line)) {
    const over = firstOverLimit(own, 1);
    if (over) yield `In line ${line}, run ${over.run.run} began beside ${over.beside}`;
  }
  // An operator's retry sends a job to the back of its line.
  const inPlace = (job: Story | undefined) => (job?.times('retryJob') === 0 ? job : undefined);
  for (const [line, own] of group(jobs.values(), (job) => inPlace(job)?.enqueue?.line)) {
    const byAnswer = own.toSorted((a, b) => a.enqueue!.at - b.enqueue!.at);
    let passed = 0;
    let latest: Story | undefined;
    for (const job of own.toSorted((a, b) => a.enqueue!.began - b.enqueue!.began)) {
      const { began, follows = '' } = job.enqueue!;
      for (; passed < byAnswer.length && byAnswer[passed]!.enqueue!.at < began; passed++) {
        if (!latest || byAnswer[passed]!.busyUntil > latest.busyUntil) latest = byAnswer[passed];
      }
      const startedAt = job.heldRuns[0]?.at ?? Infinity;
      const overtaken = [latest, inPlace(jobs.get(follows))].find((other) => other && other.busyUntil > startedAt);
      if (overtaken) yield `In line ${line}, ${job.id} overtook ${overtaken.id}`;
    }
  }
};

/** No child runs before its parents, or without their results, and none is cancelled when they all succeeded. */
export const parentsFirst: Check = function* ({ jobs, runs }) {
  for (const child of jobs.values()) {
    const { id, final } = child;
    if (!final?.parents?.length) continue;
    const parents = final.parents.map((parent) => jobs.get(parent));
    const untouched = (job: Story | undefined) => job?.final?.status === 'succeeded' && job.actions.length === 0;
    if (final.status === 'cancelled' && child.actions.length === 0 && parents.every(untouched)) {
      yield `${id} was cancelled, although its parents succeeded`;
    }
    for (const [place, parent] of parents.entries()) {
      if (!parent?.final || child.runs.length === 0) continue;
      // It may have failed, freed the child, and only then been retried.
      if (final.runsIfParentFails && parent.times('retryJob') > 0) continue;
      const winner = runs.get(parent.final.result ?? '');
      const endedAt = winner ? (winner.end?.at ?? Infinity) : final.runsIfParentFails ? parent.busyUntil : Infinity;
      if (child.runs[0]!.at < endedAt) yield `${id} ran before its parent ${parent.id} had ended well`;
      else if (child.runs.some(({ inherited }) => inherited && inherited[place] !== (winner?.run ?? null))) {
        yield `${id} was not given the result of its parent ${parent.id}`;
      }
    }
  }
};

/** A key makes no second job while its first is unfinished, or within its window, which cancelling or deleting ends. */
export const keysHold: Check = function* (history) {
  const keys = new Map(history.all('enqueue').map(({ id, key }) => [id, key]));
  const stops = history.all('action').filter(({ action }) => action === 'cancelJob' || action === 'deleteJob');
  const freed = group(new Map(stops.map((stop) => [stop.call, stop.id])).values(), (id) => keys.get(id));
  for (const [key, holders] of group(history.jobs.values(), (job) => job.enqueue?.key)) {
    if (holders[0]!.enqueue!.keyLasts && holders.length > 1 + (freed.get(key)?.length ?? 0) && !history.clockStepped())
      yield `The key ${key} made ${holders.length} jobs`;
    // A job surely has its key from the answer to its enqueue until its last run.
    const spans = holders.filter((job) => job.times('retryJob') === 0 && job.busyUntil > job.enqueue!.at);
    spans.sort((a, b) => a.enqueue!.at - b.enqueue!.at);
    const second = spans.find((job, index) => index > 0 && job.enqueue!.at < spans[index - 1]!.busyUntil);
    if (second) yield `The key ${key} made ${second.id} while another job had it`;
  }
};

/** How late a node may be and still make a job for each occurrence. */
const CATCH_UP = 3000;

/** An occurrence makes one job: never two, and none only if a fault was near. */
export const onePerOccurrence: Check = function* (history) {
  const made = group(history.all('job'), (job) => job.schedule);
  for (const [schedule, seen] of group(history.all('occurrence'), (occurrence) => occurrence.schedule)) {
    for (const [due, same] of group(seen, (occurrence) => String(occurrence.due))) {
      if (same.some(({ id }) => id !== same[0]!.id)) yield `${schedule} made two jobs for ${due}`;
    }
    // The rest goes by the times that the store gave the jobs.
    if (history.clockStepped()) continue;
    // The schedule's own history is not taken on trust: each job needs an occurrence that no earlier job has used.
    const { every } = seen[0]!;
    const dueBy = (time: number) => Math.floor(time / every) * every;
    const times = (made.get(schedule) ?? []).map((job) => job.createdAt).sort((a, b) => a - b);
    let used = seen.reduce((first, { due }) => Math.min(first, due), dueBy(times[0] ?? Infinity)) - every;
    for (const [index, time] of times.entries()) {
      used = Math.max(used + every, dueBy(time - CATCH_UP - history.clockError));
      if (used > time + history.clockError) yield `${schedule} made a job at ${time}, when no occurrence was owed one`;
      const last = times[index - 1] ?? time;
      const excused = () => history.all('fault').some(({ from, to }) => from <= time && to >= last - CATCH_UP);
      // A node that was held up makes the jobs that it owes together.
      const owed = (dueBy(time) - dueBy(last)) / every - 1;
      const caughtUp = (times[index + owed] ?? Infinity) < dueBy(time) + every;
      if (owed > 0 && !caughtUp && time - last > 1.9 * every && !excused()) {
        yield `${schedule} made no job between ${last} and ${time}`;
      }
    }
  }
};
