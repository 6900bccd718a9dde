import type { Engine } from '../engine/engine.js';
import type { Entry } from '../engine/records.js';
import type { Change } from '../engine/writer.js';
import type { Transition } from '../jobs/transitions.js';
import type { StoredJob } from '../storage/rows.js';
import { groupBy } from '../support/lists.js';
import { headOf, isWaiting, lineOfEntry, type OrderedPartitions } from './ordered-partitions.js';

/** The most jobs of one line that are read at a time. */
const LONGEST_READ = 16;
/** How many lines a node remembers. */
const MOST_LINES = 2000;

/** The front of a line as this node last saw it. It may be out of date, in which case a guard fails. */
interface Front {
  head: Pick<Entry<string>, 'revision' | 'value'>;
  /** The jobs that come next, without their inputs. */
  readonly next: { readonly entry: Entry<string>; readonly job: StoredJob }[];
  /** How many were asked for. */
  readonly depth: number;
}

const lineEndedBy = ({ event, effects }: Transition) =>
  event === 'succeeded' ? effects?.followUp?.lines?.[0] : undefined;

/**
 * Lets the next ordered job in with the write that stores the success of the last, which saves a follow-up and its
 * four calls. A node that keeps getting a line's jobs reads further and further ahead. Anything but the plain case,
 * and above all an empty line, which a producer may be joining, is left to the follow-up.
 */
export class LineHandover {
  private readonly fronts = new Map<string, Front>();

  constructor(
    private readonly engine: Pick<Engine, 'store' | 'writer'>,
    private readonly lines: Pick<OrderedPartitions, 'entries' | 'letIn'>,
  ) {}

  /** Stores the moves of jobs that this node holds, and says which applied. */
  async commit(moves: readonly Transition[]): Promise<boolean[]> {
    const { store, writer } = this.engine;
    const apart = () =>
      writer.commitEach(
        moves.map((move) => ({ moves: [move] })),
        { byHolder: true },
      );
    const lines = moves.map(lineEndedBy);
    const ending = new Map(lines.flatMap((line, index) => (line ? [[line, moves[index]!.job.id] as const] : [])));
    if (ending.size === 0) return apart();

    const fronts = await this.takeFronts(ending);
    if (fronts.size === 0) return apart();
    const revision = store.newId();
    const now = store.now();
    const changes = moves.map((move, index): Change => {
      const front = fronts.get(lines[index] ?? '');
      if (front?.head.value !== move.job.id) return { moves: [move] };
      const { entry, job } = front.next.shift()!;
      const change = this.lines.letIn(lines[index]!, front.head, [entry], job, now);
      front.head = { revision, value: job.id };
      const effects = { ...move.effects, followUp: { ...move.effects!.followUp, lines: [] } };
      return { records: change.records, moves: [{ ...move, effects }, ...change.moves] };
    });
    // The next job may start, and even end, before the answer comes.
    for (const [line, front] of fronts) this.remember(line, front);
    if (await writer.commit(changes, { revision, byHolder: true })) return moves.map(() => true);
    for (const line of fronts.keys()) this.fronts.delete(line);
    return apart();
  }

  /** The fronts of the lines that these jobs head and in which a job is waiting. `heads` has a job's id for each line. */
  private async takeFronts(heads: ReadonlyMap<string, string>): Promise<Map<string, Front>> {
    const found = new Map<string, Front>();
    const unknown: string[] = [];
    let depth = LONGEST_READ;
    for (const [line, id] of heads) {
      const front = this.fronts.get(line);
      this.fronts.delete(line);
      const current = front?.head.value === id;
      if (current && front.next.length > 0) found.set(line, front);
      else {
        unknown.push(line);
        depth = Math.min(depth, current ? 4 * front.depth : 1);
      }
    }

    const entries = await this.lines.entries.under(unknown, { limit: depth + 1 });
    const jobs = await this.engine.store.get(
      entries.flatMap((entry) => (entry.key === headOf(lineOfEntry(entry)) ? [] : entry.value)),
    );
    for (const [line, [head, ...rest]] of groupBy(entries, lineOfEntry)) {
      if (head!.key !== headOf(line) || head!.value !== heads.get(line)) continue;
      const next: Front['next'] = [];
      for (const entry of rest) {
        const job = jobs.get(entry.value);
        if (!isWaiting(job) || next.some((earlier) => earlier.job.id === job.id)) break;
        next.push({ entry, job: { ...job, input: undefined } });
      }
      if (next.length > 0) found.set(line, { head: head!, next, depth });
    }
    return found;
  }

  private remember(line: string, front: Front): void {
    this.fronts.set(line, front);
    if (this.fronts.size > MOST_LINES) this.fronts.delete(this.fronts.keys().next().value!);
  }
}
