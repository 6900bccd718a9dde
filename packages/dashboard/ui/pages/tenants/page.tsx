import { Users } from 'lucide-preact';
import { valuesOf } from '../../components/form.js';
import { Empty } from '../../components/layout.js';
import { ListPage } from '../../components/list-page.js';
import { Age } from '../../components/time.js';
import { number } from '../../lib/format.js';
import { go, href, type Params } from '../../lib/router.js';
import { useRead } from '../../lib/use-read.js';
import { describeLimit } from '../throttles/limit.js';
import { isHeldBack, Obstacles } from './state.js';

function Finder() {
  return (
    <form
      class="row"
      onSubmit={(event) => {
        event.preventDefault();
        go('tenant', { id: valuesOf(event.currentTarget)('partition') });
      }}
    >
      <input name="partition" aria-label="Partition" placeholder="Any partition" autocomplete="off" required />
      <button type="submit">Open</button>
    </form>
  );
}

export function TenantsPage({ params: { cursor } }: { params: Params }) {
  const { data, error } = useRead('tenants', { cursor });
  return (
    <ListPage
      title="Tenants"
      about="The partitions that have a limit, pause or circuit of their own, and then the others that have ready jobs."
      actions={<Finder />}
      reading={{ error, data: data?.tenants }}
      keyOf={({ partition }) => partition}
      empty={
        <Empty
          icon={Users}
          title={cursor || data?.cursor ? 'None on this page' : 'No tenant has a backlog or a setting'}
        />
      }
      footer={
        (cursor || data?.cursor) && (
          <>
            <span>{cursor && <a href={href('tenants')}>First page</a>}</span>
            {data?.cursor && <a href={href('tenants', { cursor: data.cursor })}>Next page</a>}
          </>
        )
      }
      columns={[
        {
          title: 'Tenant',
          kind: 'main',
          cell: ({ partition }) => <a href={href('tenant', { id: partition })}>{partition}</a>,
        },
        {
          title: 'State',
          kind: 'wide',
          cell: ({ queues }) =>
            queues.filter(isHeldBack).map((each) => (
              <span key={each.queue} class="row">
                {each.queue} <Obstacles queue={each} />
              </span>
            )),
        },
        {
          title: 'Own limits',
          cell: ({ limits }) =>
            limits.map((limit) => <div key={limit.resource}>{`${limit.resource}: ${describeLimit(limit)}`}</div>),
        },
        {
          title: 'Backlog',
          kind: 'number',
          cell: ({ partition, backlog, complete }) => (
            <a class="plain" href={href('jobs', { partition, status: 'enqueued' })}>
              {number(backlog) + (complete ? '' : '+')}
            </a>
          ),
        },
        { title: 'Oldest ready', kind: 'number', cell: (tenant) => <Age since={tenant.oldestReadyAt} /> },
      ]}
    />
  );
}
