import { inspect } from 'node:util';
import { Logger as NestLogger } from '@nestjs/common';
import { createLogger, type Logger } from '@nexjob/core';

/** Writes to whichever logger the application uses. Nest's take text, and for an error its stack too. */
export function nestLogger(): Logger {
  const logger = new NestLogger('NexJob');
  return createLogger((level, fields, message) => {
    const { err, ...others } = fields as { err?: Partial<Error> };
    const shown = Object.entries(others).filter(([, value]) => value !== '');
    const pairs = shown.map(([name, value]) => ` ${name}=${inspect(value, { breakLength: Infinity })}`);
    const reason = err === undefined || err?.message === message ? '' : `: ${err?.message ?? inspect(err)}`;
    const text = message + reason + pairs.join('');
    if (level === 'error') logger.error(text, err?.stack);
    else logger[level === 'info' ? 'log' : level](text);
  });
}
