import { RefreshCw, SearchX } from 'lucide-preact';
import { useState } from 'preact/hooks';
import { JOB_ACTIONS, type JobActionName, statusesFor } from '../../../src/vocabulary.js';
import { Action, useCanWrite } from '../../components/action.js';
import { openDialog } from '../../components/dialog.js';
import { Empty, Loaded, Page } from '../../components/layout.js';
import { Time } from '../../components/time.js';
import { toast } from '../../components/toasts.js';
import { changes } from '../../lib/api.js';
import { dateTime, plural } from '../../lib/format.js';
import { usePlace } from '../../lib/place.js';
import { go, href, type Params, route } from '../../lib/router.js';
import { JobActions, WORDING } from './actions.js';
import { BulkDialog } from './bulk.js';
import { type Filter, filterIn } from './filter.js';
import { Filters, StatusTabs, withTyped } from './filters.js';
import { JobTable } from './table.js';
import { useJobList } from './use-job-list.js';

function MatchingActions({ filter }: { filter: Filter }) {
  const status = filter.failure ? 'failed' : filter.status;
  function confirm(action: JobActionName): undefined {
    const typed = filterIn(withTyped(filter));
    if (href('jobs', typed) === href('jobs', filter)) return openDialog(<BulkDialog action={action} filter={filter} />);
    go('jobs', typed);
    toast('Applied what you had typed. Check the list, then press again');
  }
  return (
    <>
      {useCanWrite() && <span class="muted">All that match:</span>}
      {JOB_ACTIONS.filter((action) => !status || statusesFor(action).includes(status)).map((action) => (
        <Action
          key={action}
          icon={WORDING[action].icon}
          kind={WORDING[action].danger ? 'danger' : undefined}
          run={() => confirm(action)}
        >
          {WORDING[action].verb}
        </Action>
      ))}
    </>
  );
}

function Footer({ list: { searching, searchedBackTo, stop, more } }: { list: ReturnType<typeof useJobList> }) {
  if (!more) return null;
  const reached = searchedBackTo
    ? `Looked at jobs that ended since ${dateTime(searchedBackTo)}.`
    : 'Not every unfinished job has been looked at yet.';
  return (
    <footer class="toolbar">
      <span class="muted" role="status">
        {searching && 'Searching… '}
        {reached}
      </span>
      <button type="button" onClick={searching ? stop : more}>
        {searching ? 'Stop' : 'Show more'}
      </button>
    </footer>
  );
}

function NoJobs({ filter, unfinished }: { filter: Filter; unfinished: boolean }) {
  if (unfinished) return <Empty icon={SearchX} title="Nothing found so far" />;
  if (Object.keys(filter).length === 0)
    return <Empty title="No jobs yet">Jobs appear here as soon as they are enqueued.</Empty>;
  return (
    <Empty icon={SearchX} title="No jobs match">
      {filter.text && 'Masked values are never searched. '}
      <a href={href('jobs')}>Clear the filters</a>
    </Empty>
  );
}

function Results({ filter }: { filter: Filter }) {
  const [selectedIds, select] = usePlace<readonly string[]>('selected', []);
  const selected = new Set(selectedIds);
  // Rows must not move under a pointer that is about to press one of their buttons.
  const [pointing, setPointing] = useState(false);
  const [choosing, setChoosing] = useState(false);
  const list = useJobList(filter, choosing || pointing);
  const chosen = list.rows.filter(({ id }) => selected.has(id));
  if (choosing !== chosen.length > 0) setChoosing(chosen.length > 0);
  const clear = () => select([]);
  return (
    <div class="card">
      <div class="toolbar">
        <div class="row">
          <span>
            {chosen.length > 0 ? <strong>{chosen.length} selected</strong> : `${plural(list.rows.length, 'job')} shown`}
          </span>
          {list.staleSince && (
            <>
              <span class="muted">
                Read <Time at={list.staleSince} />
              </span>
              <button
                type="button"
                class="icon"
                aria-label="Refresh"
                title="Refresh"
                onClick={() => changes.set(changes.get() + 1)}
              >
                <RefreshCw size={15} />
              </button>
            </>
          )}
        </div>
        <div class="row">
          {chosen.length > 0 ? (
            <JobActions jobs={chosen} onDone={clear} />
          ) : (
            (list.rows.length > 0 || list.more) && <MatchingActions filter={filter} />
          )}
        </div>
      </div>
      <div
        onPointerMove={(event) => setPointing(Boolean((event.target as Element).closest('td.actions, td.check')))}
        onPointerLeave={() => setPointing(false)}
      >
        <Loaded reading={list.reading}>
          {() => (
            <JobTable
              rows={list.rows}
              selected={selected}
              select={select}
              empty={<NoJobs filter={filter} unfinished={Boolean(list.more)} />}
            />
          )}
        </Loaded>
      </div>
      <Footer list={list} />
    </div>
  );
}

export function JobsPage({ params }: { params: Params }) {
  const filter = filterIn(params);
  return (
    <Page title="Jobs">
      <Filters filter={filter} />
      <StatusTabs filter={filter} />
      <Results key={route.use().entry} filter={filter} />
    </Page>
  );
}
