import { Button, Group } from '@mantine/core';
import type { ReactNode } from 'react';

interface Props {
  name: string;
  onEdit(): void;
  onDelete?: (() => void) | undefined;
}

export const RowActions = ({ name, onEdit, onDelete }: Props): ReactNode => (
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
