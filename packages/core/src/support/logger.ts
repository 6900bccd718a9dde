import { format } from 'node:util';
import { abridge } from './abridge.js';
import { isError } from './error-fields.js';
import { scrub } from './scrub.js';

/** One level of a logger, called as pino's are. */
interface LogMethod {
  (fields: object, message?: string, ...values: unknown[]): void;
  (message: string, ...values: unknown[]): void;
}

/** The part of pino's logger that NexJob uses. `console` fits too. */
export interface Logger {
  debug: LogMethod;
  info: LogMethod;
  warn: LogMethod;
  error: LogMethod;
}

/** How serious a line is. */
export type LogLevel = keyof Logger;

/** `%j` asks for JSON, which a copy without its `toJSON` would get wrong. */
function formatted(args: readonly unknown[]): string {
  const [first] = args;
  if (args.length > 1 && typeof first === 'string' && first.includes('%j')) return format(...args);
  return format(...args.map((arg) => (typeof arg === 'string' ? arg : abridge(arg))));
}

/** Splits the arguments of a pino-style call into its fields and its formatted message. */
function readLogCall(args: readonly unknown[]): { fields: object; message: string } {
  const [first, ...rest] = args;
  if (isError(first)) return { fields: { err: first }, message: rest.length ? formatted(rest) : first.message };
  if (typeof first !== 'object' || first === null) return { fields: {}, message: formatted(args) };
  // Spread out as fields, a list or a Buffer would become one for each item or byte.
  const isList = Array.isArray(first) || ArrayBuffer.isView(first) || first instanceof Map || first instanceof Set;
  return { fields: isList ? { value: first } : first, message: formatted(rest) };
}

/** A logger that passes each call to one function, after taking the secrets out of its errors. */
function forEveryLevel(write: (level: LogLevel, args: unknown[]) => void): Logger {
  const at =
    (level: LogLevel) =>
    (...args: unknown[]) =>
      write(level, args.map(scrub));
  return { debug: at('debug'), info: at('info'), warn: at('warn'), error: at('error') };
}

/** Builds a logger from one function, to adapt one that is not called as pino is. */
export const createLogger = (write: (level: LogLevel, fields: object, message: string) => void): Logger =>
  forEveryLevel((level, args) => {
    const { fields, message } = readLogCall(args);
    write(level, fields, message);
  });

/** Wraps the application's logger so that it never throws, since lines are written during work that must go on. */
export const guardedLogger = (logger: Logger): Logger =>
  forEveryLevel((level, args) => {
    try {
      Reflect.apply(logger[level], logger, args);
    } catch {
      // The logger is the only place where this could be reported.
    }
  });

/** The default: warnings and errors go to the console, and the rest nowhere. */
export const consoleLogger: Logger = createLogger((level, fields, message) => {
  if (level !== 'warn' && level !== 'error') return;
  console[level]('[nexjob] %s', abridge(message), ...(Object.keys(fields).length > 0 ? [abridge(fields)] : []));
});
