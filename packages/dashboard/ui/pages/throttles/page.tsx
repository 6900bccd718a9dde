import { Gauge, SlidersHorizontal } from 'lucide-preact';
import { Action, useCanWrite } from '../../components/action.js';
import { Chips, Meter } from '../../components/badges.js';
import { openDialog } from '../../components/dialog.js';
import { Empty } from '../../components/layout.js';
import { ListPage } from '../../components/list-page.js';
import { number, plural } from '../../lib/format.js';
import { useRead } from '../../lib/use-read.js';
import { describeLimit, LimitDialog, limitOf, type Throttle } from './limit.js';
import { Users } from './users.js';

/** How many resources have their users shown. Those with the most waiting jobs come first. */
const MOST_DETAILED = 6;

function Limit({ throttle }: { throttle: Throttle }) {
  const { perPartition, scope, nodes } = throttle;
  return (
    <>
      {describeLimit(limitOf([throttle]))}
      <small>
        {perPartition && 'per partition, '}
        {scope === 'cluster' ? 'across the cluster' : `on each of ${plural(nodes, 'node')}`}
      </small>
    </>
  );
}

function Use({ throttle: { inUse, limit, perPartition, scope, nodes, resource } }: { throttle: Throttle }) {
  if (perPartition) return <>{number(inUse)} over all partitions</>;
  const total = scope === 'cluster' ? limit : limit * nodes;
  return (
    <span class="gauge">
      <Meter value={inUse} max={total} label={`Use of ${resource}`} /> {number(inUse)} of {number(total)}
    </span>
  );
}

export function ThrottlesPage() {
  const reading = useRead('throttles', {});
  const all = reading.data ?? [];
  const busiest = new Set(
    all.toSorted((a, b) => b.waiting - a.waiting || b.inUse - a.inUse).map(({ resource }) => resource),
  );
  function changeLimit({ resource, perPartition }: Throttle) {
    const forms = all.filter((each) => each.resource === resource);
    const own = forms.filter((each) => each.perPartition === perPartition);
    // A resource that has only one form of limit is set without naming the form, as the command line sets it.
    const target = { resource, ...(perPartition && own.length < forms.length && { perPartition }) };
    return openDialog(<LimitDialog target={target} current={limitOf(own)} />);
  }
  return (
    <ListPage
      title="Throttles"
      about="The limits that live nodes apply, as of their last heartbeats. A waiting job holds no worker."
      reading={reading}
      keyOf={({ resource, per, perPartition, scope }) => JSON.stringify([resource, per, perPartition, scope])}
      empty={
        <Empty icon={Gauge} title="No throttles">
          No live node has a job with a <code>throttle</code>.
        </Empty>
      }
      columns={[
        { title: 'Resource', kind: 'main', cell: (throttle) => throttle.resource },
        { title: 'Limit', cell: (throttle) => <Limit throttle={throttle} /> },
        { title: 'In use', cell: (throttle) => <Use throttle={throttle} /> },
        { title: 'Waiting', kind: 'number', cell: (throttle) => number(throttle.waiting) },
        { title: 'Jobs', kind: 'wide', cell: (throttle) => <Chips field="name" values={throttle.jobs} /> },
        useCanWrite() && {
          title: 'Actions',
          kind: 'actions',
          cell: (throttle) => <Action icon={SlidersHorizontal} label="Set limit" run={() => changeLimit(throttle)} />,
        },
      ]}
    >
      {[...busiest]
        .slice(0, MOST_DETAILED)
        .sort()
        .map((resource) => (
          <Users key={resource} resource={resource} />
        ))}
    </ListPage>
  );
}
