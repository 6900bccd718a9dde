import { ChevronDown, ChevronRight, RotateCcw, Send } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import { INVOKED_AT_A_TIME, STEPS_AT_A_TIME, statusesFor } from '../../../src/vocabulary.js';
import { Action } from '../../components/action.js';
import { Badge, Status, TONE_OF, type Tone } from '../../components/badges.js';
import { Code } from '../../components/code.js';
import { openDialog } from '../../components/dialog.js';
import { JobLink, Linked } from '../../components/job-links.js';
import { Card, Loaded } from '../../components/layout.js';
import { Time } from '../../components/time.js';
import { now } from '../../lib/api.js';
import { dateTime, duration, number, plural } from '../../lib/format.js';
import { usePlace } from '../../lib/place.js';
import { useRead } from '../../lib/use-read.js';
import type { Job } from './history.js';
import { RetryFromDialog, SignalDialog, type Step } from './step-dialogs.js';

type Owner = Pick<Job, 'id' | 'name' | 'status'>;
type Period = { startedAt?: string | undefined; finishedAt?: string | undefined };
/** The times at the two ends of every bar in the tree. */
type Span = readonly [number, number];

const STATES = {
  waiting: ['Waiting', 'info'],
  succeeded: ['Done', 'good'],
  failed: ['Failed', 'bad'],
  timedOut: ['Timed out', 'warn'],
} as const;

const WAKES = { step: 'next try', sleep: 'ends', signal: 'times out', invoke: 'ends' };

const timeOf = (at: string | undefined) => (at ? Date.parse(at) : now());

function Bar({
  period: { startedAt, finishedAt },
  span: [first, last],
  tone,
}: {
  period: Period;
  span: Span;
  tone: Tone;
}) {
  if (!startedAt) return null;
  const share = (time: number) => Math.min(100, Math.max(0, (100 * (time - first)) / Math.max(1, last - first)));
  const [start, end] = [timeOf(startedAt), timeOf(finishedAt)];
  return (
    <span class={`bar ${tone}`} title={`From ${dateTime(startedAt)}`}>
      <span>
        <span style={{ marginLeft: `${share(start)}%`, width: `${share(end) - share(start)}%` }} />
      </span>
      <small>{duration(end - start)}</small>
    </span>
  );
}

interface BranchProps {
  id: string;
  name: string;
  heading: ComponentChildren;
  /** What unfolds. It is not read until then. */
  children: ComponentChildren;
}

function Branch({ id, name, heading, children }: BranchProps) {
  const [open, setOpen] = usePlace(`open ${id}`, false);
  const Chevron = open ? ChevronDown : ChevronRight;
  return (
    <li>
      <div class={children ? 'row' : 'row leaf'}>
        {children && (
          <button
            type="button"
            class="icon"
            aria-label={`Details of ${name}`}
            aria-expanded={open}
            onClick={() => setOpen(!open)}
          >
            <Chevron size={15} />
          </button>
        )}
        <b>{name}</b>
        {heading}
      </div>
      {open && children && <div class="branch">{children}</div>}
    </li>
  );
}

function Pager({ from, size, total, go }: { from: number; size: number; total: number; go(from: number): void }) {
  if (total <= size) return null;
  const last = total - size;
  const targets = { First: 0, Earlier: Math.max(0, from - size), Later: Math.min(last, from + size), Last: last };
  return (
    <div class="row pager">
      <span class="muted">
        {number(from + 1)}–{number(Math.min(total, from + size))} of {number(total)}
      </span>
      {Object.entries(targets).map(([name, target]) => (
        <button key={name} type="button" disabled={target === from} onClick={() => go(target)}>
          {name}
        </button>
      ))}
    </div>
  );
}

function InvokedJobs({ owner: { id }, step: { position, jobCount }, span }: { owner: Owner; step: Step; span: Span }) {
  const [from, go] = usePlace(`invoked ${id} ${position}`, 0);
  return (
    <>
      <Pager from={from} size={INVOKED_AT_A_TIME} total={jobCount} go={go} />
      <Loaded reading={useRead('invoked', { id, position, from })}>
        {(jobs) => (
          <ol class="tree">
            {jobs.length === 0 && <li class="muted">These jobs have been purged or deleted.</li>}
            {jobs.map((job) => (
              <Branch
                key={job.id}
                id={job.id}
                name={job.name}
                heading={
                  <>
                    <JobLink id={job.id} /> <Status status={job.status} />
                    <Bar period={job} span={span} tone={TONE_OF[job.status]} />
                  </>
                }
              >
                {job.hasSteps && <StepList owner={job} within={span} />}
              </Branch>
            ))}
          </ol>
        )}
      </Loaded>
    </>
  );
}

function StepBranch({ owner, step, span }: { owner: Owner; step: Step; span: Span }) {
  const { name, kind, status, position, signal, jobCount, attempts = 1, wakesAt, error, result } = step;
  const ended = !statusesFor('cancelJob').includes(owner.status);
  const waits = status === 'waiting' && !ended;
  const [label, tone] = status === 'waiting' && ended ? (['Not finished', 'neutral'] as const) : STATES[status];
  const kinds = {
    step: attempts > 1 && `${attempts} tries`,
    sleep: 'sleep',
    signal: `signal ${signal?.name}`,
    invoke: plural(jobCount, 'job'),
  };
  const heading = (
    <>
      <span class="muted">{kinds[kind]}</span>
      <Badge tone={tone}>
        {label}
        {waits && wakesAt && (
          <>
            {' '}
            · {WAKES[kind]} <Time at={wakesAt} />
          </>
        )}
      </Badge>
      {waits && signal && (
        <Action icon={Send} run={() => openDialog(<SignalDialog job={owner} step={step} />)}>
          Send signal
        </Action>
      )}
      {statusesFor('retryJob').includes(owner.status) && (
        <Action
          icon={RotateCcw}
          label={`Retry from ${name}`}
          run={() => openDialog(<RetryFromDialog job={owner} step={step} />)}
        />
      )}
      {(waits || status !== 'waiting') && <Bar period={step} span={span} tone={tone} />}
    </>
  );
  return (
    <Branch id={`${owner.id} ${position}`} name={name} heading={heading}>
      {(error !== undefined || result !== undefined || jobCount > 0) && (
        <>
          {error && (
            <p class="bad-text">
              {error.name}: <Linked text={error.message} />
            </p>
          )}
          {result !== undefined && <Code json text={result} />}
          {jobCount > 0 && <InvokedJobs owner={owner} step={step} span={span} />}
        </>
      )}
    </Branch>
  );
}

function useSteps({ id }: Owner) {
  const [from, go] = usePlace<number | undefined>(`steps ${id}`, undefined);
  return { ...useRead('steps', { id, from }), go };
}

function Tree({ owner, reading, within }: { owner: Owner; reading: ReturnType<typeof useSteps>; within?: Span }) {
  return (
    <Loaded reading={reading}>
      {({ steps, from, total }) => {
        const ends = steps.map((step) =>
          timeOf(step.finishedAt ?? (statusesFor('cancelJob').includes(owner.status) ? undefined : step.startedAt)),
        );
        const span = within ?? [Math.min(...steps.map((step) => timeOf(step.startedAt))), Math.max(...ends)];
        // The last page goes on following new steps.
        const go = (next: number) => reading.go(next === total - STEPS_AT_A_TIME ? undefined : next);
        return (
          <>
            <Pager from={from} size={STEPS_AT_A_TIME} total={total} go={go} />
            <ol class="tree">
              {steps.map((step) => (
                <StepBranch key={step.position} owner={owner} step={step} span={span} />
              ))}
            </ol>
          </>
        );
      }}
    </Loaded>
  );
}

const StepList = ({ owner, within }: { owner: Owner; within: Span }) => (
  <Tree owner={owner} reading={useSteps(owner)} within={within} />
);

/** A job's steps and waits, a page at a time. The jobs that it invoked unfold into theirs. */
export function Steps({ job }: { job: Job }) {
  const reading = useSteps(job);
  if ((reading.data?.total ?? job.stepCount) === 0) return null;
  return (
    <Card title="Steps">
      <Tree owner={job} reading={reading} />
    </Card>
  );
}
