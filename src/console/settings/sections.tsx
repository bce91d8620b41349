import { Code, Group } from '@mantine/core';
import type { ReactNode } from 'react';
import { useApi } from '../api/use-api.ts';
import { EditDialog } from '../forms/dialog.tsx';
import { LongTextField, TextField } from '../forms/fields.tsx';
import { useForm } from '../forms/use-form.ts';
import { SectionsDocument, type SectionsQuery } from '../generated/api.ts';
import type { Column } from '../ui/data-table.tsx';
import { Empty, Loaded } from '../ui/states.tsx';
import { EditableList } from './editable-list.tsx';

type SectionScope = NonNullable<SectionsQuery['scope']>;
type Section = SectionScope['sections'][number];

interface DialogProps {
  section: Section | undefined;
  scope: SectionScope;
  onClose(): void;
}

function SectionDialog({ section, scope: { sections, version }, onClose }: DialogProps): ReactNode {
  const form = useForm(
    { id: section?.id ?? '', label: section?.label ?? '', patterns: section?.patterns.join('\n') ?? '' },
    version,
  );
  const { id, label } = form.values;
  // Saving under that id would replace the other section.
  const isTaken = !section && !form.isPending && sections.some((other) => other.id === id.trim());
  const patterns = form.values.patterns.split('\n').filter((line) => line.trim());
  return (
    <EditDialog
      title={section ? `Edit ${section.label}` : 'New section'}
      action="Save section"
      done="Section saved"
      form={form}
      edit={(at) => ({ saveSection: { id, label, patterns, version: at } })}
      disabled={isTaken}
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
    </EditDialog>
  );
}

const COLUMNS: Column<Section>[] = [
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
];

export const Sections = (): ReactNode => (
  <Loaded query={useApi(SectionsDocument, {})}>
    {({ scope }) =>
      scope && (
        <EditableList
          title="Site sections"
          lead="Named parts of the site, which items can be filtered to."
          noun="section"
          rows={scope.sections}
          columns={COLUMNS}
          empty={
            <Empty title="No sections yet">
              A section gives a name to some paths, such as Blog to /blog and /blog/*.
            </Empty>
          }
          dialog={(section, onClose) => <SectionDialog section={section} scope={scope} onClose={onClose} />}
          deletion={({ id }) => ({
            edit: (unpublishDependents) => ({ deleteSection: { id, version: scope.version, unpublishDependents } }),
          })}
        />
      )
    }
  </Loaded>
);
