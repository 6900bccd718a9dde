import { applyMove, type JobMove, type Notes, type RecordChange, type StoredJob } from '@nexjob/core/storage';
import { indexKey, inputKey } from './keys.js';
import { byDestination, packable, packOf, SMALLEST_PACK } from './packs.js';
import { placePrefix } from './places.js';
import {
  haveOneStatus,
  isLarge,
  recordHead,
  rowWriter,
  standTogether,
  statusGuard,
  statusHead,
  statusTail,
} from './rows.js';
import { FIELD, Lists } from './text.js';

/** Redis's commands, and those that the `write` script provides. */
type Command = 'HSET' | 'HDEL' | 'ZADD' | 'ZREM' | 'SADD' | 'SET' | OwnCommand;
type OwnCommand = 'unpack' | 'keep' | 'unlink' | 'addRecords' | 'addUnlisted' | 'deleteRecords';

/** These run first: a row must be out of its pack to be changed, and a job may leave a place and take it again. */
const FIRST = /^(unpack|ZREM)/;

/** What a run of jobs that stand together has in common, worked out once for all of them. */
interface Run {
  readonly first: StoredJob;
  readonly index: Lists;
  readonly placePrefix: string;
  /** The text that each job's status or guard starts with. */
  readonly head: string;
}

/** Where the changes to records of one kind go, looked up once for a run of them. */
type KindLists = { readonly kind: string } & Record<
  'guards' | 'added' | 'written' | 'deleted' | 'due' | 'notDue',
  Lists
>;

const textOf = (named: ReadonlyMap<string, Lists>) => [...named.values()].reduce((all, { text }) => all + text, '');

/**
 * A write, worked out here as guards and multi-member commands. Redis has one thread for every client, so Lua is left
 * only to compare and to run them, and what a write means is said once, in this file.
 */
export class Plan {
  /** The packs' rows and large inputs of new jobs, which follow the `arguments`. Each becomes a key of its own. */
  readonly texts: string[] = [];
  readonly #revision: string;
  readonly #newIds = new Lists();
  readonly #guards = new Map<string, Lists>();
  readonly #newRecords = new Map<string, Lists>();
  readonly #commands = new Map<string, Lists>();
  readonly #labels: string[] = [];
  readonly #rowOf = rowWriter();

  constructor(revision = '') {
    this.#revision = revision;
  }

  /**
   * What the `write` script takes:
   * - the revision;
   * - lists of the ids that must not exist yet;
   * - lists of a hash's key, then each field with how its value must begin;
   * - lists of a command that adds records, which must not exist yet;
   * - lists of a command, its key and its arguments;
   * - how many packs there are, and the label of each.
   */
  get arguments(): string[] {
    let commands = '';
    for (const [name, { text }] of this.#commands) commands = FIRST.test(name) ? text + commands : commands + text;
    return [
      this.#revision,
      this.#newIds.text,
      textOf(this.#guards),
      textOf(this.#newRecords),
      commands,
      String(this.#labels.length),
      ...this.#labels,
    ];
  }

  insert(jobs: readonly StoredJob[]): this {
    const queues = new Set<string>();
    const singles: StoredJob[] = [];
    for (const together of byDestination(jobs)) {
      queues.add(together[0]!.queue);
      for (let at = 0; at < together.length; ) {
        const neighbours = packable(together, at);
        if (neighbours.length < SMALLEST_PACK) singles.push(...neighbours);
        else this.#pack(neighbours);
        at += neighbours.length;
      }
    }
    for (const queue of queues) this.#command('SADD', 'queues').add(queue);

    const runOf = this.#runs('ZADD', () => '');
    const rows = this.#command('HSET', 'jobs');
    for (const job of singles) {
      const run = runOf(job);
      this.#newIds.add(job.id);
      rows.addPair(job.id, this.#rowOf(job));
      run.index.addPair('0', run.placePrefix + job.id);
    }
    for (const job of jobs) {
      if (isLarge(job.input)) this.#keep(inputKey(job.id), job.input!);
      this.#replaceResult(job.id, '', job.result);
      if (job.notes) this.#mergeNotes(job.id, job.notes);
    }
    return this;
  }

  move(moves: readonly JobMove[]): this {
    const guards = this.#guard('statuses');
    const statuses = this.#command('HSET', 'statuses');
    const runFrom = this.#runs('ZREM', statusGuard);
    const runTo = this.#runs('ZADD', statusHead);
    for (const move of moves) {
      const { job } = move;
      const from = runFrom(job);
      guards.addField(job.id, from.head);
      if (move.remove || move.state) from.index.add(from.placePrefix + job.id);
      if (move.remove || move.input !== undefined) this.#command('unpack').add(job.id);
      if (move.remove) {
        this.#remove(job.id);
        continue;
      }
      if (move.notes) this.#mergeNotes(job.id, move.notes);
      if (!move.state) continue;

      const moved = applyMove(move, this.#revision);
      const to = runTo(moved);
      statuses.addField(job.id, to.head, statusTail(moved));
      to.index.addPair('0', to.placePrefix + job.id);
      this.#replaceResult(job.id, job.result, move.result);
      if (move.input !== undefined) this.#replaceInput(job, moved);
    }
    return this;
  }

  change(records: readonly RecordChange[]): this {
    const undated = recordHead(this.#revision, 0);
    let lists: KindLists | undefined;
    for (const { kind, key, expected, value, dueAt = 0, unlisted } of records) {
      if (lists?.kind !== kind) lists = this.#listsOf(kind, unlisted);
      if (expected !== null) lists.guards.addField(key, expected, FIELD);
      if (value === null) {
        lists.deleted.add(key);
        continue;
      }
      const head = dueAt > 0 ? recordHead(this.#revision, dueAt) : undated;
      (expected === null ? lists.added : lists.written).addField(key, head, value);
      if (expected !== null) lists.notDue.add(key);
      if (dueAt > 0) lists.due.addPair(String(dueAt), key);
    }
    return this;
  }

  #listsOf(kind: string, unlisted = false): KindLists {
    return {
      kind,
      guards: this.#guard(`records:${kind}`),
      added: this.#command(unlisted ? 'addUnlisted' : 'addRecords', kind, this.#newRecords),
      written: this.#command('HSET', `records:${kind}`),
      deleted: this.#command('deleteRecords', kind),
      due: this.#command('ZADD', `due:${kind}`),
      notDue: this.#command('ZREM', `due:${kind}`),
    };
  }

  /** Gives each job's run. Queues and partitions take turns, so the last run of each is remembered. */
  #runs(command: 'ZADD' | 'ZREM', headOf: (job: StoredJob) => string): (job: StoredJob) => Run {
    const runs = new Map<string, Run>();
    let run: Run | undefined;
    return (job) => {
      if (run && standTogether(run.first, job)) return run;
      const last = run;
      const own = runs.get(job.partition || job.queue);
      run = own;
      if (run && standTogether(run.first, job)) return run;
      const index =
        own?.first.state === job.state && own.first.queue === job.queue
          ? own.index
          : this.#command(command, indexKey(job.state, job.queue));
      const head = last && haveOneStatus(last.first, job) ? last.head : headOf(job);
      run = { first: job, index, placePrefix: placePrefix(job.state, job), head };
      runs.set(job.partition || job.queue, run);
      return run;
    };
  }

  #pack(jobs: readonly StoredJob[]): void {
    const { label, rowsKey, rows } = packOf(jobs, this.#rowOf);
    this.#labels.push(label);
    this.#keep(rowsKey, rows);
  }

  #keep(key: string, text: string): void {
    this.#command('keep').addPair(String(this.texts.push(text) - 1), key);
  }

  #replaceInput(job: StoredJob, moved: StoredJob): void {
    this.#command('HSET', 'jobs').addPair(job.id, this.#rowOf(moved));
    if (isLarge(moved.input)) this.#command('SET', inputKey(job.id)).add(moved.input!);
    else if (isLarge(job.input)) this.#command('unlink').add(inputKey(job.id));
  }

  #replaceResult(id: string, old: string | undefined, result: string | undefined): void {
    if (result === undefined) return;
    if (isLarge(result)) this.#command('HSET', 'results').addPair(id, result);
    else if (isLarge(old)) this.#command('HDEL', 'results').add(id);
  }

  #mergeNotes(id: string, notes: Notes): void {
    for (const [name, text] of Object.entries(notes)) this.#command('HSET', `notes:${id}`).addPair(name, text);
  }

  #remove(id: string): void {
    for (const key of ['jobs', 'statuses', 'results']) this.#command('HDEL', key).add(id);
    this.#command('unlink').addPair(`notes:${id}`, inputKey(id));
  }

  #command(command: Command, key = '', among = this.#commands): Lists {
    const name = command + key;
    return among.get(name) ?? among.set(name, new Lists(command, key)).get(name)!;
  }

  #guard(key: string): Lists {
    return this.#guards.get(key) ?? this.#guards.set(key, new Lists(key)).get(key)!;
  }
}
