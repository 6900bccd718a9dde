/** The base of every error that NexJob raises. */
export class NexJobError extends Error {
  override readonly name: string = 'NexJobError';
}

/** An option, name or setting was refused. The message says which. */
export class ConfigurationError extends NexJobError {
  override readonly name = 'ConfigurationError';
}

/** A job's input failed its schema, is too large, or holds something that cannot be stored. */
export class InvalidInputError extends NexJobError {
  override readonly name = 'InvalidInputError';
}

/** The store could not be reached in time. */
export class StorageUnavailableError extends NexJobError {
  override readonly name = 'StorageUnavailableError';

  constructor(
    reason: string,
    /** `notApplied` if the call surely changed nothing; `unknown` if it may have been stored all the same. */
    readonly outcome: 'notApplied' | 'unknown',
    options?: ErrorOptions,
  ) {
    super(`${reason}. ${outcome === 'unknown' ? 'The outcome is unknown' : 'Nothing was changed'}.`, options);
  }
}

/** An action on many jobs failed part of the way through. `cause` is why. */
export class BulkActionError extends NexJobError {
  override readonly name = 'BulkActionError';

  constructor(
    action: string,
    /** How many jobs it had changed by then. */
    readonly changed: number,
    cause: unknown,
  ) {
    const reason = (cause instanceof Error ? cause.message : String(cause)).replace(' Nothing was changed.', '');
    super(`${action} stopped after changing ${changed} of the jobs. ${reason}`, { cause });
  }
}

/** The instance has been stopped. */
export class StoppedError extends NexJobError {
  override readonly name = 'StoppedError';
}

/** The idempotency key belongs to a job that has ended, and `duplicatePolicy` allows no other. */
export class DuplicateJobError extends NexJobError {
  override readonly name = 'DuplicateJobError';

  constructor(
    readonly idempotencyKey: string,
    readonly jobId: string,
    status: string,
  ) {
    super(`Idempotency key ${JSON.stringify(idempotencyKey)} belongs to job ${jobId}, which has ended (${status})`);
  }
}

/**
 * An idempotency key or debounce key was used after the snapshot of the caller's transaction, which therefore cannot
 * take it. The transaction is still usable; a new one would succeed.
 */
export class StaleSnapshotError extends NexJobError {
  override readonly name = 'StaleSnapshotError';
  /** SQL's code for a serialization failure, so that a loop that retries those retries this. */
  readonly code = '40001';

  constructor(readonly idempotencyKey: string) {
    super(`The key ${JSON.stringify(idempotencyKey)} was used after this transaction began. Retry it.`);
  }
}

/** No job has this id: it never existed, or it was deleted or purged. */
export class JobNotFoundError extends NexJobError {
  override readonly name = 'JobNotFoundError';

  constructor(readonly jobId: string) {
    super(`There is no job ${jobId}: it never existed, or it was deleted or purged`);
  }
}

/** From `waitFor`: the job ended without succeeding. `cause` is its last error, if it had one. */
export class JobFailedError extends NexJobError {
  override readonly name = 'JobFailedError';

  constructor(
    readonly jobId: string,
    readonly status: 'failed' | 'expired' | 'cancelled',
    cause?: Error,
  ) {
    super(`Job ${jobId} ${status === 'cancelled' ? 'was cancelled' : status}${cause ? `: ${cause.message}` : ''}`, {
      cause,
    });
  }
}

/** From `waitFor`: the job succeeded, but its result could not be stored or cannot be read. */
export class ResultUnavailableError extends NexJobError {
  override readonly name = 'ResultUnavailableError';

  constructor(
    readonly jobId: string,
    /** Reads on from "its result". */
    problem: string,
    options?: ErrorOptions,
  ) {
    super(`Job ${jobId} succeeded, but its result ${problem}`, options);
  }
}

/** From `waitFor`: the job had not ended within the timeout. It carries on. */
export class WaitTimeoutError extends NexJobError {
  override readonly name = 'WaitTimeoutError';
}

/** The reason on `ctx.signal`, and the attempt's error, when a job outlasts its `timeout`. */
export class JobTimeoutError extends NexJobError {
  override readonly name = 'JobTimeoutError';
}

/** This run no longer holds its job: the job was cancelled, deleted or rescued, or the node is stopping. */
export class JobAbortedError extends NexJobError {
  override readonly name = 'JobAbortedError';
}

/** The error of a failed job that keeps a broker's message, which could not become a job that runs. */
export class MessageRejectedError extends NexJobError {
  override readonly name = 'MessageRejectedError';
}

/** The attempt's error when the process of a job that has `isolation` ends under it. */
export class JobCrashedError extends NexJobError {
  override readonly name = 'JobCrashedError';

  constructor(
    /** `null` if a signal ended it. */
    readonly exitCode: number | null,
    readonly signal: string | null,
    reason = '',
  ) {
    const how = signal ? `was killed by ${signal}` : `exited with code ${exitCode}`;
    super(`The job's process ${how}${reason && `: ${reason}`}`);
  }
}

/** No recurring job has this id. */
export class RecurringNotFoundError extends NexJobError {
  override readonly name = 'RecurringNotFoundError';

  constructor(readonly recurringId: string) {
    super(`There is no recurring job ${JSON.stringify(recurringId)}`);
  }
}
