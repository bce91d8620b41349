import { Code } from '@mantine/core';
import { mapValues, omit } from 'es-toolkit';
import { type ReactNode, useState } from 'react';
import { useParams } from 'react-router';
import { useApi, useSettled } from '../api/use-api.ts';
import { usePaging } from '../api/use-paging.ts';
import { EditDialog } from '../forms/dialog.tsx';
import { SearchField, TextField } from '../forms/fields.tsx';
import { useForm } from '../forms/use-form.ts';
import { ScopeValuesDocument, type ScopeValuesQuery, ValueLabelsDocument } from '../generated/api.ts';
import type { Column } from '../ui/data-table.tsx';
import { TextLink } from '../ui/marks.tsx';
import { Pager } from '../ui/pager.tsx';
import { Empty, Loaded } from '../ui/states.tsx';
import { count } from '../ui/words.ts';
import { EditableList } from './editable-list.tsx';

type Scope = NonNullable<ScopeValuesQuery['scope']>;
type Value = Scope['values']['nodes'][number];

function ValueDialog({ scope, row, onClose }: { scope: Scope; row: Value | undefined; onClose(): void }): ReactNode {
  const form = useForm(
    // A value without a name has itself as its label.
    { value: row?.id ?? '', label: row && row.label !== row.id ? row.label : '', uuid: row?.uuid ?? '' },
    scope.version,
  );
  const value = form.values.value.trim();
  const asked = useSettled(value);
  const named = useApi(ValueLabelsDocument, { scope: scope.id, values: [asked] }, { enabled: !row });
  const [present = asked] = (!row && !named.isPlaceholderData && named.data?.scope?.named.labels) || [];
  const changes = mapValues(omit(form.changes, ['value']), (text) => text?.trim() || null);
  return (
    <EditDialog
      title={row ? `Edit ${row.label}` : 'New value'}
      action="Save value"
      done="Value saved"
      form={form}
      edit={(version) => ({ saveScopeValue: { ...changes, scope: scope.id, value, version } })}
      onClose={onClose}
    >
      <TextField
        label="Name"
        required={!row}
        placeholder={row?.id}
        description="Shown in forms and explanations. It changes no selection."
        {...form.field('label')}
      />
      {!row && (
        <TextField
          label="Value"
          required
          description={
            present === asked
              ? 'What items and requests give. It cannot be changed later.'
              : `This value is already called “${present}”. Saving renames it.`
          }
          {...form.field('value')}
        />
      )}
      <TextField
        label="UUID"
        placeholder="None"
        description="An item or a request may give this in the value’s place, so changing it can change what matches."
        {...form.field('uuid')}
      />
    </EditDialog>
  );
}

const COLUMNS: Column<Value>[] = [
  { title: 'Name', cell: ({ label }) => <strong className="name">{label}</strong> },
  { title: 'Value', cell: ({ id }) => <Code>{id}</Code> },
  { title: 'UUID', cell: ({ uuid }) => <span className="quiet">{uuid ?? 'None'}</span> },
  { title: 'Used by', cell: ({ itemCount }) => count(itemCount, 'item') },
];

export function ScopeValues(): ReactNode {
  const { id = '' } = useParams();
  const [search, setSearch] = useState('');
  const asked = { scope: id, search: useSettled(search.trim()) };
  const paging = usePaging(25, asked);
  const query = useApi(ScopeValuesDocument, { ...asked, ...paging.variables });
  return (
    <Loaded query={query}>
      {({ scope }) =>
        scope ? (
          <EditableList
            title={`Values of ${scope.label}`}
            lead="A value is listed for as long as it has a name, a UUID or an item."
            noun="value"
            rows={scope.values.nodes}
            columns={COLUMNS}
            empty={<Empty title={search ? 'No value matches' : 'No values yet'} />}
            header={<SearchField label="Search values" value={search} onChange={setSearch} />}
            footer={<Pager paging={paging} page={scope.values} />}
            dialog={(row, onClose) => <ValueDialog scope={scope} row={row} onClose={onClose} />}
          />
        ) : (
          <Empty title="There is no such scope">
            <TextLink to="/settings/scopes">See all scopes</TextLink>
          </Empty>
        )
      }
    </Loaded>
  );
}
