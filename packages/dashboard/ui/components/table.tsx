import type { ComponentChildren } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';

export interface Column<T> {
  readonly title: string;
  /** Takes the title's place in the heading. */
  readonly heading?: ComponentChildren;
  /** `main` names the row, `state` stays beside it, `wide` takes the spare room, and `check` and `actions` show no title. */
  readonly kind?: 'main' | 'state' | 'wide' | 'number' | 'check' | 'actions';
  cell(row: T): ComponentChildren;
}

interface Props<T> {
  label: string;
  rows: readonly T[];
  columns: readonly (Column<T> | false)[];
  keyOf(row: T): string;
  empty: ComponentChildren;
}

/** Whether the columns of the table in a box need more room than it has. */
function useStacking() {
  const box = useRef<HTMLDivElement>(null);
  const needed = useRef(0);
  const [stacked, setStacked] = useState(false);
  useLayoutEffect(() => {
    const element = box.current!;
    const sizes = new ResizeObserver(() => {
      const { scrollWidth, clientWidth } = element;
      if (element.classList.contains('columns')) needed.current = scrollWidth > clientWidth ? scrollWidth : 0;
      // The next frame, since a change of layout from within the observer is reported as an error.
      requestAnimationFrame(() => setStacked(clientWidth < needed.current));
    });
    sizes.observe(element);
    sizes.observe(element.firstElementChild!);
    return () => sizes.disconnect();
  }, []);
  return { box, stacked };
}

/** Where the columns do not fit, each row becomes a card, labelled by the columns' titles. */
export const Table = <T,>(props: Props<T>) => (props.rows.length === 0 ? props.empty : <Rows {...props} />);

function Rows<T>({ label, rows, columns, keyOf }: Props<T>) {
  const { box, stacked } = useStacking();
  const shown = columns.filter((column) => column !== false);
  return (
    <div ref={box} class={stacked ? 'table stacked' : 'table columns'}>
      <table aria-label={label}>
        <thead>
          <tr>
            {shown.map(({ title, heading, kind }) => (
              <th key={title} class={kind} scope="col">
                {heading}
                <span class={kind === 'actions' || heading ? 'visually-hidden' : ''}>{title}</span>
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row) => (
            <tr key={keyOf(row)}>
              {shown.map(({ title, kind, cell }) => (
                <td key={title} class={kind} data-label={title}>
                  {cell(row)}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
