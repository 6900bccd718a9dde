/** Asks the user's pino what it would write, so that nothing which it redacts is stored with a job. */

import type { Logger, LogLevel } from './logger.js';

export interface Line {
  readonly fields: object;
  readonly message: string;
}

type Pino = Logger & Record<symbol, unknown> & { child(bindings: object, options: object): Pino; msgPrefix?: string };
type Render = (level: LogLevel, line: Line) => Line;

/** Finds one of `pino.symbols` without importing pino, which the application may have in any version or not at all. */
function symbolOf(logger: object | null, description: string): symbol | undefined {
  if (logger === null) return undefined;
  const found = Object.getOwnPropertySymbols(logger).find((symbol) => symbol.description === description);
  return found ?? symbolOf(Object.getPrototypeOf(logger), description);
}

function rendererOf(logger: Logger): Render {
  const stream = symbolOf(logger, 'pino.stream');
  if (!stream) return (_, line) => line;
  const pino = logger as Pino;
  const setting = (name: string) => pino[symbolOf(pino, `pino.${name}`)!] as string | null | undefined;
  const [messageKey, nestedKey] = [setting('messageKey') ?? 'msg', setting('nestedKey')];
  let written: string | undefined;
  // It has the parent's redaction, serializers and hooks, but its own level and its own destination.
  const child = pino.child({}, { level: 'debug' });
  child[stream] = {
    write(text: string) {
      written = text;
    },
  };
  return (level, { fields, message }) => {
    written = undefined;
    child[level](fields, '%s', message);
    const line = JSON.parse(written ?? '');
    const shown = (nestedKey ? line[nestedKey] : line) ?? {};
    const kept = Object.keys(fields).filter((key) => key !== messageKey && Object.hasOwn(shown, key));
    const text = String(line[messageKey] ?? '');
    return {
      fields: Object.fromEntries(kept.map((key) => [key, shown[key]])),
      message: pino.msgPrefix && text.startsWith(pino.msgPrefix) ? text.slice(pino.msgPrefix.length) : text,
    };
  };
}

const renderers = new WeakMap<Logger, Render>();

/** A line as this logger would show it, or `undefined` if it would hide all of it. Only a pino can be asked. */
export function asLoggerShows(logger: Logger, level: LogLevel, line: Line): Line | undefined {
  try {
    if (!renderers.has(logger)) renderers.set(logger, rendererOf(logger));
    return renderers.get(logger)!(level, line);
  } catch {
    return undefined;
  }
}
