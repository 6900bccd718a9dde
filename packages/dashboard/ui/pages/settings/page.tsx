import { Card, Empty, Loaded, Page } from '../../components/layout.js';
import { Table } from '../../components/table.js';
import type { Data } from '../../lib/api.js';
import { NONE } from '../../lib/format.js';
import { href } from '../../lib/router.js';
import { useRead } from '../../lib/use-read.js';
import { describeWindow } from '../queues/dialogs.js';
import { NodeSettings } from './nodes.js';

type Settings = Data<'settings'>;

function QueueSettings({ settings }: { settings: Settings }) {
  return (
    <Table
      label="Settings of queues"
      rows={Object.entries(settings.queues).map(([name, own]) => ({ name, ...own }))}
      keyOf={(queue) => queue.name}
      empty={<Empty title="Every queue follows the workers’ own options" />}
      columns={[
        { title: 'Queue', kind: 'main', cell: (queue) => queue.name },
        { title: 'Window', kind: 'wide', cell: ({ window }) => (window ? describeWindow(window) : NONE) },
        { title: 'Paused', cell: (queue) => (queue.paused ? 'Yes' : 'No') },
        { title: 'Workers', kind: 'number', cell: (queue) => queue.workers ?? NONE },
        { title: 'Weight', kind: 'number', cell: (queue) => queue.weight ?? NONE },
      ]}
    />
  );
}

export function SettingsPage() {
  return (
    <Page
      title="Settings"
      about="Every node follows these over its own options, without a restart. Clear a field to go back to the code’s value."
    >
      <Loaded reading={useRead('settings', {})}>
        {(settings) => (
          <>
            <Card title="Nodes">
              <NodeSettings settings={settings} />
            </Card>
            <Card title="Queues" flush actions={<a href={href('queues')}>Manage</a>}>
              <QueueSettings settings={settings} />
            </Card>
          </>
        )}
      </Loaded>
    </Page>
  );
}
