import { control, unpack } from './functions/fragments.js';
import { COLUMN_SEPARATOR, list } from './wire.js';

type Column<Row> = [type: 'text' | 'integer' | 'bigint' | 'boolean' | 'uuid', read: (row: Row) => string | number];

/**
 * Rows as one text, column by column, in which a value that all rows share is sent once. `pack` makes that text, and the
 * rest is SQL that reads it from the parameter `_columns`: `declarations` go in the DECLARE section, `unnested` in a
 * subquery's select list, and `values` in the one around it.
 */
export function packedColumns<Row>(columns: Record<string, Column<Row>>) {
  const entries = Object.entries(columns);
  const each = (sql: (name: string, type: string) => string) =>
    entries.map(([name, [type]]) => sql(name, type)).join(', ');
  const declarations = entries.flatMap(([name, [type]], index) => [
    `_each_${name} ${type}[] := ${unpack(`_packed[${index + 1}]`)}::${type}[];`,
    // The empty text unpacks to no values at all.
    `_${name} ${type} := coalesce(_each_${name}[1]${type === 'text' ? ", ''" : ''});`,
  ]);
  return {
    pack(rows: readonly Row[]): string {
      if (rows.length === 0) return '';
      const packed = entries.map(([, [, read]]) => {
        const first = read(rows[0]!);
        return rows.every((row) => read(row) === first) ? first : list(rows.map(read));
      });
      return packed.join(COLUMN_SEPARATOR);
    },
    names: each((name) => name),
    definitions: each((name, type) => `${name} ${type}`),
    declarations: [`_packed text[] := string_to_array(_columns, ${control(COLUMN_SEPARATOR)});`, ...declarations].join(
      '\n  ',
    ),
    unnested: each((name) => `unnest(_each_${name}) AS ${name}`),
    // A shared column runs out after the first row.
    values: each((name) => `coalesce(${name}, _${name})`),
    /** In place of `unnested` and `values`, if every column is shared. */
    shared: each((name) => `_${name}`),
  };
}
