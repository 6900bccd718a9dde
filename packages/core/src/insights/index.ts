import type { Engine } from '../engine/engine.js';
import type { Dependencies } from '../workflows/dependencies.js';
import type { ActionLog } from './action-log.js';
import { type ClusterParts, ClusterView } from './cluster.js';
import { JobsView } from './jobs.js';
import { outputReader } from './output.js';
import { readSteps } from './steps.js';
import { TenantsView } from './tenants.js';
import type { Insights } from './types.js';
import { WorkflowsView } from './workflows.js';

/** Puts `nexjob.insights` together. */
export function createInsights(
  engine: Pick<Engine, 'store' | 'clock' | 'config'>,
  parts: ClusterParts & { dependencies: Dependencies; actionLog: ActionLog },
): Insights {
  const { now, timeline, queues, throttles, throttleUsers, startable, nodes, triggers, jobTypes } = new ClusterView(
    engine.store,
    parts,
  );
  const { failures, failuresLike, countJobs } = new JobsView(engine, parts.queries);
  const { workflow, dependants } = new WorkflowsView(engine, parts.dependencies);
  const { actions, recordAction } = parts.actionLog;
  return {
    now,
    timeline,
    queues,
    throttles,
    throttleUsers,
    startable,
    tenants: new TenantsView(engine.store, parts.tenants).tenants,
    nodes,
    triggers,
    jobTypes,
    failures,
    failuresLike,
    countJobs,
    workflow,
    steps: (id, options) => readSteps(engine, id, options),
    dependants,
    output: outputReader(engine),
    actions,
    recordAction,
  };
}
