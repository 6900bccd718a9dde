import { type ChildProcess, spawn } from 'node:child_process';
import type { Socket } from 'node:net';
import { JobCrashedError } from '../errors.js';
import { MEGABYTE } from '../jobs/isolation-options.js';
import { ignore } from '../support/async.js';
import type { Clock, Timer } from '../support/clock.js';
import { BOOTSTRAP, LAUNCH_VARIABLE, type Launch, WATCHDOG_PIPE } from './bootstrap.js';

/** How long a child's watchdog has to kill the whole tree, before its process group is killed from here. */
const WATCHDOG_TIME = 1000;

/** Node's options that say what to run or how to watch it, rather than how to load it. */
const PARENTS_OWN = /^(-[epi]|-pe|--(eval|print|interactive|input-type|run|(inspect|debug|watch|test)[\w-]*))(=|$)/;

function nodeOptions(maxMemory: number | undefined): string[] {
  let kept = true;
  const inherited = process.execArgv.filter((argument) => {
    // Anything but an option is the value of the option before it.
    if (argument.startsWith('-')) kept = !PARENTS_OWN.test(argument);
    return kept;
  });
  if (!maxMemory) return inherited;
  // These make V8 collect garbage before the watchdog would count it.
  const megabytes = Math.floor(maxMemory / MEGABYTE);
  const young = Math.min(16, Math.ceil(megabytes / 32));
  return [...inherited, `--max-old-space-size=${megabytes}`, `--max-semi-space-size=${young}`];
}

/** One child process and its descendants. */
export class Child {
  readonly process: ChildProcess;
  /** Resolves once it is gone, with the error that says how. */
  readonly ended: Promise<JobCrashedError>;
  /** It has gone, or is being killed. */
  isEnding = false;
  private readonly watchdogPipe: Socket | undefined;
  private killTimer: Timer | undefined;

  constructor(
    private readonly clock: Clock,
    launch: Launch,
  ) {
    // The last argument stands where a script's path would, so that an entry can tell that it is not the program.
    this.process = spawn(process.execPath, [...nodeOptions(launch.maxMemory), '-e', BOOTSTRAP, process.execPath], {
      env: { ...process.env, [LAUNCH_VARIABLE]: JSON.stringify(launch) },
      stdio: ['ignore', 'inherit', 'inherit', 'ipc', 'pipe'],
      // A process group of its own can be killed as one, and is spared the terminal's Ctrl-C.
      detached: process.platform !== 'win32',
      windowsHide: true,
    });
    let crashReason = '';
    // There are no pipes if the machine has run out of descriptors.
    this.watchdogPipe = this.process.stdio?.[WATCHDOG_PIPE] as Socket | undefined;
    this.watchdogPipe?.setEncoding('utf8').on('error', ignore);
    this.watchdogPipe?.on('data', (text: string) => {
      crashReason ||= text;
    });
    this.process.on('error', (error) => {
      crashReason ||= error.message;
    });
    this.process.once('exit', () => this.killGroup());
    this.ended = new Promise((resolve) => {
      this.process.once('close', (code, signal) => {
        this.isEnding = true;
        const heap = signal === 'SIGABRT' && launch.maxMemory ? 'its heap may have outgrown maxMemory' : '';
        resolve(new JobCrashedError(code, signal, crashReason || heap));
      });
    });
  }

  /** Closing the watchdog's pipe is also what the parent's death does, so both end the tree in the same way. */
  kill(): Promise<unknown> {
    if (!this.isEnding) {
      this.isEnding = true;
      this.watchdogPipe?.end();
      this.killTimer = this.clock.after(WATCHDOG_TIME, () => this.killGroup());
    }
    return this.ended;
  }

  private killGroup(): void {
    this.isEnding = true;
    this.killTimer?.cancel();
    this.process.kill('SIGKILL');
    try {
      process.kill(-this.process.pid!, 'SIGKILL');
    } catch {
      // The group is empty, or this is Windows, which has none.
    }
  }
}
