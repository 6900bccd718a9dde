import { Zap } from 'lucide-preact';
import { Badge, Chips } from '../components/badges.js';
import { Empty } from '../components/layout.js';
import { ListPage } from '../components/list-page.js';
import { Time } from '../components/time.js';
import type { Data } from '../lib/api.js';
import { number, plural } from '../lib/format.js';
import { useRead } from '../lib/use-read.js';

const STATES = [
  ['running', 'Running', 'good'],
  ['connecting', 'Connecting', 'info'],
  ['reconnecting', 'Reconnecting', 'bad'],
  ['stalled', 'Stalled', 'warn'],
  ['waitingForStore', 'Waiting for the store', 'warn'],
  ['stopped', 'Stopped', 'neutral'],
] as const;

function State({ trigger: { nodes, lastError } }: { trigger: Data<'triggers'>[number] }) {
  return (
    <>
      <span class="chips">
        {STATES.map(([state, label, tone]) => {
          const count = nodes.filter((node) => node.state === state).length;
          return (
            count > 0 && (
              <Badge key={state} tone={tone}>
                {label} on {plural(count, 'node')}
              </Badge>
            )
          );
        })}
      </span>
      {lastError && (
        <small class="lines">
          Last error <Time at={lastError.at} />: {lastError.message}
        </small>
      )}
    </>
  );
}

export function TriggersPage() {
  return (
    <ListPage
      title="Triggers"
      about="The brokers whose messages become jobs. Counts are since each live node started."
      reading={useRead('triggers', {})}
      keyOf={({ system, source, jobs }) => JSON.stringify([system, source, jobs[0]])}
      empty={
        <Empty icon={Zap} title="No triggers">
          No live node has any in its <code>triggers</code> option.
        </Empty>
      }
      columns={[
        {
          title: 'Source',
          kind: 'main',
          cell: ({ source, system }) => (
            <>
              {source}
              <small>{system}</small>
            </>
          ),
        },
        { title: 'State', kind: 'wide', cell: (trigger) => <State trigger={trigger} /> },
        { title: 'Jobs', cell: (trigger) => <Chips field="name" values={trigger.jobs} /> },
        { title: 'Stored', kind: 'number', cell: (trigger) => number(trigger.stored) },
        { title: 'Duplicates', kind: 'number', cell: (trigger) => number(trigger.duplicates) },
        {
          title: 'Rejected',
          kind: 'number',
          cell: ({ rejected }) => <span class={rejected ? 'bad-text' : ''}>{number(rejected)}</span>,
        },
        { title: 'Last message', kind: 'number', cell: (trigger) => <Time at={trigger.lastMessageAt} /> },
      ]}
    />
  );
}
