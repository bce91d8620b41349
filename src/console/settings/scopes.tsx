import { Button, Group } from '@mantine/core';
import { Plus } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { type Scope, useCatalog } from '../api/catalog.ts';
import { useLastKnown } from '../api/use-api.ts';
import { isSaved } from '../api/use-edit.ts';
import { ConfirmEdit, Dialog } from '../forms/dialog.tsx';
import { LongTextField, NumberField, SwitchField, TextField } from '../forms/fields.tsx';
import { useForm } from '../forms/use-form.ts';
import { DataTable } from '../ui/data-table.tsx';
import { Tag } from '../ui/marks.tsx';
import { Card } from '../ui/page.tsx';
import { SCOPE_TYPES } from '../ui/words.ts';
import { RowActions } from './row-actions.tsx';

function ScopeDialog({ current, onClose }: { current: Scope | undefined; onClose(): void }): ReactNode {
  const scope = useLastKnown(current);
  const blank = {
    id: '',
    label: '',
    description: '',
    enabled: true,
    subscribable: true,
    situational: false,
    guarantees: false,
  };
  const form = useForm(
    { ...blank, ...scope, weight: (scope?.weight ?? 10) as number | null, filter: scope?.type === 'CONTEXT_FILTER' },
    scope?.version,
  );
  const { id, filter, subscribable } = form.values;
  const save = async (): Promise<void> => {
    const given = scope ? form.changes : { subscribable, ...form.changes };
    const result = await form.save(
      (version) => ({ saveScope: { ...given, id, version: scope && version } }),
      'Scope saved',
    );
    if (isSaved(result)) onClose();
  };
  return (
    <Dialog
      title={scope ? `Edit ${scope.label}` : 'New scope'}
      action="Save scope"
      state={form}
      onSubmit={save}
      onClose={onClose}
    >
      <TextField label="Name" required {...form.field('label')} />
      {!scope && (
        <TextField
          label="Id"
          required
          description="Lower-case letters, digits and underscores. It cannot be changed later."
          {...form.field('id')}
        />
      )}
      <LongTextField
        label="Description"
        description="Editors read this in the item form."
        {...form.field('description')}
      />
      <SwitchField
        label="Enabled"
        description="A disabled scope neither filters nor ranks."
        {...form.field('enabled')}
      />
      {!scope?.builtIn && (
        <SwitchField
          label="Filters"
          description="An item with values here needs a request whose attributes match."
          {...form.field('filter')}
          onChange={(on) => form.set({ filter: on, ...(!on && { situational: false, guarantees: false }) })}
        />
      )}
      {!scope?.builtIn && filter && (
        <>
          <SwitchField
            label="A match brings an item in"
            description="In Relevant and Broad mode."
            {...form.field('situational')}
          />
          <SwitchField
            label="A match can guarantee"
            description="For items that are guaranteed when relevant."
            {...form.field('guarantees')}
          />
        </>
      )}
      {scope?.canBeSubscribable !== false && (
        <SwitchField label="Agents can subscribe to it" {...form.field('subscribable')} />
      )}
      {subscribable && (
        <NumberField
          label="Weight"
          required
          allowDecimal
          description="Its part in a score, relative to the other subscribed scopes."
          {...form.field('weight')}
        />
      )}
    </Dialog>
  );
}

export function Scopes(): ReactNode {
  const { scopes, isAdmin } = useCatalog();
  // An empty id stands for a new scope.
  const [edited, setEdited] = useState<string>();
  const [doomedId, setDoomed] = useState<string>();
  const doomed = scopes.find(({ id }) => id === doomedId);
  return (
    <Card
      title="Scopes"
      lead="The dimensions by which items are ranked or filtered."
      actions={
        isAdmin && (
          <Button leftSection={<Plus size={16} />} onClick={() => setEdited('')}>
            New scope
          </Button>
        )
      }
    >
      <DataTable
        rows={scopes}
        keyOf={({ id }) => id}
        columns={[
          {
            title: 'Scope',
            width: '50%',
            cell: ({ label, description, builtIn, enabled }) => (
              <>
                <Group gap="xs" fw={550}>
                  {label} {!builtIn && <Tag>Custom</Tag>} {!enabled && <Tag tone="caution">Disabled</Tag>}
                </Group>
                <span className="quiet">{description}</span>
              </>
            ),
          },
          {
            title: 'Type',
            cell: ({ type }) => <Tag tone={type === 'CATEGORIZATION' ? 'neutral' : 'accent'}>{SCOPE_TYPES[type]}</Tag>,
          },
          {
            title: 'Ranks',
            cell: ({ subscribable, weight }) =>
              subscribable ? `With weight ${weight}` : <span className="quiet">No</span>,
          },
          {
            cell: (scope) => (
              <RowActions
                name={scope.label}
                onEdit={() => setEdited(scope.id)}
                onDelete={scope.builtIn ? undefined : () => setDoomed(scope.id)}
              />
            ),
          },
        ]}
      />
      {edited !== undefined && (
        <ScopeDialog current={scopes.find(({ id }) => id === edited)} onClose={() => setEdited(undefined)} />
      )}
      {doomed && (
        <ConfirmEdit
          title={`Delete ${doomed.label}`}
          action="Delete"
          danger
          hasDependents
          done="Scope deleted"
          edit={(unpublishDependents) => ({
            deleteScope: { id: doomed.id, version: doomed.version, unpublishDependents },
          })}
          onClose={() => setDoomed(undefined)}
        >
          Its values on items, and the subscriptions to it, go with it.
        </ConfirmEdit>
      )}
    </Card>
  );
}
