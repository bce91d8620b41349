import { Button, Code, Group } from '@mantine/core';
import { Plus } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useCatalog } from '../api/catalog.ts';
import { useApi, useLastKnown } from '../api/use-api.ts';
import { isSaved } from '../api/use-edit.ts';
import { ConfirmEdit, Dialog } from '../forms/dialog.tsx';
import { LongTextField, TextField } from '../forms/fields.tsx';
import { useForm } from '../forms/use-form.ts';
import { SectionsDocument, type SectionsQuery } from '../generated/api.ts';
import { DataTable } from '../ui/data-table.tsx';
import { Card } from '../ui/page.tsx';
import { Empty, Loaded } from '../ui/states.tsx';
import { RowActions } from './row-actions.tsx';

type Section = NonNullable<SectionsQuery['scope']>['sections'][number];

interface DialogProps {
  /** Empty for a new section. */
  edited: string;
  sections: Section[];
  version: string;
  onClose(): void;
}

function SectionDialog({ edited, sections, version, onClose }: DialogProps): ReactNode {
  const section = useLastKnown(sections.find(({ id }) => id === edited));
  const form = useForm(
    { id: edited, label: section?.label ?? '', patterns: section?.patterns.join('\n') ?? '' },
    version,
  );
  const { id, label } = form.values;
  // Saving under that id would replace the other section.
  const isTaken = !section && !form.isPending && sections.some((other) => other.id === id.trim());
  const save = async (): Promise<void> => {
    const patterns = form.values.patterns.split('\n').filter((line) => line.trim());
    if (isSaved(await form.save((at) => ({ saveSection: { id, label, patterns, version: at } }), 'Section saved')))
      onClose();
  };
  return (
    <Dialog
      title={section ? `Edit ${section.label}` : 'New section'}
      action="Save section"
      state={form}
      disabled={isTaken}
      onSubmit={save}
      onClose={onClose}
    >
      <TextField label="Name" required {...form.field('label')} />
      {!section && (
        <TextField
          label="Id"
          required
          description="What an item calls it. It cannot be changed later."
          {...form.field('id')}
          {...(isTaken && { error: 'Another section has this id.' })}
        />
      )}
      <LongTextField
        label="Paths"
        minRows={4}
        placeholder={'/blog\n/blog/*'}
        description="One whole path on each line. * stands for anything, and <front> for the front page."
        {...form.field('patterns')}
      />
    </Dialog>
  );
}

export function Sections(): ReactNode {
  const { isAdmin } = useCatalog();
  const query = useApi(SectionsDocument, {});
  const { sections = [], version = '' } = query.data?.scope ?? {};
  const [edited, setEdited] = useState<string>();
  const [doomed, setDoomed] = useState<Section>();
  return (
    <Card
      title="Site sections"
      lead="Named parts of the site, which items can be filtered to."
      actions={
        isAdmin &&
        query.data && (
          <Button leftSection={<Plus size={16} />} onClick={() => setEdited('')}>
            New section
          </Button>
        )
      }
    >
      <Loaded query={query}>
        {() => (
          <DataTable
            rows={sections}
            keyOf={({ id }) => id}
            empty={
              <Empty title="No sections yet">
                A section gives a name to some paths, such as Blog to /blog and /blog/*.
              </Empty>
            }
            columns={[
              {
                title: 'Section',
                cell: ({ id, label }) => (
                  <>
                    <strong className="name">{label}</strong> <span className="quiet">({id})</span>
                  </>
                ),
              },
              {
                title: 'Paths',
                cell: ({ patterns }) => (
                  <Group gap={4}>
                    {patterns.map((pattern) => (
                      <Code key={pattern}>{pattern}</Code>
                    ))}
                  </Group>
                ),
              },
              {
                cell: (section) => (
                  <RowActions
                    name={section.label}
                    onEdit={() => setEdited(section.id)}
                    onDelete={() => setDoomed(section)}
                  />
                ),
              },
            ]}
          />
        )}
      </Loaded>
      {edited !== undefined && (
        <SectionDialog edited={edited} sections={sections} version={version} onClose={() => setEdited(undefined)} />
      )}
      {doomed && (
        <ConfirmEdit
          title={`Delete ${doomed.label}`}
          action="Delete"
          danger
          hasDependents
          done="Section deleted"
          edit={(unpublishDependents) => ({ deleteSection: { id: doomed.id, version, unpublishDependents } })}
          onClose={() => setDoomed(undefined)}
        />
      )}
    </Card>
  );
}
