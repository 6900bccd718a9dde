import type { ComponentChildren } from 'preact';
import { useCanWrite } from '../../components/action.js';
import { Chips, Status } from '../../components/badges.js';
import { Table } from '../../components/table.js';
import { Time } from '../../components/time.js';
import { shortId } from '../../lib/format.js';
import { href } from '../../lib/router.js';
import { JobActions } from './actions.js';
import type { Row } from './use-job-list.js';

/** The moment that matters most in a job's status. */
function When({ job: { status, suspended, finishedAt, startedAt, runAt, createdAt } }: { job: Row }) {
  if (finishedAt)
    return (
      <>
        ended <Time at={finishedAt} />
      </>
    );
  if (suspended) return <>waiting at a step</>;
  if (status === 'processing')
    return (
      <>
        started <Time at={startedAt} />
      </>
    );
  return status === 'awaiting' ? (
    <>
      enqueued <Time at={createdAt} />
    </>
  ) : (
    <>
      due <Time at={runAt} />
    </>
  );
}

function Gist({ job: { input, error, status, unreadable } }: { job: Row }) {
  return (
    <>
      {error && status !== 'succeeded' && (
        <div class="clip bad-text">
          {error.name}: {error.message}
        </div>
      )}
      {unreadable && <div class="clip bad-text">{unreadable}</div>}
      <div class="clip mono muted">{input}</div>
    </>
  );
}

interface Props {
  rows: readonly Row[];
  selected: ReadonlySet<string>;
  select(ids: string[]): void;
  empty: ComponentChildren;
}

export function JobTable({ rows, selected, select, empty }: Props) {
  const canWrite = useCanWrite();
  const all = rows.every(({ id }) => selected.has(id));
  function toggle(id: string) {
    const next = new Set(selected);
    if (!next.delete(id)) next.add(id);
    select([...next]);
  }
  return (
    <Table
      label="Jobs"
      rows={rows}
      keyOf={(job) => job.id}
      empty={empty}
      columns={[
        canWrite && {
          title: 'Select',
          kind: 'check',
          heading: (
            <input
              type="checkbox"
              aria-label="Select all that are shown"
              checked={all}
              onChange={() => select(all ? [] : rows.map(({ id }) => id))}
            />
          ),
          cell: ({ id }) => (
            <input
              type="checkbox"
              aria-label={`Select job ${shortId(id)}`}
              checked={selected.has(id)}
              onChange={() => toggle(id)}
            />
          ),
        },
        {
          title: 'Job',
          kind: 'main',
          cell: ({ id, name, queue }) => (
            <>
              <a href={href('job', { id })}>{name}</a>
              <small>
                {queue} · <span class="mono">{shortId(id)}</span>
              </small>
            </>
          ),
        },
        { title: 'Status', kind: 'state', cell: ({ status }) => <Status status={status} /> },
        { title: 'Input and error', kind: 'wide', cell: (job) => <Gist job={job} /> },
        rows.some((job) => job.partition) && {
          title: 'Partition',
          cell: ({ partition }) => partition && <Chips field="partition" values={[partition]} />,
        },
        { title: 'Attempts', kind: 'number', cell: (job) => job.attempts },
        {
          title: 'When',
          kind: 'number',
          cell: (job) => (
            <span class="muted">
              <When job={job} />
            </span>
          ),
        },
        canWrite && { title: 'Actions', kind: 'actions', cell: (job) => <JobActions jobs={[job]} iconsOnly /> },
      ]}
    />
  );
}
