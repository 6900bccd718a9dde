import { useRef, useState } from 'preact/hooks';
import { type Data, now, read } from '../../lib/api.js';
import { usePlace } from '../../lib/place.js';
import { usePolling } from '../../lib/use-read.js';
import type { Filter } from './filter.js';

export type Row = Data<'jobs'>['jobs'][number];

const ROWS_AT_A_TIME = 50;
const QUICKEST = 2000;
/** A long search rests this many times as long as it took before it is made again. */
const REST = 4;

interface List extends Data<'jobs'> {
  /** How many answers of the server it is made of, and how long those took. */
  readonly pages: number;
  readonly took: number;
  readonly readAt: string;
}

async function withNextPage(filter: Filter, list: List | undefined): Promise<List> {
  const began = now();
  const page = await read('jobs', { filter, cursor: list?.cursor });
  const { jobs = [], pages = 0, took = 0, readAt = new Date(now()).toISOString() } = list ?? {};
  const byId = new Map([...jobs, ...page.jobs].map((job) => [job.id, job]));
  return { ...page, jobs: [...byId.values()], pages: pages + 1, took: took + now() - began, readAt };
}

/**
 * The jobs that match. The server answers soon with what it has found, and the search goes on from there until there
 * are enough rows. All of them are read again every so often, unless the list is `held`.
 */
export function useJobList(filter: Filter, held: boolean) {
  const [wanted, setWanted] = usePlace('rows', ROWS_AT_A_TIME);
  const [mostPages, setMostPages] = useState(Infinity);
  const shown = useRef<List | undefined>(undefined);
  const goingOn = useRef(false);
  const needsMore = (list: List) => list.cursor !== undefined && list.jobs.length < wanted && list.pages < mostPages;

  async function load(show: (part: List) => void, ended: AbortSignal): Promise<List> {
    const from = goingOn.current ? shown.current : undefined;
    goingOn.current = false;
    let list = from ?? (await withNextPage(filter, undefined));
    while (needsMore(list) && !ended.aborted) {
      // A list that is being read again keeps its rows until the new ones have caught up.
      if (list.pages > (shown.current?.pages ?? 0)) show(list);
      list = await withNextPage(filter, list);
    }
    return list;
  }

  const every = Math.max(QUICKEST, REST * (shown.current?.took ?? 0));
  const reading = usePolling(JSON.stringify(filter), load, { every, paused: held, revision: `${wanted} ${mostPages}` });
  const list = reading.data;
  shown.current = list;
  const rows = list?.jobs ?? [];

  function goOn(rowsWanted: number, pages: number) {
    goingOn.current = true;
    setWanted(rowsWanted);
    setMostPages(pages);
  }

  return {
    reading,
    rows,
    /** When it was read, if it is not being kept up to date within moments. */
    staleSince: held || every > QUICKEST ? list?.readAt : undefined,
    searching: list !== undefined && needsMore(list),
    searchedBackTo: list?.searchedBackTo,
    stop: () => goOn(wanted, list!.pages),
    more: list?.cursor === undefined ? undefined : () => goOn(rows.length + ROWS_AT_A_TIME, Infinity),
  };
}
