import { type Connection, Request, TYPES } from 'tedious';
import type { Statement, Value } from '../sql/statement.js';
import { withMessage } from './faults.js';

/** The longest `nvarchar` short of `max`. */
const SHORT_TEXT = 4000;

/** Lengths are fixed, since the server compiles a statement anew for each way its parameters are declared. */
function bind(request: Request, name: string, value: Value): void {
  if (typeof value === 'boolean') request.addParameter(name, TYPES.Bit, value);
  else if (typeof value === 'number') {
    request.addParameter(name, TYPES.BigInt, Math.min(Math.floor(value), Number.MAX_SAFE_INTEGER));
  } else if (typeof value === 'object') {
    request.addParameter(name, TYPES.NVarChar, JSON.stringify(value), { length: Infinity });
  } else {
    const length = (value?.length ?? 0) > SHORT_TEXT ? Infinity : SHORT_TEXT;
    request.addParameter(name, TYPES.NVarChar, value ?? null, { length });
  }
}

/** Resolves to the rows of all a statement's results. It runs through `sp_executesql`, so any `SET` ends with it. */
export function send<TRow>(connection: Connection, { text, values = {} }: Statement, onSize?: (size: number) => void) {
  return new Promise<TRow[]>((resolve, reject) => {
    const rows: TRow[] = [];
    const request = new Request(text, (error) => (error ? reject(withMessage(error)) : resolve(rows)));
    for (const [name, value] of Object.entries(values)) bind(request, name, value);
    onSize?.(request.parameters.reduce((sum, { value }) => sum + (typeof value === 'string' ? value.length : 0), 0));
    // A caller's connection may give a row as an object, by column name.
    request.on('row', (row: { value: unknown }[]) => rows.push(Object.values(row).map(({ value }) => value) as TRow));
    connection.execSql(request);
  });
}
