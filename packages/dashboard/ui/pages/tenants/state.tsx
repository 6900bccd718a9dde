import { Badge } from '../../components/badges.js';
import { Time } from '../../components/time.js';
import type { Data } from '../../lib/api.js';
import { Circuit } from '../queues/state.js';

export type Tenant = Data<'tenants'>['tenants'][number];
export type TenantQueue = Pick<Tenant['queues'][number], 'queue' | 'backlog'> & Partial<Tenant['queues'][number]>;

export const isHeldBack = ({ paused, heldUntil, circuit }: TenantQueue) => Boolean(paused || heldUntil || circuit);

/** What holds a tenant back in one queue. */
export function Obstacles({ queue: { paused, pausedUntil, heldUntil, circuit } }: { queue: TenantQueue }) {
  return (
    <>
      {paused && (
        <Badge tone="warn">
          Paused
          {pausedUntil && (
            <>
              {' '}
              · resumes <Time at={pausedUntil} />
            </>
          )}
        </Badge>
      )}
      {heldUntil && (
        <Badge tone="warn">
          Held by a job · ends <Time at={heldUntil} />
        </Badge>
      )}
      {circuit && <Circuit circuit={circuit} />}
    </>
  );
}
