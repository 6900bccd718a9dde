import { JobLink, Linked } from '../../components/job-links.js';
import { Card, Empty, Loaded } from '../../components/layout.js';
import { Table } from '../../components/table.js';
import { Age } from '../../components/time.js';
import { number } from '../../lib/format.js';
import { href } from '../../lib/router.js';
import { useRead } from '../../lib/use-read.js';

/** Who holds a resource, who waits for it, and why. */
export function Users({ resource }: { resource: string }) {
  const reading = useRead('throttleUsers', { resource }, { every: 5000 });
  const title = `Who uses ${resource}`;
  const cut = reading.data?.complete === false && (
    <span class="muted">Only the first tenants and jobs are counted</span>
  );
  return (
    <Card title={title} flush actions={cut}>
      <Loaded reading={reading}>
        {({ tenants }) => (
          <Table
            label={title}
            rows={tenants}
            keyOf={({ partition }) => partition ?? ''}
            empty={<Empty title="No job holds it or waits for it" />}
            columns={[
              {
                title: 'Tenant',
                kind: 'main',
                cell: ({ partition }) =>
                  partition ? <a href={href('tenant', { id: partition })}>{partition}</a> : 'No partition',
              },
              {
                title: 'Running',
                cell: ({ holding, holders }) => (
                  <>
                    {number(holding)}
                    <small>
                      <Linked text={holders.join(' ')} />
                    </small>
                  </>
                ),
              },
              { title: 'Waiting', kind: 'number', cell: ({ waiting }) => number(waiting) },
              { title: 'Longest wait', kind: 'number', cell: ({ first }) => <Age since={first?.since} /> },
              {
                title: 'Why the first waits',
                kind: 'wide',
                cell: ({ first, why = 'Its page says why' }) =>
                  first && (
                    <>
                      <JobLink id={first.id} /> <Linked text={why} />
                    </>
                  ),
              },
            ]}
          />
        )}
      </Loaded>
    </Card>
  );
}
