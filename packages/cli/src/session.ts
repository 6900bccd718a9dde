import { hostname, userInfo } from 'node:os';
import type { Logger, NexJob, NexJobOptions } from '@nexjob/core';
import { Redactor } from '@nexjob/core/secrets';
import type { Schema, Storage } from '@nexjob/core/storage';
import { messageOf } from './errors.js';
import { codecFor } from './store/codec.js';
import { load } from './store/packages.js';
import { providerFor, type StoreOptions, storageFor } from './store/providers.js';
import { terminalLogger } from './terminal/logger.js';
import { note, print } from './terminal/output.js';
import { toJson } from './terminal/text.js';

/** The options that every command takes. */
export interface GlobalOptions extends StoreOptions {
  json?: boolean;
  codec?: string;
}

function userName(): string {
  try {
    return userInfo().username;
  } catch {
    // A container may run under an id that has no account.
    return `uid ${process.getuid?.()}`;
  }
}

/** One run of the command: its options, its instance and how it answers. */
export class Session {
  /** The store's schema, once it is open. */
  schema: Schema | undefined;
  private nexjob: NexJob | undefined;

  constructor(readonly options: GlobalOptions) {}

  /** Connects. Only with `migrate` may a store be created, so that a mistyped name is not taken for an empty store. */
  async open({ migrate = false, force = false, logger = this.logger('warn') } = {}): Promise<NexJob> {
    const storage = this.preparing(await storageFor(this.options, migrate), force);
    const nexjob = await this.create({ storage, workers: 0, logger });
    await nexjob.control.getSettings().catch((cause) => {
      const { namespace } = providerFor(this.options).provider;
      const remedy = `. Check the ${namespace ? `URL and --${namespace}` : 'path'}, or run \`nexjob migrate\``;
      const message = messageOf(cause)
        .replace(/(?<=is at format \d+ of \d+), and migrate is false.*/, '. Run `nexjob migrate`')
        .replace(/, and migrate is false.*/, remedy);
      throw new Error(message, { cause });
    });
    return nexjob;
  }

  /** The storage, made to pass `force` on to its migration and to leave its schema here. */
  private preparing(storage: Storage, force: boolean): Storage {
    return {
      ...storage,
      connect: (context) =>
        storage.connect({
          ...context,
          prepare: async (schema) => {
            this.schema = schema;
            await context.prepare?.(schema, { force });
          },
        }),
    };
  }

  /** An instance made by the project's own engine, which is the one that its jobs import. */
  async create(options: NexJobOptions): Promise<NexJob> {
    const { createNexJob } = await load<typeof import('@nexjob/core')>('@nexjob/core');
    const codec = options.codec ?? (await codecFor(this.options.codec));
    return this.adopt(createNexJob({ ...options, codec, handleSignals: false }));
  }

  /** Has an instance stopped when the command ends. */
  adopt(nexjob: NexJob): NexJob {
    this.nexjob = nexjob;
    return nexjob;
  }

  /** Logs to standard error, from this level up. */
  logger(level: 'info' | 'warn'): Logger {
    return terminalLogger(level, this.options.json ?? false);
  }

  /** Prints `data` with `--json`, and otherwise the lines for people. */
  answer(data: unknown, forPeople: () => readonly string[]): void {
    print(this.options.json ? [toJson(data)] : forPeople());
  }

  /** Adds a change to the log of operators' actions. The change has been made, so a failure here only warns. */
  async record(action: string, target: string, count?: number): Promise<void> {
    const actor = `${userName()}@${hostname()} (command line)`;
    await this.nexjob?.insights
      .recordAction({ actor, action, target: new Redactor(undefined).text(target), count })
      .catch((error) => note(`warning: the action was not logged: ${messageOf(error)}`));
  }

  async close(): Promise<void> {
    await this.nexjob?.stop();
  }
}
