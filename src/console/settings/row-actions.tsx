import { Button, Group } from '@mantine/core';
import type { ReactNode } from 'react';
import { useCatalog } from '../api/catalog.ts';

interface Props {
  name: string;
  onEdit(): void;
  onDelete?: (() => void) | undefined;
}

export const RowActions = ({ name, onEdit, onDelete }: Props): ReactNode =>
  useCatalog().isAdmin && (
    <Group gap="xs" display="inline-flex" wrap="nowrap">
      {onDelete && (
        <Button variant="default" size="xs" aria-label={`Delete ${name}`} onClick={onDelete}>
          Delete…
        </Button>
      )}
      <Button variant="default" size="xs" aria-label={`Edit ${name}`} onClick={onEdit}>
        Edit
      </Button>
    </Group>
  );
