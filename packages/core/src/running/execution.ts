import type { ChildPool } from '../isolation/pool.js';
import type { JobContext, Middleware } from '../jobs/definition.js';
import { messageOf } from '../jobs/failure.js';
import { type Parsed, parseInput } from '../jobs/input.js';
import { validate } from '../jobs/schema.js';
import { NonRetryableError } from '../jobs/steering.js';
import type { RunServices } from './context.js';
import { dropResult } from './outcome.js';
import type { Run } from './run.js';

/** Takes a run from its stored input to its handler's result. */
export class Execution {
  constructor(
    private readonly services: RunServices,
    private readonly middleware: readonly Middleware[],
    private readonly children: ChildPool,
  ) {}

  /** A job that has nothing to wait for goes straight to its handler, without a promise of ours in between. */
  execute(run: Run, ctx: JobContext): unknown {
    const { input } = run.job;
    return input === undefined || run.meta.resumes || run.own.spec.output
      ? this.loadAndCheck(run, ctx)
      : this.through(0, run, input, ctx);
  }

  /** Calls the middleware from this one on, and then the handler. */
  private through(index: number, run: Run, text: string, ctx: JobContext): unknown {
    const middleware = this.middleware[index];
    if (middleware) return middleware(ctx, async () => this.through(index + 1, run, text, ctx));
    const parsed = this.parse(run, text);
    return parsed instanceof Promise
      ? parsed.then(({ value }) => this.call(run, text, value, ctx))
      : this.call(run, text, parsed.value, ctx);
  }

  private async loadAndCheck(run: Run, ctx: JobContext): Promise<unknown> {
    const text = run.job.input === undefined || run.meta.resumes ? await this.load(run) : run.job.input;
    const result = await this.through(0, run, text, ctx);
    const { output } = run.own.spec;
    try {
      if (output && !run.sleep && !run.completion && !run.meta.resultLost)
        await validate(output, result, (problems) => new Error(problems));
    } catch (error) {
      dropResult(this.services.engine, run, `it fails the output schema: ${messageOf(error)}`);
    }
    return result;
  }

  private call(run: Run, text: string, input: unknown, ctx: JobContext): unknown {
    if (run.reason) throw run.reason;
    if (run.own.spec.isolation) return this.children.call(run, text, ctx);
    try {
      return run.own.spec.execute!(input, ctx);
    } finally {
      // Afterwards, so that a rate's window cannot begin before the handler does.
      run.permit?.start(this.services.engine.store.now());
    }
  }

  private async load(run: Run): Promise<string> {
    try {
      const { input, notes } = await this.services.loader.load(run);
      run.notes = notes;
      return input!;
    } catch (error) {
      run.unstarted = 'unreadable';
      if (!run.aborted) this.services.engine.report(error, 'reading a job');
      throw error;
    }
  }

  private parse(run: Run, text: string): Parsed | Promise<Parsed> {
    try {
      if (run.meta.unfit) throw new Error(run.meta.unfit);
      const parsed = parseInput(run.own.spec, text, run.meta.version ?? 1);
      return parsed instanceof Promise ? parsed.catch((cause) => refuse(run, cause)) : parsed;
    } catch (cause) {
      return refuse(run, cause);
    }
  }
}

/** An input that cannot be read today cannot be read on a retry either. */
function refuse(run: Run, cause: unknown): never {
  run.unstarted = 'invalid';
  throw new NonRetryableError(`The stored input is invalid: ${messageOf(cause)}`, { cause });
}
