import { createLogger, type Logger } from '@nexjob/core';
import { Redactor } from '@nexjob/core/secrets';
import { printAside, withoutSecrets } from './output.js';
import { toJson } from './text.js';

/** Writes one line to standard error for each call, from `lowest` up, without secrets. */
export const terminalLogger = (lowest: 'info' | 'warn', json: boolean): Logger =>
  createLogger((level, given, text) => {
    if (level === 'debug' || (level === 'info' && lowest === 'warn')) return;
    const entries = Object.entries(given).map(([key, value]) => [key, value instanceof Error ? value.stack : value]);
    const redactor = new Redactor(undefined);
    const fields = entries.length > 0 ? redactor.value(Object.fromEntries(entries)) : undefined;
    const message = withoutSecrets(redactor.text(text));
    const time = new Date().toISOString();
    const forPeople = `${time} ${level} ${message}${fields ? ` ${toJson(fields)}` : ''}`;
    printAside([json ? toJson({ time, level, message, fields }) : forPeople]);
  });
