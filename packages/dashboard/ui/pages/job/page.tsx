import { CalendarClock, Pencil } from 'lucide-preact';
import { Action } from '../../components/action.js';
import { Badge, Chips, Status } from '../../components/badges.js';
import { Code } from '../../components/code.js';
import { openDialog } from '../../components/dialog.js';
import { JobLink, Linked } from '../../components/job-links.js';
import { Card, Facts, Loaded, Notice, Page } from '../../components/layout.js';
import { Time } from '../../components/time.js';
import { dateTime, duration, shortId } from '../../lib/format.js';
import { leave } from '../../lib/place.js';
import { href, type Params } from '../../lib/router.js';
import { useRead } from '../../lib/use-read.js';
import { JobActions } from '../jobs/actions.js';
import { EnqueueAgainDialog } from './enqueue.js';
import { Attempts, type Job, NodeId } from './history.js';
import { Steps } from './steps.js';
import { Logs, Output } from './streams.js';
import { UpdateDialog } from './update.js';
import { Workflow } from './workflow.js';

/** The reasons that are no cause for concern. */
const ORDINARY = ['notDue', 'awaitingParents', 'awaitingSignal', 'awaitingInvokedJobs', 'ready', 'running', 'finished'];

const isWaiting = (status: Job['status']) => status === 'awaiting' || status === 'scheduled' || status === 'enqueued';

function Why({ id, status }: { id: string; status: 'awaiting' | 'scheduled' | 'enqueued' }) {
  const { data } = useRead('explain', { id, status }, { every: 5000 });
  if (!data) return null;
  return (
    <Notice tone={ORDINARY.includes(data.reason) ? 'info' : 'warn'} title="Why it is not running">
      {data.until ? data.message.replace(data.until, dateTime(data.until)) : data.message}{' '}
      {data.until && (
        <>
          (<Time at={data.until} />)
        </>
      )}
      <div class="chips">
        {data.jobs?.map((other) => (
          <a key={other} class="chip mono" href={href('job', { id: other })}>
            {shortId(other)}
          </a>
        ))}
      </div>
    </Notice>
  );
}

function Standing({ job: { id, name, status, reason, error, failure, deadLetter } }: { job: Job }) {
  if (isWaiting(status)) return <Why id={id} status={status} />;
  if (status === 'cancelled')
    return (
      <Notice tone="neutral" title="Cancelled">
        <Linked text={reason} />
      </Notice>
    );
  if (status === 'expired')
    return (
      <Notice tone="warn" title="Expired">
        Its deadline passed before it could start.
      </Notice>
    );
  if (status !== 'failed') return null;
  return (
    <Notice
      tone="bad"
      title={deadLetter ? 'Failed, with no attempts left' : 'Failed'}
      actions={<a href={href('jobs', { status, name, failure })}>Similar failures</a>}
    >
      {error && <Linked text={`${error.name}: ${error.message}`} />}
    </Notice>
  );
}

function Details({ job }: { job: Job }) {
  const { startedAt, finishedAt, recurringId } = job;
  const time = (at: string | undefined) => at && <Time at={at} />;
  const mono = (text: string | undefined) => text && <span class="mono">{text}</span>;
  return (
    <Card title="Details">
      <Facts
        facts={{
          Queue: <Chips field="queue" values={[job.queue]} />,
          Priority: job.priority,
          Attempts: job.maxAttempts ? `${job.attempts} of ${job.maxAttempts}` : job.attempts,
          Partition: job.partition && <a href={href('tenant', { id: job.partition })}>{job.partition}</a>,
          Tags: job.tags.length > 0 ? <Chips field="tag" values={job.tags} /> : undefined,
          Enqueued: time(job.createdAt),
          Due: job.suspended ? undefined : time(job.runAt),
          Deadline: time(job.deadline),
          Started: time(startedAt),
          Ended: time(finishedAt),
          Took: startedAt && finishedAt && duration(Date.parse(finishedAt) - Date.parse(startedAt)),
          Node: job.node && (
            <a href={href('nodes')}>
              <NodeId id={job.node} />
            </a>
          ),
          'Made by': job.createdBy && <JobLink id={job.createdBy} />,
          Schedule: recurringId && <a href={href('schedule', { id: recurringId })}>{recurringId}</a>,
          Version: job.version > 1 ? job.version : undefined,
          'Unique key': mono(job.idempotencyKey),
          'Debounce key': mono(job.debounce?.key),
          Enqueues: job.debounce?.count,
          'Trace id': mono(job.traceId),
        }}
      />
    </Card>
  );
}

const Value = ({ title, text }: { title: string; text: string | undefined }) =>
  text === undefined ? null : (
    <Card title={title} flush>
      <Code json text={text} />
    </Card>
  );

function Progress({ progress: { percent, message } }: { progress: NonNullable<Job['progress']> }) {
  return (
    <Card title="Progress" actions={<b>{Math.round(percent)}%</b>}>
      <progress aria-label="Progress" max={100} value={percent} />
      {message && <p class="muted">{message}</p>}
    </Card>
  );
}

function JobView({ job }: { job: Job }) {
  const { id, name } = job;
  const actions = (
    <>
      <JobActions jobs={[job]} onDone={(action) => action === 'deleteJob' && leave('jobs')} />
      {isWaiting(job.status) && !job.suspended && (
        <Action icon={CalendarClock} run={() => openDialog(<UpdateDialog job={job} />)}>
          Reschedule
        </Action>
      )}
      <Action icon={Pencil} run={() => openDialog(<EnqueueAgainDialog job={job} />)}>
        Edit and enqueue
      </Action>
    </>
  );
  const badge = (
    <>
      <Status status={job.status} />
      {job.deadLetter && <Badge>Out of attempts</Badge>}
    </>
  );
  return (
    <Page title={name} badge={badge} about={<span class="mono whole">{id}</span>} actions={actions}>
      {job.unreadable && (
        <Notice tone="warn" title="Unreadable">
          {job.unreadable}
        </Notice>
      )}
      <Standing job={job} />
      <div class="split">
        <div class="stack">
          {job.progress && <Progress progress={job.progress} />}
          <Steps job={job} />
          <Workflow id={id} />
          <Value title="Input" text={job.input} />
          <Value title="Result" text={job.result} />
          <Output job={job} />
          <Attempts job={job} />
          <Logs job={job} />
        </div>
        <div class="stack">
          <Details job={job} />
          <Value title="Checkpoint" text={job.checkpoint} />
          <Value title="Message" text={job.message} />
        </div>
      </div>
    </Page>
  );
}

export function JobPage({ params: { id = '' } }: { params: Params }) {
  const reading = useRead('job', { id }, { every: 1000 });
  if (reading.data) return <JobView job={reading.data} />;
  // What looks like a job's id may be an order's, in some job's input.
  const search = reading.error?.status === 404 && (
    <a href={href('jobs', { text: id })}>Search inputs and errors for this id</a>
  );
  return (
    <Page title="Job" actions={search}>
      <Loaded reading={reading}>{() => null}</Loaded>
    </Page>
  );
}
