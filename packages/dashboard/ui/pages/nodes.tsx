import { Server } from 'lucide-preact';
import { Badge, Chips, Meter } from '../components/badges.js';
import { Empty } from '../components/layout.js';
import { ListPage } from '../components/list-page.js';
import { Age, Time } from '../components/time.js';
import { duration, shortId } from '../lib/format.js';
import { useRead } from '../lib/use-read.js';

export function NodesPage() {
  return (
    <ListPage
      title="Nodes"
      about="Every instance that has started. A silent one has missed two heartbeats; its jobs are rescued if it stays so."
      reading={useRead('nodes', {})}
      keyOf={(node) => node.id}
      empty={
        <Empty icon={Server} title="No node is running">
          Jobs wait until a process calls <code>nexjob.start()</code>.
        </Empty>
      }
      columns={[
        {
          title: 'Node',
          kind: 'main',
          cell: ({ host, pid, id }) => (
            <>
              {host}
              <small>
                pid {pid} ·{' '}
                <span class="mono" title={id}>
                  {shortId(id)}
                </span>
              </small>
            </>
          ),
        },
        {
          title: 'State',
          kind: 'state',
          cell: ({ silent, stuck }) => (
            <span class="chips">
              <Badge tone={silent ? 'bad' : 'good'}>{silent ? 'Silent' : 'Live'}</Badge>
              {stuck.length > 0 && <Badge tone="warn">Stuck jobs</Badge>}
            </span>
          ),
        },
        {
          title: 'Busy workers',
          cell: ({ running, workers, host, silent }) =>
            silent || workers === 0 ? (
              <span class="muted">{silent ? 'Unknown' : 'Runs no jobs'}</span>
            ) : (
              <span class="gauge">
                <Meter value={running} max={workers} label={`Busy workers on ${host}`} /> {running} of {workers}
              </span>
            ),
        },
        { title: 'Queues', kind: 'wide', cell: (node) => <Chips field="queue" values={node.queues} /> },
        { title: 'Job types', kind: 'number', cell: ({ jobs }) => <span title={jobs.join(', ')}>{jobs.length}</span> },
        {
          title: 'Up for',
          kind: 'number',
          cell: ({ silent, startedAt, lastSeenAt }) =>
            silent ? (
              <span class="muted">was {duration(Date.parse(lastSeenAt) - Date.parse(startedAt))}</span>
            ) : (
              <Age since={startedAt} />
            ),
        },
        { title: 'Last seen', kind: 'number', cell: (node) => <Time at={node.lastSeenAt} /> },
      ]}
    />
  );
}
