import { Pause, Play, RotateCcw, SlidersHorizontal, ZapOff } from 'lucide-preact';
import { Action, useCanWrite } from '../../components/action.js';
import { Badge, JobCount } from '../../components/badges.js';
import { FormDialog, openDialog } from '../../components/dialog.js';
import { durationIn, Field, type Values } from '../../components/form.js';
import { Card, Empty, Loaded, Page } from '../../components/layout.js';
import { Table } from '../../components/table.js';
import { write } from '../../lib/api.js';
import { useQueues } from '../../lib/cluster.js';
import { NONE } from '../../lib/format.js';
import { href, type Params } from '../../lib/router.js';
import { useRead } from '../../lib/use-read.js';
import { TripDialog } from '../queues/dialogs.js';
import { describeLimit, LimitDialog, limitOf } from '../throttles/limit.js';
import { isHeldBack, Obstacles, type Tenant, type TenantQueue } from './state.js';

function PauseDialog({ queue, partition }: { queue: string; partition: string }) {
  async function submit(values: Values) {
    await write('pausePartition', { queue, partition, for: durationIn(values, 'for') ?? undefined });
    return `Paused ${partition} in ${queue}`;
  }
  return (
    <FormDialog title={`Pause ${partition} in ${queue}`} confirm="Pause" submit={submit}>
      <p>None of its jobs in this queue starts. Running jobs go on, and other tenants are not affected.</p>
      <Field label="Pause for" name="for" placeholder="Until it is resumed" hint="Such as 10m or 2h" />
    </FormDialog>
  );
}

function Controls({ partition, own: { queue, paused, heldUntil, circuit } }: { partition: string; own: TenantQueue }) {
  const target = { queue, partition };
  const act = (action: 'resumePartition' | 'resetCircuit', done: string) => () =>
    write(action, target).then(() => `${done} ${partition} in ${queue}`);
  return (
    <>
      {paused || heldUntil ? (
        <Action icon={Play} kind="primary" run={act('resumePartition', 'Resumed')}>
          Resume
        </Action>
      ) : (
        <Action icon={Pause} run={() => openDialog(<PauseDialog {...target} />)}>
          Pause
        </Action>
      )}
      {circuit ? (
        <Action icon={RotateCcw} run={act('resetCircuit', 'Closed the circuit of')}>
          Reset circuit
        </Action>
      ) : (
        <Action icon={ZapOff} run={() => openDialog(<TripDialog {...target} />)}>
          Trip circuit
        </Action>
      )}
    </>
  );
}

function Queues({ tenant: { partition, queues, complete } }: { tenant: Tenant }) {
  const names = new Set([...queues.map(({ queue }) => queue), ...(useQueues().data ?? []).map(({ name }) => name)]);
  const rows: TenantQueue[] = [...names]
    .sort()
    .map((queue) => queues.find((own) => own.queue === queue) ?? { queue, backlog: 0 });
  return (
    <Card title="Queues" flush actions={!complete && <span class="muted">Its backlog is larger than is counted</span>}>
      <Table
        label="Queues"
        rows={rows}
        keyOf={({ queue }) => queue}
        empty={<Empty title="No queues yet" />}
        columns={[
          { title: 'Queue', kind: 'main', cell: ({ queue }) => queue },
          {
            title: 'State',
            kind: 'wide',
            cell: (own) => (
              <span class="chips">{isHeldBack(own) ? <Obstacles queue={own} /> : <Badge>Not held back</Badge>}</span>
            ),
          },
          {
            title: 'Backlog',
            kind: 'number',
            cell: ({ queue, backlog }) => (
              <JobCount count={backlog} filter={{ queue, partition, status: 'enqueued' }} />
            ),
          },
          useCanWrite() && {
            title: 'Actions',
            kind: 'actions',
            cell: (own) => <Controls partition={partition} own={own} />,
          },
        ]}
      />
    </Card>
  );
}

function Limits({ tenant: { partition, limits } }: { tenant: Tenant }) {
  const throttles = useRead('throttles', {}).data ?? [];
  const resources = [...new Set([...limits, ...throttles].map(({ resource }) => resource))].sort();
  const own = (resource: string) => limits.find((limit) => limit.resource === resource);
  const shared = (resource: string, perPartition: boolean) =>
    describeLimit(
      limitOf(throttles.filter((each) => each.resource === resource && each.perPartition === perPartition)),
    ) || NONE;
  return (
    <Card title="Limits" flush>
      <Table
        label="Limits"
        rows={resources}
        keyOf={(resource) => resource}
        empty={<Empty title="No live node has a throttle" />}
        columns={[
          { title: 'Resource', kind: 'main', cell: (resource) => resource },
          { title: 'Its own', kind: 'wide', cell: (resource) => describeLimit(own(resource) ?? {}) || NONE },
          { title: 'For each tenant', cell: (resource) => shared(resource, true) },
          { title: 'For all together', cell: (resource) => shared(resource, false) },
          useCanWrite() && {
            title: 'Actions',
            kind: 'actions',
            cell: (resource) => (
              <Action
                icon={SlidersHorizontal}
                run={() => openDialog(<LimitDialog target={{ resource, partition }} current={own(resource)} />)}
              >
                Set limit
              </Action>
            ),
          },
        ]}
      />
    </Card>
  );
}

export function TenantPage({ params: { id: partition = '' } }: { params: Params }) {
  return (
    <Page title={partition || 'Tenant'} actions={<a href={href('jobs', { partition })}>All its jobs</a>}>
      <Loaded reading={useRead('tenants', { partition })}>
        {({ tenants: [tenant] }) => (
          <>
            <Queues tenant={tenant!} />
            <Limits tenant={tenant!} />
          </>
        )}
      </Loaded>
    </Page>
  );
}
