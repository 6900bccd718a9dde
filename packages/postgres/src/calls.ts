import { Ids } from './wire.js';

/** An argument of an SQL function. Any other object goes as JSON. */
export type Argument = string | number | boolean | Ids | object;

/** SQL whose rows have one text column, `value`, and its parameters. */
export interface Statement {
  readonly text: string;
  readonly values: (string | Buffer)[];
}

/**
 * Builds the call of a function, or with `CALL` of a procedure. With `textOnly`, every parameter is of type `text`, the
 * one type that all drivers and ORMs send alike.
 */
export function callOf(
  command: 'SELECT' | 'CALL',
  name: string,
  args: readonly Argument[],
  textOnly = false,
): Statement {
  const values: Statement['values'] = [];
  const parameter = (value: string | Buffer, type: string) =>
    `$${values.push(value)}${textOnly ? '::text' : ''}::${type}`;
  const parameters = args.map((arg) => {
    if (typeof arg === 'string') return parameter(arg, 'text');
    if (typeof arg === 'number') return parameter(String(Math.floor(arg)), 'bigint');
    if (typeof arg === 'boolean') return String(arg);
    if (arg instanceof Ids) return parameter(textOnly ? arg.toText() : arg.toBinary(), 'uuid[]');
    return parameter(JSON.stringify(arg), 'json');
  });
  return { text: `${command} ${name}(${parameters.join()})${command === 'SELECT' ? '::text AS value' : ''}`, values };
}

/** Query settings that read every column as text, whatever parsers the user has given the driver. */
export const AS_TEXT = { types: { getTypeParser: () => String } };
