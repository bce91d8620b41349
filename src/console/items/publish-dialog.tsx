import { Checkbox, Group, Text } from '@mantine/core';
import { difference, isEqual } from 'es-toolkit';
import { type ReactNode, useState } from 'react';
import { ImpactDialog } from '../forms/dialog.tsx';
import type { EditInput } from '../generated/api.ts';
import { languageName } from '../ui/words.ts';
import { DraftConflicts } from './draft-conflicts.tsx';
import { type DraftConflict, type ItemForm, languagesIn, type Publication } from './item-values.ts';

interface Props {
  form: ItemForm;
  /** The languages that can be published. */
  languages: string[];
  /** For each language that starts out unticked, the reason in a few words. */
  reasonsToWait: Record<string, string>;
  conflicts: DraftConflict[];
  edit(publication: Publication): EditInput;
  onPublish(publication: Publication): void;
  onDiscard(): void;
  onClose(): void;
}

/** A text that waits as a draft may be someone else's unfinished work, so it can be held back. */
export function PublishDialog({
  form,
  languages,
  reasonsToWait,
  conflicts,
  edit,
  onPublish,
  onDiscard,
  onClose,
}: Props): ReactNode {
  const [heldBack, setHeldBack] = useState(Object.keys(reasonsToWait));
  const typed = languagesIn(form.changes);
  const leftOut = difference(heldBack, typed);
  const chosen = difference(languages, leftOut);
  const atStake = conflicts.filter(
    ({ field }) => !leftOut.some((language) => field.startsWith(`translations.${language}.`)),
  );
  // The user agreed to overwrite the live values that were on the screen, so the agreement lapses if they change again.
  const [accepted, setAccepted] = useState<DraftConflict[]>();
  const overwrite =
    atStake.length > 0 && atStake.every((conflict) => accepted?.some((seen) => isEqual(seen, conflict)));
  return (
    <ImpactDialog
      title="What publishing will change"
      action="Publish"
      edit={edit({ languages: chosen })}
      disabled={atStake.length > 0 && !overwrite}
      state={{ isPending: form.isPending, failure: undefined }}
      onSubmit={() => onPublish({ languages: chosen, overwrite })}
      onClose={onClose}
    >
      <DraftConflicts form={form} conflicts={atStake} onDiscard={onDiscard}>
        <Checkbox
          label="Publish over the live values"
          checked={overwrite}
          onChange={(event) => setAccepted(event.currentTarget.checked ? atStake : undefined)}
        />
      </DraftConflicts>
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
                label={`${languageName(language)}${reasonsToWait[language] ? ` (${reasonsToWait[language]})` : ''}`}
                disabled={typed.includes(language)}
              />
            ))}
          </Group>
        </Checkbox.Group>
      )}
    </ImpactDialog>
  );
}
