import { inspect } from 'node:util';
import type { Engine } from '../engine/engine.js';
import { eventOf } from '../engine/events.js';
import { NOTE, readNote, type StoredLogLine } from '../jobs/notes.js';
import { NonRetryableError } from '../jobs/steering.js';
import type { Progress } from '../jobs/types.js';
import type { Notes } from '../storage/rows.js';
import { abridge, truncate } from '../support/abridge.js';
import { ignore, serially } from '../support/async.js';
import { nextTurn } from '../support/clock.js';
import type { LogLevel } from '../support/logger.js';
import { asLoggerShows, type Line } from '../support/pino-line.js';
import type { HandlerCall } from './handler-call.js';
import type { HeldJob, PendingNotes } from './held-job.js';
import type { Settler } from './settler.js';

/** The longest message, and the longest text of its fields, in a stored log line. */
const LOG_TEXT_LENGTH = 2000;
/** How long log lines wait for others, or for the outcome, before they are stored by themselves. */
const LOG_DELAY = 250;
/** All of a job's steps are read at once, by each run that resumes it and by whoever looks at it. */
const MAX_STEPS_MIB = 128;

/** A run's notes: its log, progress, checkpoint and steps. Those of a short job travel with its outcome. */
export class Journal implements PendingNotes {
  resumable = false;
  private readonly notes: Record<string, string>;
  private unsaved: Record<string, string> | undefined;
  private sending: Notes | undefined;
  private progress: Progress | undefined;
  private lines: StoredLogLine[] | undefined;
  private linesUnsaved = false;
  private linesDue = false;
  private quietly: { readonly flush: Promise<boolean>; readonly done: Promise<void> } | undefined;
  private sealed = false;
  private stepCharacters = 0;

  constructor(
    private readonly engine: Pick<Engine, 'store' | 'clock' | 'config' | 'events' | 'report'>,
    private readonly settler: Pick<Settler, 'storeNotes'>,
    private readonly held: HeldJob,
    private readonly call: HandlerCall,
  ) {
    this.notes = { ...held.notes };
    for (const [name, text] of Object.entries(this.notes))
      if (name.startsWith(NOTE.step) || name.startsWith(NOTE.outcomes)) this.stepCharacters += text.length;
  }

  read<T>(name: string): T | undefined {
    return readNote<T>(this.notes, name);
  }

  /** Stores a note that later runs will read. Rejects if this run no longer holds its job. */
  async save(name: string, value: unknown): Promise<void> {
    if (this.call.ended || this.held.lost) throw this.call.abortReason ?? new Error('This run has ended');
    const text = JSON.stringify(value);
    if (name.startsWith(NOTE.step)) this.countStep(text);
    this.resumable = true;
    this.put(name, text);
    if (!(await this.flush())) throw this.held.lose();
  }

  report(progress: Progress): Promise<void> {
    this.progress = progress;
    this.put(NOTE.progress, JSON.stringify(progress));
    return this.flushQuietly();
  }

  log(level: LogLevel, given: Line): void {
    const { store, config } = this.engine;
    if (this.call.ended || config.maxJobLogLines === 0) return;
    const line = asLoggerShows(config.logger, level, given);
    if (!line) return;
    const { fields, message } = line;
    const shown =
      Object.keys(fields).length > 0 && inspect(abridge(fields), { breakLength: Infinity, maxStringLength: 500 });
    this.lines ??= this.read<StoredLogLine[]>(NOTE.logs) ?? [];
    this.lines.push({
      at: Math.floor(store.now()),
      attempt: this.held.job.attempts,
      level,
      message: truncate(message, LOG_TEXT_LENGTH),
      fields: shown ? truncate(shown, LOG_TEXT_LENGTH) : undefined,
    });
    const cut = this.lines.splice(0, this.lines.length - config.maxJobLogLines);
    if (cut[0]) this.lines[0] = { ...this.lines[0]!, dropped: cut.length + (cut[0].dropped ?? 0) };
    this.resumable = true;
    this.linesUnsaved = true;
    if (this.linesDue) return;
    this.linesDue = true;
    this.call.after('logs', LOG_DELAY, () => {
      this.linesDue = false;
      void this.flushQuietly();
    });
  }

  all(): Notes {
    this.gather();
    return this.notes;
  }

  count(notes: Notes): void {
    // A write whose outcome is unknown may have stored them.
    this.resumable = true;
    for (const name in notes) this.countStep(notes[name]!);
  }

  adopt(notes: Notes): void {
    Object.assign(this.notes, notes);
  }

  seal(): Notes | undefined {
    this.sealed = true;
    return this.sending ? { ...this.sending, ...this.gather() } : this.gather();
  }

  /** Tells listeners of the last progress, once that is stored. */
  announce(): void {
    if (this.progress) this.engine.events.emit('progress', { ...eventOf(this.held.job), ...this.progress });
    this.progress = undefined;
  }

  private countStep(text: string): void {
    if (this.stepCharacters + text.length > MAX_STEPS_MIB * 1024 * 1024) {
      throw new NonRetryableError(`A job's steps can store at most ${MAX_STEPS_MIB} MiB in all`);
    }
    this.stepCharacters += text.length;
  }

  /** Adds a note that is stored with the next write. */
  put(name: string, text: string): void {
    this.notes[name] = text;
    this.unsaved ??= {};
    this.unsaved[name] = text;
  }

  private gather(): Notes | undefined {
    if (this.linesUnsaved) this.put(NOTE.logs, JSON.stringify(this.lines));
    this.linesUnsaved = false;
    return this.unsaved;
  }

  /** Progress and logs are not worth failing a job for. Callers share a promise, since a loop may make millions of calls. */
  private flushQuietly(): Promise<void> {
    const flush = this.flush();
    const report = (error: unknown) => this.engine.report(error, "storing a job's progress or log");
    if (this.quietly?.flush !== flush) this.quietly = { flush, done: flush.then(ignore, report) };
    return this.quietly.done;
  }

  /** Says whether the job is still held. */
  private readonly flush = serially(async () => {
    // If the handler returns in this turn, its notes go with the outcome and this write is not needed.
    await nextTurn(this.engine.clock);
    const notes = this.sealed || this.call.ended ? undefined : this.gather();
    if (notes && !this.held.lost) {
      this.unsaved = undefined;
      this.sending = notes;
      const stored = this.settler.storeNotes({ job: this.held.job, notes }).finally(() => {
        this.sending = undefined;
      });
      if (await this.held.writing(stored)) this.announce();
      else if (!this.held.completion) this.held.lose();
    }
    return !this.held.lost;
  });
}
