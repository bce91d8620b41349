import { own } from '../../common/records.ts';
import { conflictsOf, draftedFields, draftedTranslations, languageOfEdit, nameOfEdit, withDraft } from '../draft.ts';
import { InvalidInput, ScopewiseError } from '../errors.ts';
import { type Item, type Status, type Translation, wordingOf } from '../item.ts';
import { versionOf } from './version.ts';

/** The item without its drafted fields, and without the drafts of these languages. */
export const withoutDrafts = (item: Item, languages: readonly string[]): Item =>
  withDraft(
    item,
    (item.draft ?? []).filter((edit) => {
      const language = languageOfEdit(edit);
      return language !== undefined && !languages.includes(language);
    }),
  );

/**
 * The item with these languages published. Its drafted fields always go live too, since a drafted text may have been
 * written for the narrower audience that they set.
 */
export function published(item: Item, languages: readonly string[]): Item {
  const drafted = draftedTranslations(item);
  const publish = (language: string, index: number): [string, Translation] => {
    const wording = own(drafted, language) ?? requireTranslation(item, language, index);
    return [language, { ...wordingOf(wording), status: 'PUBLISHED' }];
  };
  return {
    ...withoutDrafts(item, languages),
    ...draftedFields(item),
    translations: { ...item.translations, ...Object.fromEntries(languages.map(publish)) },
  };
}

/** Refuses to publish edits over live values that changed after they were drafted. */
export function assertNoConflicts(stored: Item, drafted: Item, languages: readonly string[]): void {
  const staying = new Set(withoutDrafts(drafted, languages).draft);
  const fields = conflictsOf(drafted)
    .filter((edit) => !staying.has(edit))
    .map(nameOfEdit);
  if (fields.length === 0) return;
  throw new ScopewiseError(
    'CONFLICT',
    `Item ${stored.id} changed after its ${fields.join(', ')} was drafted. Publishing would overwrite that change, or deliver a later text more widely. Compare them, then discard the draft or publish it with overwrite.`,
    { currentVersion: versionOf(stored), draftConflicts: fields },
  );
}

export function withStatus(item: Item, languages: readonly string[], status: Status): Item {
  const changed = languages.map((language, index) => [
    language,
    { ...requireTranslation(item, language, index), status },
  ]);
  return { ...item, translations: { ...item.translations, ...Object.fromEntries(changed) } };
}

function requireTranslation(item: Item, language: string, index: number): Translation {
  const translation = own(item.translations, language);
  if (translation) return translation;
  throw new InvalidInput([{ path: ['languages', index], message: `The item has no translation in "${language}".` }]);
}
