import { VisuallyHidden } from '@mantine/core';
import type { Key, ReactNode } from 'react';

export interface Column<Row> {
  /** A column of buttons has no title. */
  title?: string;
  align?: 'end';
  width?: string;
  cell(row: Row): ReactNode;
}

interface Props<Row> {
  rows: readonly Row[];
  keyOf(row: Row): Key;
  columns: Column<Row>[];
  empty?: ReactNode;
}

/** On a phone each row becomes a block, with the column titles as labels. */
export function DataTable<Row>({ rows, keyOf, columns, empty }: Props<Row>): ReactNode {
  if (rows.length === 0) return empty;
  return (
    <table className="data-table">
      <thead>
        <tr>
          {columns.map(({ title = '', align, width }) => (
            <th key={title} scope="col" data-align={align} style={{ width }}>
              {title || <VisuallyHidden>Actions</VisuallyHidden>}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map((row) => (
          <tr key={keyOf(row)}>
            {columns.map(({ title = '', align, cell }) => (
              <td key={title} data-label={title} data-align={title ? align : 'end'}>
                <div>{cell(row)}</div>
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
