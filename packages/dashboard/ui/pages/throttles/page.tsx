import { Gauge } from 'lucide-preact';
import { Chips, Meter } from '../components/badges.js';
import { Empty } from '../components/layout.js';
import { ListPage } from '../components/list-page.js';
import type { Data } from '../lib/api.js';
import { duration, number, plural } from '../lib/format.js';
import { useRead } from '../lib/use-read.js';

type Throttle = Data<'throttles'>[number];

function Limit({ throttle: { limit, per, perPartition, scope, nodes } }: { throttle: Throttle }) {
  return (
    <>
      {number(limit)} {per ? `per ${duration(per)}` : 'at once'}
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
  return (
    <ListPage
      title="Throttles"
      about="The limits that live nodes apply, as of their last heartbeats. A waiting job holds no worker."
      reading={useRead('throttles', {})}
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
      ]}
    />
  );
}
