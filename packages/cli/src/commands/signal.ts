import type { SendSignalOptions } from '@nexjob/core';
import type { Command } from 'commander';
import { jsonArgument } from '../input/json.js';
import type { Session } from '../session.js';

/** `nexjob signal`. */
export function addSignal(program: Command, session: Session): void {
  program
    .command('signal')
    .description('send a signal to the job that waits for it, now or later')
    .argument('<signal>', 'its name')
    .argument('[data]', 'its data, as JSON')
    .requiredOption('--key <key>', "the key of the wait, which is the waiting job's id by default")
    .option('--idempotency-key <key>', 'send nothing if a signal with this key was sent before')
    .option('--keep-for <duration>', 'how long it is kept if no job receives it; 7d by default')
    .action(async (signal: string, text: string | undefined, options: SendSignalOptions) => {
      const data = jsonArgument('The data', text);
      const { duplicate } = await (await session.open()).sendSignal(signal, data, options);
      if (!duplicate) await session.record('signal', `${signal} ${options.key}`);
      session.answer({ duplicate }, () => [duplicate ? 'It was sent before, so nothing was sent.' : 'Sent.']);
    });
}
