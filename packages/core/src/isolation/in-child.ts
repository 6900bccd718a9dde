import { type ContextRules, inContext } from '../jobs/carried-context.js';
import { parseInput } from '../jobs/input.js';
import type { Registry } from '../jobs/registry.js';
import { jobScope } from '../jobs/scope.js';
import { type JobSpec, specOf } from '../jobs/spec.js';
import { encodeValue } from '../jobs/values.js';
import { whyLost } from '../running/dropped.js';
import { never } from '../support/async.js';
import { nextTurn, systemClock } from '../support/clock.js';
import { BOOT_KEY, type Boot } from './bootstrap.js';
import { adoptExportedRules, adoptInstanceRules, childRules } from './child-rules.js';
import { type ChildCalls, connect, type Ending, type ParentCalls, type Port } from './protocol.js';
import { RemoteRun } from './remote-context.js';
import { packError, unpack } from './serialised.js';

/** Set only in a child process that runs isolated jobs. */
const boot = (globalThis as Record<symbol, Boot | undefined>)[Symbol.for(BOOT_KEY)];

let serving = false;

/** The input is parsed here, since a schema may make values of it that could not cross. */
async function execute(spec: JobSpec, run: RemoteRun): Promise<Ending> {
  const { assignment, rules, ctx } = run;
  let value: unknown;
  try {
    value = await inContext(rules, ctx, assignment.context, async () => {
      run.input = (await parseInput(spec, assignment.input, assignment.version, rules)).value;
      return spec.execute!(run.input, ctx);
    });
  } catch (error) {
    return { thrown: packError(error) };
  }
  try {
    return { result: encodeValue(value, rules) };
  } catch (error) {
    return { lost: whyLost(error) };
  }
}

/** Runs the job whenever the parent asks. */
function serve({ loaded, maxMemory }: Boot, spec: JobSpec): void {
  if (serving) return;
  serving = true;
  const atStart = process.memoryUsage.rss();
  let current: RemoteRun | undefined;
  let rules: ContextRules | undefined;
  const calls: ChildCalls = {
    async run(assignment) {
      rules ??= childRules(assignment);
      const run = new RemoteRun(parent, assignment, rules);
      current = run;
      const ending = await run.durable.untilDropped(jobScope.run(run.ctx, execute, spec, run));
      run.progress.flush();
      await Promise.allSettled(run.enqueuing);
      return {
        usesTooMuchMemory: maxMemory !== undefined && process.memoryUsage.rss() - atStart > maxMemory / 2,
        ...ending,
      };
    },
    abort(reason, dropped) {
      if (dropped) current?.durable.drop();
      current?.controller.abort(unpack(reason));
    },
    idle: () => nextTurn(systemClock),
    work: (step, attempt) => current!.durable.work(step, attempt),
    abortWork: (step, reason) => current?.durable.abortWork(step, unpack(reason)),
    parseSignal: (wait, data) => current!.durable.parseSignal(wait, data),
  };
  const parent = connect<ParentCalls>(process as Port, calls);
  loaded();
  void parent.ready();
}

/** Finds a job among a module's exports, or one level down: in a list of jobs, or a CommonJS module's object. */
function findJob({ name, entry }: Boot, exported: object): JobSpec {
  adoptExportedRules(exported);
  const top = Object.values(exported);
  const below = top.flatMap((value) => (typeof value === 'object' && value !== null ? Object.values(value) : []));
  const job = [...top, ...below].find((each) => each?.name === name && typeof each.execute === 'function');
  if (!job) throw new Error(`${entry} exports no job named ${JSON.stringify(name)}`);
  return specOf(job, 'definition');
}

if (boot) boot.serve ??= (exported) => serving || serve(boot, findJob(boot, exported));

/** In a child, gives the isolated job the types and context of an instance that its entry creates. */
export function shareRulesInChild(rules: ContextRules): void {
  if (boot) adoptInstanceRules(rules);
}

/**
 * What an instance's `start` does in a child, and `undefined` anywhere else. It never starts workers. If the instance
 * has the child's job, it never resolves either, so that what follows it (listening, enqueuing) is not done again.
 */
export function startInChild(jobs: Registry): Promise<void> | undefined {
  if (!boot) return undefined;
  const own = jobs.get(boot.name);
  if (!own) return Promise.resolve();
  serve(boot, own.spec);
  return never();
}
