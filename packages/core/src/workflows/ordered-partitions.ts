import type { Engine } from '../engine/engine.js';
import { type Entry, Records } from '../engine/records.js';
import type { Change } from '../engine/writer.js';
import { lineOf } from '../jobs/effects.js';
import { metaOf } from '../jobs/meta.js';
import { advance } from '../jobs/transitions.js';
import { isFinished, type RecordChange, type StoredJob } from '../storage/rows.js';
import { groupBy, unique } from '../support/lists.js';

const lineOfPlace = (place: Entry<string>) => place.key.split(':')[0]!;

const headOf = (line: string) => `${line}:0`;

const isWaiting = (job: StoredJob | undefined): job is StoredJob =>
  job !== undefined && !isFinished(job.state) && metaOf(job).held === true;

/**
 * The ordered jobs of a queue and partition form a line. Each waits, `held`, behind a numbered place record. Place 0, the
 * head, names the job that has been let into a lane, and no other is until that job has ended, so the order outlives
 * retries and crashes. Producers only add places, and so never contend with workers or with each other.
 */
export class OrderedPartitions {
  private readonly places: Records<string>;

  constructor(private readonly engine: Engine) {
    this.places = new Records(engine.store, 'place');
  }

  /**
   * Places jobs behind all that are stored. Writes that overlap may tie, and then either order is right, but for a
   * child and its parent: hence `pastSnapshot`, for a transaction that cannot see the parent.
   */
  async join(jobs: readonly StoredJob[], tx?: unknown, pastSnapshot = false): Promise<RecordChange[]> {
    const lines = jobs.map(lineOf);
    const last = (within?: unknown) => this.places.under(unique(lines), { limit: 1, reverse: true, tx: within });
    const lastPlaces = await last(tx);
    if (pastSnapshot) for (const place of await last()) lastPlaces.push(place);
    lastPlaces.sort((a, b) => (a.key < b.key ? -1 : 1));
    const numbers = new Map(lastPlaces.map((place) => [lineOfPlace(place), Number(place.key.split(':')[1])]));
    return jobs.map(({ id }, index) => {
      const line = lines[index]!;
      const number = (numbers.get(line) ?? 0) + 1;
      numbers.set(line, number);
      return this.places.put(`${line}:${String(number).padStart(15, '0')}:${id}`, undefined, id);
    });
  }

  /** The id of the job at the front of this job's line. */
  async front(job: StoredJob): Promise<string | undefined> {
    return (await this.places.under([lineOf(job)], { limit: 1 }))[0]?.value;
  }

  /**
   * Lets the next job into each line whose head has ended, and returns the lines that need another look. Heads that
   * have `succeeded` need not be read: success is final.
   */
  async review(lines: readonly string[], succeeded: Pick<ReadonlySet<string>, 'has'>): Promise<string[]> {
    const contended: string[] = [];
    // One place is enough, unless jobs have been cancelled while they waited.
    for (let open = lines, depth = 1; open.length > 0; depth = Math.min(depth * 8, Math.ceil(2000 / open.length))) {
      open = await this.admit(open, depth, succeeded, contended);
    }
    return contended;
  }

  /** Returns the lines in which all the places read were stale. */
  private async admit(
    lines: readonly string[],
    depth: number,
    succeeded: Pick<ReadonlySet<string>, 'has'>,
    contended: string[],
  ): Promise<string[]> {
    const { store, writer } = this.engine;
    const fronts = await this.places.under(lines, { limit: depth + 1 });
    const jobs = await store.get(fronts.map((place) => place.value).filter((id) => !succeeded.has(id)));
    const placesByLine = groupBy(fronts, lineOfPlace);
    const deeper = new Set<string>();
    const changes = new Map<string, Change>();

    for (const line of lines) {
      const places = placesByLine.get(line) ?? [];
      const head = places[0]?.key === headOf(line) ? places.shift() : undefined;
      const current = head && jobs.get(head.value);
      if (current && !isFinished(current.state) && !isWaiting(current)) continue;
      const first = places.findIndex((place) => isWaiting(jobs.get(place.value)));
      const records = places.slice(0, first + 1 || undefined).map((place) => this.places.delete(place));
      const next = jobs.get(places[first]?.value ?? '');
      if (next) records.push(this.places.put(headOf(line), head, next.id));
      else if (head) records.push(this.places.delete(head));
      if (!next && places.length >= depth) deeper.add(line);
      changes.set(line, {
        records,
        moves: next ? [advance(next, { ...metaOf(next), held: undefined }, store.now())] : [],
      });
    }

    const applied = await writer.commitEach([...changes.values()]);
    const lost = [...changes.keys()].filter((_, index) => !applied[index]);
    for (const line of lost) deeper.delete(line);
    contended.push(...lost);
    return [...deeper];
  }
}
