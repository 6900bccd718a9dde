import type { ComponentChildren } from 'preact';
import type { Reading } from '../lib/use-read.js';
import { Loaded, Page } from './layout.js';
import { type Column, Table } from './table.js';

interface Props<T> {
  title: string;
  about: string;
  reading: Reading<readonly T[]>;
  columns: readonly (Column<T> | false)[];
  keyOf(row: T): string;
  empty: ComponentChildren;
  actions?: ComponentChildren;
  footer?: ComponentChildren;
  /** What comes below the table. */
  children?: ComponentChildren;
}

/** A page that is one table. */
export function ListPage<T>({ title, about, reading, actions, footer, children, ...table }: Props<T>) {
  return (
    <Page title={title} about={about} actions={actions}>
      <div class="card">
        <Loaded reading={reading}>{(rows) => <Table label={title} rows={rows} {...table} />}</Loaded>
        {footer && <footer class="toolbar">{footer}</footer>}
      </div>
      {children}
    </Page>
  );
}
