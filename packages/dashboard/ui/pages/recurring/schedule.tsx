import { Chips, Status } from '../../components/badges.js';
import { Code } from '../../components/code.js';
import { Card, Empty, Facts, Loaded, Notice, Page } from '../../components/layout.js';
import { Table } from '../../components/table.js';
import { Time } from '../../components/time.js';
import type { Data } from '../../lib/api.js';
import { dateTime, duration } from '../../lib/format.js';
import { href, type Params } from '../../lib/router.js';
import { useRead } from '../../lib/use-read.js';
import { ScheduleControls, ScheduleState, TROUBLES } from './controls.js';

type Schedule = Data<'schedule'>;

function Runs({ schedule: { upcoming, history } }: { schedule: Schedule }) {
  return (
    <div class="stack">
      <Card title="Next runs" flush>
        <Table
          label="Next runs"
          rows={upcoming}
          keyOf={(at) => at}
          empty={<Empty title="None are planned" />}
          columns={[
            { title: 'Your time', kind: 'wide', cell: (at) => dateTime(at) },
            { title: 'Due', kind: 'number', cell: (at) => <Time at={at} /> },
          ]}
        />
      </Card>
      <Card title="History" flush>
        <Table
          label="History"
          rows={history}
          keyOf={(run) => run.jobId}
          empty={<Empty title="It has not run yet" />}
          columns={[
            {
              title: 'Run',
              kind: 'main',
              cell: ({ jobId, at }) => <a href={href('job', { id: jobId })}>{dateTime(at)}</a>,
            },
            { title: 'Started by', kind: 'wide', cell: ({ manual }) => (manual ? 'An operator' : 'The schedule') },
            {
              title: 'Status',
              cell: ({ status }) => (status ? <Status status={status} /> : <span class="muted">Purged</span>),
            },
          ]}
        />
      </Card>
    </div>
  );
}

function Definition({ schedule }: { schedule: Schedule }) {
  const { cron, cronOverride, registeredCron, lastSkippedAt, input } = schedule;
  return (
    <div class="stack">
      <Card title="Details">
        <Facts
          facts={{
            Job: <Chips field="name" values={[schedule.job]} />,
            Queue: <Chips field="queue" values={[schedule.queue]} />,
            Cron: <span class="mono">{cron}</span>,
            Registered: cronOverride && <span class="mono">{registeredCron}</span>,
            'Time zone': schedule.timeZone,
            Starts: schedule.startAt && dateTime(schedule.startAt),
            Ends: schedule.endAt && dateTime(schedule.endAt),
            Jitter: schedule.jitter ? `Up to ${duration(schedule.jitter)}` : undefined,
            Overlap: schedule.overlap === 'skip' ? 'Skips while the last is unfinished' : 'Allowed',
            'Missed runs': schedule.missed === 'once' ? 'Made up once' : 'Skipped',
            'Last skipped': lastSkippedAt && <Time at={lastSkippedAt} />,
          }}
        />
      </Card>
      {input !== undefined && (
        <Card title="Input" flush>
          <Code json text={input} />
        </Card>
      )}
    </div>
  );
}

export function SchedulePage({ params: { id = '' } }: { params: Params }) {
  const reading = useRead('schedule', { id });
  const { data } = reading;
  return (
    <Page
      title={id || 'Schedule'}
      badge={data && <ScheduleState schedule={data} />}
      actions={data && <ScheduleControls schedule={data} />}
    >
      {data?.unreadable && (
        <Notice tone="warn" title="Unreadable">
          {data.unreadable}
        </Notice>
      )}
      {data?.trouble && (
        <Notice tone={TROUBLES[data.trouble][1]} title={TROUBLES[data.trouble][2]}>
          {data.error}
        </Notice>
      )}
      {data?.status === 'dropped' && (
        <Notice tone="neutral" title="The service that declared this schedule no longer does" />
      )}
      <Loaded reading={reading}>
        {(schedule) => (
          <div class="split">
            <Runs schedule={schedule} />
            <Definition schedule={schedule} />
          </div>
        )}
      </Loaded>
    </Page>
  );
}
