import { Pause, Play, RotateCcw, SlidersHorizontal, ZapOff } from 'lucide-preact';
import { Action } from '../../components/action.js';
import { JobCount } from '../../components/badges.js';
import { openDialog } from '../../components/dialog.js';
import { Card, Facts, Loaded, Page } from '../../components/layout.js';
import { Age } from '../../components/time.js';
import { type Data, write } from '../../lib/api.js';
import { type Queue, useQueues } from '../../lib/cluster.js';
import { useRead } from '../../lib/use-read.js';
import { ConfigureDialog, describeWindow, TripDialog } from './dialogs.js';
import { Circuit, QueueState } from './state.js';
import { NoQueues } from './table.js';

function Controls({ queue, settings }: { queue: Queue; settings: Data<'settings'> | undefined }) {
  const { name, paused, circuit } = queue;
  const act = (action: 'pauseQueue' | 'resumeQueue', done: string) => () =>
    write('queue', { action, queue: name }).then(() => `${done} ${name}`);
  return (
    <div class="row">
      {paused ? (
        <Action icon={Play} kind="primary" run={act('resumeQueue', 'Resumed')}>
          Resume
        </Action>
      ) : (
        <Action icon={Pause} run={act('pauseQueue', 'Paused')}>
          Pause
        </Action>
      )}
      {circuit && circuit.state !== 'closed' && (
        <Action
          icon={RotateCcw}
          run={() => write('resetCircuit', { queue: name }).then(() => `Closed the circuit of ${name}`)}
        >
          Reset circuit
        </Action>
      )}
      {circuit?.state !== 'open' && (
        <Action icon={ZapOff} run={() => openDialog(<TripDialog queue={name} />)}>
          Trip circuit
        </Action>
      )}
      {settings && (
        <Action
          icon={SlidersHorizontal}
          run={() => openDialog(<ConfigureDialog queue={queue} own={settings.queues[name]} />)}
        >
          Configure
        </Action>
      )}
    </div>
  );
}

function QueueCard({ queue, settings }: { queue: Queue; settings: Data<'settings'> | undefined }) {
  const { name, counts, nodes, workers, weight, window, circuit } = queue;
  const count = (status: keyof typeof counts) => <JobCount count={counts[status]} filter={{ queue: name, status }} />;
  return (
    <Card title={name} actions={<QueueState queue={queue} />}>
      <div class="figures">
        <Facts
          facts={{
            Ready: count('enqueued'),
            Oldest: <Age since={queue.oldestReadyAt} />,
            Running: count('processing'),
            Scheduled: count('scheduled'),
            Failed: count('failed'),
          }}
        />
      </div>
      <Facts
        facts={{
          'Live nodes': nodes,
          Workers: `${workers === undefined ? 'Shared' : `At most ${workers} on each node`}, weight ${weight}`,
          Window: window ? describeWindow(window) : 'Always open',
          Circuit: circuit ? <Circuit circuit={circuit} /> : 'No breaker',
        }}
      />
      <Controls queue={queue} settings={settings} />
    </Card>
  );
}

export function QueuesPage() {
  const settings = useRead('settings', {}).data;
  return (
    <Page title="Queues" about="A pause, a closed window and an open circuit all stop new starts. Running jobs go on.">
      <Loaded reading={useQueues()}>
        {(queues) =>
          queues.length === 0 ? (
            <NoQueues />
          ) : (
            <div class="cards">
              {queues.map((queue) => (
                <QueueCard key={queue.name} queue={queue} settings={settings} />
              ))}
            </div>
          )
        }
      </Loaded>
    </Page>
  );
}
