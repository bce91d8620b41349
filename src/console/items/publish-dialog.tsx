import { Checkbox, Group, Text } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import { ImpactDialog } from '../forms/dialog.tsx';
import type { EditInput } from '../generated/api.ts';
import { languageName } from '../ui/words.ts';
import { type ItemForm, languagesIn } from './item-values.ts';

interface Props {
  form: ItemForm;
  /** Every text that can go live. */
  languages: string[];
  edit(languages: string[]): EditInput;
  onPublish(languages: string[]): void;
  onClose(): void;
}

/** A text that waits as a draft may be someone else's unfinished work, so it can be held back. */
export function PublishDialog({ form, languages, edit, onPublish, onClose }: Props): ReactNode {
  const [heldBack, setHeldBack] = useState<string[]>([]);
  const typed = languagesIn(form.changes);
  const chosen = languages.filter((language) => !heldBack.includes(language));
  return (
    <ImpactDialog
      title="What publishing will change"
      action="Publish"
      edit={edit(chosen)}
      state={{ isPending: form.isPending, failure: undefined }}
      onSubmit={() => onPublish(chosen)}
      onClose={onClose}
    >
      {languages.length === 0 ? (
        <Text size="sm">Its scopes and options go live.</Text>
      ) : (
        <Checkbox.Group
          label="Its scopes and options go live, with these texts"
          value={chosen}
          onChange={(ticked) => setHeldBack(languages.filter((language) => !ticked.includes(language)))}
        >
          <Group mt={6}>
            {languages.map((language) => (
              <Checkbox
                key={language}
                value={language}
                label={languageName(language)}
                disabled={typed.includes(language)}
              />
            ))}
          </Group>
        </Checkbox.Group>
      )}
    </ImpactDialog>
  );
}
