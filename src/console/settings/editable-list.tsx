import { Button } from '@mantine/core';
import { Plus } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useCatalog } from '../api/catalog.ts';
import { useLastKnown } from '../api/use-api.ts';
import { type Confirmation, ConfirmEdit } from '../forms/dialog.tsx';
import { type Column, DataTable } from '../ui/data-table.tsx';
import { Card } from '../ui/page.tsx';
import { RowActions } from '../ui/row-actions.tsx';
import { humanize } from '../ui/words.ts';

interface Named {
  id: string;
  label: string;
}

/** Renders the dialog that edits a row. `row` is undefined when a row is being added. */
type RowDialog<Row> = (row: Row | undefined, onClose: () => void) => ReactNode;

interface Props<Row> {
  title: string;
  lead: ReactNode;
  /** What one row is, in lower case. */
  noun: string;
  rows: Row[];
  columns: Column<Row>[];
  empty?: ReactNode;
  /** `header` is shown above the table, and `footer` below it. */
  header?: ReactNode;
  footer?: ReactNode;
  dialog: RowDialog<Row>;
  /** The edit that deletes a row, or undefined if the row cannot be deleted. */
  deletion?(row: Row): Pick<Confirmation, 'edit' | 'children'> | undefined;
}

function OpenDialog<Row>(props: { row: Row | undefined; dialog: RowDialog<Row>; onClose(): void }): ReactNode {
  return props.dialog(useLastKnown(props.row), props.onClose);
}

/**
 * A table whose rows an admin can add, edit and delete. An open dialog shows its row's latest values, even if someone
 * else changes them.
 */
export function EditableList<Row extends Named>({ noun, rows, dialog, deletion, ...props }: Props<Row>): ReactNode {
  const { isAdmin } = useCatalog();
  const [open, setOpen] = useState<{ action: 'edit' | 'delete'; id?: string }>();
  const row = rows.find(({ id }) => id === open?.id);
  const close = (): void => setOpen(undefined);
  const actions: Column<Row> = {
    cell: (each) => (
      <RowActions
        name={each.label}
        onEdit={() => setOpen({ action: 'edit', id: each.id })}
        onDelete={deletion?.(each) && (() => setOpen({ action: 'delete', id: each.id }))}
      />
    ),
  };
  const doomed = open?.action === 'delete' && row && deletion?.(row);
  return (
    <Card
      title={props.title}
      lead={props.lead}
      actions={
        isAdmin && (
          <Button leftSection={<Plus size={16} />} onClick={() => setOpen({ action: 'edit' })}>
            New {noun}
          </Button>
        )
      }
    >
      {props.header}
      <DataTable
        rows={rows}
        keyOf={({ id }) => id}
        empty={props.empty}
        columns={isAdmin ? [...props.columns, actions] : props.columns}
      />
      {props.footer}
      {open?.action === 'edit' && <OpenDialog row={row} dialog={dialog} onClose={close} />}
      {doomed && (
        <ConfirmEdit
          {...doomed}
          title={`Delete ${row.label}`}
          action="Delete"
          danger
          done={`${humanize(noun)} deleted`}
          onClose={close}
        />
      )}
    </Card>
  );
}
