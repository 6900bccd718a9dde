import {
  applyMove,
  groupBy,
  type JobMove,
  type Notes,
  type RecordChange,
  relabels,
  type StoredJob,
} from '@nexjob/core/storage';
import { entryOf } from './entries.js';
import { indexKey, inputKey } from './keys.js';
import { packable, packOf, SMALLEST_PACK } from './packs.js';
import { cached, isLarge, recordHead, rowWriter, statusGuard, statusWriter } from './rows.js';
import { FIELD, listsOf } from './text.js';

/** Redis's commands, and those that the `write` script provides. */
type Command = 'HSET' | 'HDEL' | 'ZADD' | 'ZREM' | 'SADD' | 'SET' | OwnCommand;
type OwnCommand = 'unpack' | 'keep' | 'unlink' | 'addRecords' | 'addUnlisted' | 'deleteRecords';

/** These run first: a row must be out of its pack to be changed, and a job may leave an entry and take it again. */
const FIRST = /^(unpack|ZREM)/;

/** Items by what their lists start with, which is joined by `FIELD`. */
type Lists = Map<string, string[]>;

const itemsOf = (lists: Lists, head: string) => lists.get(head) ?? lists.set(head, []).get(head)!;
const textOf = (lists: Iterable<[string, string[]]>) =>
  Array.from(lists, ([head, items]) => listsOf(items, ...head.split(FIELD))).join('');

/**
 * Builds a write as guards and multi-member commands. Redis has one thread for every client, so Lua is left
 * only to compare and to run them, and what a write means is said once, in this file.
 */
export class WriteBuilder {
  /** The packs' rows and large inputs of new jobs, which follow the `arguments`. Each becomes a key of its own. */
  readonly texts: string[] = [];
  readonly #revision: string;
  readonly #newIds: string[] = [];
  readonly #guards: Lists = new Map();
  readonly #newRecords: Lists = new Map();
  readonly #commands: Lists = new Map();
  readonly #labels: string[] = [];
  readonly #rowOf = rowWriter();
  readonly #addTo = this.#onIndex('ZADD');
  readonly #removeFrom = this.#onIndex('ZREM');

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
    const commands = [...this.#commands].sort(([a], [b]) => Number(FIRST.test(b)) - Number(FIRST.test(a)));
    const lists = [listsOf(this.#newIds), textOf(this.#guards), textOf(this.#newRecords), textOf(commands)];
    return [this.#revision, ...lists, String(this.#labels.length), ...this.#labels];
  }

  insert(jobs: readonly StoredJob[]): this {
    const rows = this.#command('HSET', 'job-rows');
    for (const together of groupBy(jobs, (job) => job.queue + FIELD + job.lane + FIELD + job.partition).values()) {
      this.#command('SADD', 'queues').push(together[0]!.queue);
      for (let at = 0; at < together.length; ) {
        const neighbours = packable(together, at);
        at += neighbours.length;
        if (neighbours.length >= SMALLEST_PACK) this.#pack(neighbours);
        else
          for (const job of neighbours) {
            this.#newIds.push(job.id);
            rows.push(job.id, this.#rowOf(job));
            this.#addTo(job).push('0', entryOf(job));
          }
      }
    }
    for (const job of jobs) {
      if (isLarge(job.input)) this.#keep(inputKey(job.id), job.input!);
      this.#replaceResult(job.id, '', job.result);
      if (job.notes) this.#mergeNotes(job.id, job.notes);
    }
    return this;
  }

  move(moves: readonly JobMove[]): this {
    const guards = itemsOf(this.#guards, 'job-statuses');
    const statuses = this.#command('HSET', 'job-statuses');
    const statusOf = statusWriter();
    for (const move of moves) {
      const { job } = move;
      guards.push(job.id, statusGuard(job));
      if (move.remove || move.state) this.#removeFrom(job).push(entryOf(job));
      const changesRow = move.input !== undefined || relabels(move);
      if (move.remove || changesRow) this.#command('unpack').push(job.id);
      if (move.remove) {
        this.#remove(job.id);
        continue;
      }
      if (move.notes) this.#mergeNotes(job.id, move.notes);
      if (!move.state) continue;

      const moved = applyMove(move, this.#revision);
      statuses.push(job.id, statusOf(moved));
      this.#addTo(moved).push('0', entryOf(moved));
      this.#replaceResult(job.id, job.result, move.result);
      if (changesRow) this.#command('HSET', 'job-rows').push(job.id, this.#rowOf(moved));
      if (move.queue !== undefined) this.#command('SADD', 'queues').push(move.queue);
      if (move.input !== undefined) this.#replaceInput(job, moved);
    }
    return this;
  }

  change(records: readonly RecordChange[]): this {
    for (const [kind, changes] of groupBy(records, ({ kind }) => kind)) {
      const added = this.#command(
        changes.some(({ unlisted }) => unlisted) ? 'addUnlisted' : 'addRecords',
        kind,
        this.#newRecords,
      );
      const due = this.#command('ZADD', `due:${kind}`);
      for (const { key, expected, value, dueAt = 0 } of changes) {
        if (expected !== null) itemsOf(this.#guards, `values:${kind}`).push(key, expected + FIELD);
        if (value === null) {
          this.#command('deleteRecords', kind).push(key);
          continue;
        }
        if (expected !== null) this.#command('ZREM', `due:${kind}`).push(key);
        const values = expected === null ? added : this.#command('HSET', `values:${kind}`);
        values.push(key, recordHead(this.#revision, dueAt) + value);
        if (dueAt > 0) due.push(String(dueAt), key);
      }
    }
    return this;
  }

  /** Makes a function that gives the command for a job's index. */
  #onIndex(command: 'ZADD' | 'ZREM'): (job: StoredJob) => string[] {
    const sameIndex = (a: StoredJob, b: StoredJob) => a.state === b.state && a.queue === b.queue;
    return cached((job) => this.#command(command, indexKey(job.state, job.queue)), sameIndex);
  }

  #pack(jobs: readonly StoredJob[]): void {
    const { label, rowsKey, rows } = packOf(jobs, this.#rowOf);
    this.#labels.push(label);
    this.#keep(rowsKey, rows);
  }

  #keep(key: string, text: string): void {
    this.#command('keep').push(String(this.texts.push(text) - 1), key);
  }

  #replaceInput(job: StoredJob, moved: StoredJob): void {
    if (isLarge(moved.input)) this.#command('SET', inputKey(job.id)).push(moved.input!);
    else if (isLarge(job.input)) this.#command('unlink').push(inputKey(job.id));
  }

  #replaceResult(id: string, old: string | undefined, result: string | undefined): void {
    if (result === undefined) return;
    if (isLarge(result)) this.#command('HSET', 'results').push(id, result);
    else if (isLarge(old)) this.#command('HDEL', 'results').push(id);
  }

  #mergeNotes(id: string, notes: Notes): void {
    for (const [name, text] of Object.entries(notes)) this.#command('HSET', `notes:${id}`).push(name, text);
  }

  #remove(id: string): void {
    for (const key of ['job-rows', 'job-statuses', 'results', 'damaged']) this.#command('HDEL', key).push(id);
    this.#command('unlink').push(`notes:${id}`, inputKey(id));
  }

  #command(command: Command, key = '', among = this.#commands): string[] {
    return itemsOf(among, command + FIELD + key);
  }
}
