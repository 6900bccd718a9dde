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

/** A request that has yet to be sent. */
export interface Call<TRow> {
  /** The characters that it will send. */
  readonly size: number;
  /** Resolves to the rows of all its results, each as a list of values. */
  sendOn(connection: Connection): Promise<TRow[]>;
}

/** Binds a statement's values. The driver sends it through `sp_executesql`, so any `SET` in it ends with it. */
export function callOf<TRow>({ text, values = {} }: Statement): Call<TRow> {
  const rows: TRow[] = [];
  let end: (error: Error | null | undefined) => void;
  const request = new Request(text, (error) => end(error));
  for (const [name, value] of Object.entries(values)) bind(request, name, value);
  // A caller's connection may give a row as an object, by column name.
  request.on('row', (row: { value: unknown }[]) => rows.push(Object.values(row).map(({ value }) => value) as TRow));
  return {
    size: request.parameters.reduce((sum, { value }) => sum + (typeof value === 'string' ? value.length : 0), 0),
    sendOn: (connection) =>
      new Promise((resolve, reject) => {
        end = (error) => (error ? reject(withMessage(error)) : resolve(rows));
        connection.execSql(request);
      }),
  };
}
