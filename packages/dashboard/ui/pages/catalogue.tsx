import { BookOpen, Play } from 'lucide-preact';
import { sample } from 'openapi-sampler';
import { useState } from 'preact/hooks';
import { Action, useCanWrite } from '../components/action.js';
import { Badge } from '../components/badges.js';
import { Dialog, openDialog } from '../components/dialog.js';
import { Field, type Values } from '../components/form.js';
import { Empty } from '../components/layout.js';
import { ListPage } from '../components/list-page.js';
import { type Data, write } from '../lib/api.js';
import { duration, number, percent } from '../lib/format.js';
import { href } from '../lib/router.js';
import { useRead } from '../lib/use-read.js';
import { EnqueueForm, NOTATION } from './job/enqueue.js';

type JobType = Data<'jobTypes'>[number];

/** A share of failed attempts from which it stands out. */
const WORRYING = 0.05;

/** An input that has every field of the job's schema, if that is known. */
function exampleOf({ inputSchema }: JobType): string {
  try {
    return inputSchema ? JSON.stringify(sample(inputSchema, { quiet: true }, inputSchema), null, 2) : '';
  } catch {
    return '';
  }
}

function RunDialog({ type }: { type: JobType }) {
  const { name, queue, partitioned } = type;
  const [example] = useState(() => exampleOf(type));
  const enqueue = (values: Values, request: string) =>
    write('enqueue', { name, queue, request, input: values('input'), partition: values('partition') || undefined });
  return (
    <Dialog title={`Run ${name}`}>
      <EnqueueForm enqueue={enqueue}>
        {example && <p>This example comes from the job’s schema. Replace its values with real ones.</p>}
        <Field label="Input" name="input" rows={8} defaultValue={example} hint={NOTATION} />
        {partitioned && <Field label="Partition" name="partition" required />}
      </EnqueueForm>
    </Dialog>
  );
}

function Traits({
  type: { nodes, version, priority, throttled, partitioned, ordered, debounced, batch },
}: {
  type: JobType;
}) {
  const traits = [
    version > 1 && `version ${version}`,
    priority !== 'normal' && (typeof priority === 'number' ? `priority ${priority}` : `${priority} priority`),
    throttled && 'throttled',
    partitioned && 'partitioned',
    ordered && 'ordered',
    debounced && 'debounced',
    batch && `batches of ${batch.size}`,
  ];
  return (
    <span class="chips">
      {nodes === 0 && <Badge tone="warn">No live node</Badge>}
      {traits.map(
        (trait) =>
          trait && (
            <span key={trait} class="chip">
              {trait}
            </span>
          ),
      )}
    </span>
  );
}

export function CataloguePage() {
  return (
    <ListPage
      title="Catalogue"
      about="The job types that workers have published, with their runs over the last day."
      reading={useRead('jobTypes', {}, { every: 5000 })}
      keyOf={({ name, queue }) => `${name}\n${queue}`}
      empty={
        <Empty icon={BookOpen} title="No job types yet">
          A worker publishes its jobs when it starts.
        </Empty>
      }
      columns={[
        {
          title: 'Job',
          kind: 'main',
          cell: ({ name, queue }) => (
            <>
              <a href={href('jobs', { name })}>{name}</a>
              <small>{queue}</small>
            </>
          ),
        },
        { title: 'Traits', kind: 'wide', cell: (type) => <Traits type={type} /> },
        { title: 'Runs', kind: 'number', cell: ({ succeeded, failed }) => number(succeeded + failed) },
        {
          title: 'Failure rate',
          kind: 'number',
          cell: ({ succeeded, failed }) => (
            <span class={failed > WORRYING * (succeeded + failed) ? 'bad-text' : ''}>
              {percent(failed, succeeded + failed)}
            </span>
          ),
        },
        { title: 'Average run', kind: 'number', cell: (type) => duration(type.averageDuration) },
        { title: 'Average wait', kind: 'number', cell: (type) => duration(type.averageWait) },
        useCanWrite() && {
          title: 'Actions',
          kind: 'actions',
          cell: (type) => (
            <Action icon={Play} run={() => openDialog(<RunDialog type={type} />)}>
              Run
            </Action>
          ),
        },
      ]}
    />
  );
}
