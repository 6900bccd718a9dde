// The only way to the terminal. Answers go to standard output, and all else to standard error.
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { MASK, Redactor } from '@nexjob/core/secrets';
import { UsageError } from '../errors.js';
import { printable } from './text.js';

const { stdin, stdout, stderr } = process;

/** Wider than the redactor's rule, since a mistyped URL may have any character in its password. */
const URL_PASSWORD = /(?<=:\/\/[^\s:/]{0,200}:)\S{1,500}(?=@)/g;

for (const stream of [stdout, stderr]) {
  stream.on('error', (error: NodeJS.ErrnoException) => {
    // A reader such as `head` has seen enough. The command still finishes what it began.
    if (error.code !== 'EPIPE') throw error;
  });
}

const textOf = (lines: readonly string[]) => lines.map((line) => `${printable(line)}\n`).join('');

/** Text without the passwords and other secrets in it. */
export const withoutSecrets = (text: string): string => new Redactor(undefined).text(text.replace(URL_PASSWORD, MASK));

/** Writes lines of the answer. */
export function print(lines: readonly string[]): void {
  stdout.write(textOf(lines));
}

let progressShown = false;
let progressAt = performance.now();

/** Takes the progress line off the screen. */
export function endProgress(): void {
  if (progressShown) stderr.write('\r\x1b[K');
  progressShown = false;
}

/** Writes lines that are no part of the answer, as they are. */
export function printAside(lines: readonly string[]): void {
  endProgress();
  stderr.write(textOf(lines));
}

/** Writes an error, warning or remark, without secrets. */
export const note = (text: string): void => printAside(withoutSecrets(text).split('\n'));

/** Says how far some work has come: in place on a terminal, and otherwise in a line every few seconds. */
export function progress(text: string): void {
  if (performance.now() - progressAt < (stderr.isTTY ? 100 : 5000)) return;
  progressAt = performance.now();
  endProgress();
  stderr.write(stderr.isTTY ? text : `${text}\n`);
  progressShown = stderr.isTTY;
}

/** Asks a question. Anything but a yes is a no, Ctrl+C and Ctrl+D included. */
async function ask(question: string): Promise<boolean> {
  const reader = createInterface({ input: stdin, output: stderr });
  let answer = '';
  reader.question(`${printable(question)} [y/N] `, (given) => {
    answer = given;
    reader.close();
  });
  await once(reader, 'close');
  return /^y(es)?$/i.test(answer.trim());
}

/** Says what was found, and throws unless the user agrees to the action. With no terminal there is nobody to agree. */
export async function confirm(found: string, action: string): Promise<void> {
  if (!stdin.isTTY || !stderr.isTTY) throw new UsageError(`${found} Add --yes to go ahead. Nothing was changed`);
  if (!(await ask(`${found} Go ahead and ${action}?`))) throw new Error('Nothing was changed');
}

/** Resolves once all that was written has left this process. */
export const flushed = (): Promise<unknown> =>
  Promise.all([stdout, stderr].map((stream) => new Promise((resolve) => stream.write('', resolve))));
