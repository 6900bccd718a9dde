import { Badge, Status } from '../../components/badges.js';
import { Code } from '../../components/code.js';
import { Linked } from '../../components/job-links.js';
import { Card } from '../../components/layout.js';
import { Time } from '../../components/time.js';
import type { Data } from '../../lib/api.js';
import { number, shortId } from '../../lib/format.js';

export type Job = Data<'job'>;

export const NodeId = ({ id }: { id: string }) => (
  <span class="mono" title={id}>
    {shortId(id)}
  </span>
);

export const Latest = ({ shown, of }: { shown: number; of: number }) =>
  shown < of ? (
    <span class="muted">
      The latest {number(shown)} of {number(of)}
    </span>
  ) : null;

/** Newest first. Only failed attempts are stored one by one; the job itself describes the other. */
export function Attempts({ job }: { job: Job }) {
  const { status, errors, attempts, node } = job;
  const unfailed = status === 'processing' || status === 'succeeded';
  if (errors.length === 0 && !unfailed) return null;
  return (
    <Card title="Attempts" flush actions={<Latest shown={errors.length} of={job.errorCount} />}>
      <ol class="entries">
        {unfailed && (
          <li>
            <div class="row">
              <b>Attempt {attempts}</b> <Status status={status} />
              <small>
                {node && (
                  <>
                    on node <NodeId id={node} /> ·{' '}
                  </>
                )}
                <Time at={job.finishedAt ?? job.startedAt} />
              </small>
            </div>
          </li>
        )}
        {errors.toReversed().map(({ attempt, at, node, name, message, stack }, index) => (
          <li key={`${attempt} ${at}`}>
            <div class="row">
              <b>Attempt {attempt}</b> <Badge tone="bad">{name}</Badge>
              <small>
                {node && (
                  <>
                    on node <NodeId id={node} /> ·{' '}
                  </>
                )}
                <Time at={at} />
              </small>
            </div>
            <p>
              <Linked text={message} />
            </p>
            {stack && (
              <details open={index === 0 && status === 'failed' ? true : undefined}>
                <summary>Stack</summary>
                <Code text={stack} />
              </details>
            )}
          </li>
        ))}
      </ol>
    </Card>
  );
}
