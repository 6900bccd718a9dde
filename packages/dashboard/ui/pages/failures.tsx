import { CircleCheck, RotateCcw, Trash2 } from 'lucide-preact';
import { Action, useCanWrite } from '../components/action.js';
import { JobCount } from '../components/badges.js';
import { openDialog } from '../components/dialog.js';
import { Empty, Loaded, Notice, Page } from '../components/layout.js';
import { QueueSelect } from '../components/queue-select.js';
import { Table } from '../components/table.js';
import { Time } from '../components/time.js';
import type { Data } from '../lib/api.js';
import { number } from '../lib/format.js';
import { given, go, href, type Params } from '../lib/router.js';
import { useRead } from '../lib/use-read.js';
import { BulkDialog } from './jobs/bulk.js';

type Group = Data<'failures'>['groups'][number];

function Groups({ groups, queue }: { groups: readonly Group[]; queue: string | undefined }) {
  const filterOf = ({ name, error }: Group) => given({ status: 'failed', queue, name, failure: error.failure });
  const bulk = (action: 'retryJob' | 'deleteJob', group: Group) => () =>
    openDialog(<BulkDialog action={action} filter={filterOf(group)} example={group.error.message} />);
  return (
    <Table
      label="Failures"
      rows={groups}
      keyOf={({ name, error }) => `${name}\n${error.failure}`}
      empty={
        <Empty icon={CircleCheck} title="No failed jobs">
          A job that has attempts left is scheduled, not failed.
        </Empty>
      }
      columns={[
        { title: 'Job', kind: 'main', cell: (group) => <a href={href('jobs', filterOf(group))}>{group.name}</a> },
        {
          title: 'Error',
          kind: 'wide',
          cell: ({ error, example }) => (
            <a class="plain lines" href={href('job', { id: example })} title="Open the latest">
              <b>{error.name}</b> {error.message}
            </a>
          ),
        },
        { title: 'Jobs', kind: 'number', cell: (group) => <JobCount count={group.count} filter={filterOf(group)} /> },
        { title: 'First seen', kind: 'number', cell: (group) => <Time at={group.firstSeenAt} /> },
        { title: 'Last seen', kind: 'number', cell: (group) => <Time at={group.lastSeenAt} /> },
        useCanWrite() && {
          title: 'Actions',
          kind: 'actions',
          cell: (group) => (
            <>
              <Action icon={RotateCcw} run={bulk('retryJob', group)}>
                Retry all
              </Action>
              <Action icon={Trash2} label="Delete all" run={bulk('deleteJob', group)} />
            </>
          ),
        },
      ]}
    />
  );
}

export function FailuresPage({ params: { queue, look } }: { params: Params }) {
  const thorough = look === 'further';
  const reading = useRead('failures', { queue, thorough }, { every: thorough ? Infinity : 5000 });
  return (
    <Page
      title="Failures"
      about="Failed jobs, grouped by name and error. Errors that differ only in ids, addresses and numbers count as one, but each status code has its own group."
      actions={<QueueSelect value={queue} choose={(chosen) => go('failures', { queue: chosen })} />}
    >
      {reading.data?.complete === false && (
        <Notice
          tone="info"
          title={`These are the latest ${number(reading.data.examined)} failures`}
          actions={!thorough && <a href={href('failures', { queue, look: 'further' })}>Look further</a>}
        >
          Retrying or deleting a group reaches its older jobs too.
        </Notice>
      )}
      <div class="card">
        <Loaded reading={reading}>{({ groups }) => <Groups groups={groups} queue={queue} />}</Loaded>
      </div>
    </Page>
  );
}
