import * as v from 'valibot';
import { Catalogue } from '../cluster/catalogue.js';
import { Nodes } from '../cluster/nodes.js';
import { Peers } from '../cluster/peers.js';
import { Poller } from '../cluster/poller.js';
import { Relay } from '../cluster/relay.js';
import { Settings } from '../cluster/settings.js';
import { Tenants } from '../cluster/tenants.js';
import { type Config, configOf, ENGINE_FIELDS } from '../config/options.js';
import { checkQueueNames } from '../config/queue-names.js';
import { Actions } from '../control/actions.js';
import { ClusterEvents } from '../control/cluster-events.js';
import { Erasure } from '../control/erasure.js';
import { Explainer } from '../control/explain.js';
import { Queries } from '../control/queries.js';
import { queueControl } from '../control/queues.js';
import { tenantControl } from '../control/tenants.js';
import { Updates } from '../control/updates.js';
import { Waiting } from '../control/waiting.js';
import { Watching } from '../control/watching.js';
import { Engine } from '../engine/engine.js';
import { CostCheck } from '../enqueue/cost-check.js';
import { Enqueuer } from '../enqueue/enqueuer.js';
import { importJobs } from '../enqueue/importing.js';
import { JobBuilder } from '../enqueue/job-builder.js';
import { IdempotencyKeys } from '../enqueue/keys.js';
import { SignalSender } from '../enqueue/signal-sender.js';
import { ActionLog } from '../insights/action-log.js';
import { createInsights } from '../insights/index.js';
import { Statistics } from '../insights/statistics.js';
import { shareRulesInChild } from '../isolation/in-child.js';
import type { TraceContext } from '../jobs/types.js';
import type { ClassesOf, ValueTypes } from '../jobs/value-types.js';
import { OutputRetention } from '../maintenance/output-retention.js';
import { ErrorHooks } from '../running/error-hooks.js';
import { recurringDeclarations } from '../scheduling/options.js';
import { Scheduling } from '../scheduling/scheduling.js';
import { unique } from '../support/lists.js';
import { checkOptions } from '../support/options.js';
import { InboxDrainer } from '../triggers/inbox-drainer.js';
import { triggerList, withTriggerJobs } from '../triggers/options.js';
import { closeProducers } from '../triggers/producer.js';
import { Supervisor } from '../triggers/supervisor.js';
import { Dependencies } from '../workflows/dependencies.js';
import { FollowUps } from '../workflows/follow-ups.js';
import { LineHolds } from '../workflows/line-holds.js';
import { OrderedPartitions } from '../workflows/ordered-partitions.js';
import { WaitReviews } from '../workflows/wait-reviews.js';
import type { KeepingClasses, NexJob, NexJobOptions, Plugin } from './api.js';
import { type Drainable, Drains } from './drain.js';
import { IdleDetector } from './idle-detector.js';
import { Lifecycle } from './lifecycle.js';
import { ClusterNode } from './node.js';

const plugin = v.custom<Plugin>(
  (given) => typeof (given as Plugin | null)?.name === 'string',
  'must be a plugin, with a name',
);

const nexjobOptions = v.strictObject({
  ...ENGINE_FIELDS,
  recurring: v.optional(recurringDeclarations),
  triggers: triggerList,
  plugins: v.optional(v.array(plugin), []),
});

/** Creates an instance. It connects on first use, and runs jobs once started. A bad option is refused here. */
export function createNexJob<TTypes extends ValueTypes>(
  options: NexJobOptions & { types: TTypes },
): KeepingClasses<ClassesOf<TTypes>> & NexJob;
export function createNexJob(options: NexJobOptions): NexJob;
export function createNexJob(options: NexJobOptions): NexJob {
  return assemble(options).nexjob;
}

/** Wires an instance, and gives the parts that the test kit drives as well. */
export function assemble(
  options: NexJobOptions,
  adapt = (config: Config) => config,
  /** The instance for which this one runs a drain. */
  drainsFor?: Engine,
): Drainable & { nexjob: NexJob; engine: Engine; node: ClusterNode } {
  const { plugins, recurring, triggers, ...own } = checkOptions('createNexJob', nexjobOptions, options);
  const config = adapt(configOf({ ...own, jobs: withTriggerJobs(own.jobs, triggers) }, plugins));
  const engine = new Engine(config, drainsFor?.events);
  shareRulesInChild(config);
  const nodes = new Nodes(engine.store);
  const settings = new Settings(engine);
  const tenants = new Tenants(engine, settings);
  const peers = new Peers(nodes, engine.notifications.connectionId);
  const poller = new Poller(engine, settings, peers);
  const catalogue = new Catalogue(engine, nodes);
  const keys = new IdempotencyKeys(engine);
  const holds = new LineHolds(engine, nodes);
  const dependencies = new Dependencies(engine, holds);
  const lines = new OrderedPartitions(engine, holds);
  const waits = new WaitReviews(engine);
  const followUps = new FollowUps(engine, dependencies, lines, waits, poller, peers);

  const tracers = plugins.filter((each) => each.currentTrace);
  const currentTrace = () =>
    tracers.reduce<TraceContext | undefined>((found, each) => found ?? each.currentTrace!(), undefined);
  const builder = new JobBuilder(
    engine,
    catalogue,
    new CostCheck(settings, tenants),
    tracers.length > 0 ? currentTrace : undefined,
  );
  const enqueuer = new Enqueuer(engine, builder, { keys, dependencies, lines });
  const scheduling = new Scheduling(engine, { nodes, settings, poller, peers, builder, lines }, recurring);

  const supervisors = triggers.map((each) => new Supervisor(engine, enqueuer, each, () => node.heartbeat.publish()));
  const triggerReports = () => (drainsFor ? [] : supervisors.map(({ status }) => status.report()));

  const named = [...engine.jobs.all.map(({ spec }) => spec.queue), ...supervisors.flatMap((each) => each.queues)];
  const queues = config.workers === 0 ? [] : unique(config.queues ?? named);
  checkQueueNames(config, named);
  const middleware = [...plugins.flatMap((each) => each.middleware?.bind(each) ?? []), ...config.middleware];
  const statistics = new Statistics(engine);
  const actionLog = new ActionLog(engine);
  const output = new OutputRetention(engine, settings);
  const sweeps = [keys, waits, dependencies.results, dependencies.cancellations, statistics, tenants, actionLog].map(
    (part) => part.sweep.bind(part),
  );
  const node: ClusterNode = new ClusterNode(engine, queues, {
    nodes,
    settings,
    tenants,
    peers,
    poller,
    catalogue,
    enqueuer,
    followUps,
    waits,
    retryJobs: (ids, alongside) => retryInvoked(ids, alongside),
    lines,
    sweeps,
    sweepOutput: (dueBy) => output.sweep(dueBy),
    middleware,
    manifest: scheduling.manifest,
    onPossibleLoss: () => scheduling.declareAgain(),
    triggerReports,
  });

  const queries = new Queries(engine);
  const waiting = new Waiting(engine);
  const relay = new Relay(engine);
  const watching = new Watching(engine, relay);
  const events = new ClusterEvents(engine, relay, (drainsFor ?? engine).notifications.connectionId);
  const {
    cancelJob,
    retryJob,
    retryInvoked,
    runNow,
    deleteJob: deleteJobs,
  } = new Actions(engine, dependencies, lines, keys);
  const { deleteJob } = new Erasure(
    engine,
    { keys, results: dependencies.results, outcomes: waits.invocations.outcomes, output },
    deleteJobs,
  );
  const { explain } = new Explainer(engine, settings, nodes, tenants, dependencies, lines);
  const inbox =
    node.worker &&
    config.storage.hasInbox &&
    new InboxDrainer(engine, { keys, dependencies, lines, builder, peers, poller });
  const lifecycle = new Lifecycle(engine, {
    node,
    settings,
    enqueuer,
    followUps,
    waiting,
    statistics,
    flushed: [new ErrorHooks(engine), relay, output],
    // A broker never runs dry, so a drain does not read from one.
    sources: [scheduling, ...(drainsFor ? [] : supervisors), ...(inbox ? [inbox] : [])],
  });
  lifecycle.cleanUps.push(
    () => watching.stop(),
    () => relay.stop(),
    () => closeProducers(config.jobs),
  );

  const idle = new IdleDetector(engine, node.worker, nodes, inbox ? [scheduling, inbox] : [scheduling]);
  const { drain } = new Drains(engine, { lifecycle, node, idle }, (shutdownTimeout) =>
    assemble(options, () => ({ ...config, shutdownTimeout }), engine),
  );

  // The parts take `unknown` and check it, since callers may have no compiler; the casts add the inferred types.
  const nexjob: NexJob = {
    start: lifecycle.start,
    stop: lifecycle.stop,
    drain,
    [Symbol.asyncDispose]: lifecycle.stop,
    health: lifecycle.health,
    enqueue: ((job: unknown, input: unknown, given: unknown) =>
      enqueuer.enqueue(job, input, given)) as NexJob['enqueue'],
    enqueueMany: ((first: unknown, second: unknown, third: unknown) =>
      enqueuer.enqueueMany(first, second, third)) as NexJob['enqueueMany'],
    enqueueGraph: ((graph: unknown, given: unknown) => enqueuer.enqueueGraph(graph, given)) as NexJob['enqueueGraph'],
    sendSignal: new SignalSender(engine, waits.mailboxes, enqueuer).sendSignal,
    recurring: scheduling.registrar.recurring,
    removeRecurring: scheduling.registrar.removeRecurring,
    getJob: ((id) => queries.getJob(id)) as NexJob['getJob'],
    findJobs: (given) => queries.findJobs(given),
    counts: () => queries.counts(),
    waitFor: ((id, given) => waiting.waitFor(id, given)) as NexJob['waitFor'],
    watch: ((id, given) => watching.watch(id, given)) as NexJob['watch'],
    on: (event, listener, given) => events.on(event, listener, given),
    insights: createInsights(engine, {
      nodes,
      settings,
      tenants,
      catalogue,
      queries,
      statistics,
      dependencies,
      actionLog,
    }),
    control: {
      ...scheduling.control,
      ...queueControl(engine, settings, nodes, tenants, catalogue),
      ...tenantControl(engine, settings, tenants, catalogue),
      cancelJob,
      retryJob,
      runNow,
      deleteJob,
      updateJob: new Updates(engine, builder, keys).updateJob,
      importJobs: (jobs) => importJobs(engine, enqueuer, jobs),
      explain,
    },
  };
  for (const each of drainsFor ? [] : plugins) {
    const cleanUp = each.setup?.(nexjob);
    if (typeof cleanUp === 'function') lifecycle.cleanUps.push(() => cleanUp());
  }
  return { nexjob, engine, node, lifecycle, idle };
}
