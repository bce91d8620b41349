import { isDeepStrictEqual } from 'node:util';
import { InvalidInput } from '../errors.ts';
import {
  type Draft,
  type Item,
  type ItemFields,
  type Status,
  sameWording,
  type Translation,
  wordingOf,
} from '../item.ts';
import { omit, own, patched } from '../records.ts';

export const NO_DRAFT: Draft = { fields: {}, translations: {} };

/** The item with this draft, less whatever in it is no change. */
export function withDraft(item: Item, draft: Draft): Item {
  const fields = Object.entries(draft.fields).filter(
    ([field, value]) => !isDeepStrictEqual(value, item[field as keyof ItemFields]),
  );
  const translations = Object.entries(draft.translations).filter(([language, wording]) => {
    const live = own(item.translations, language);
    return !live || !sameWording(live, wording);
  });
  const changed = { fields: Object.fromEntries(fields), translations: Object.fromEntries(translations) };
  return { ...item, draft: fields.length + translations.length > 0 ? changed : null };
}

/** Drafted fields always go live with a text: it may have been written for a narrower audience that they set. */
export function published(item: Item, languages: readonly string[]): Item {
  const { fields, translations } = item.draft ?? NO_DRAFT;
  const publish = (language: string, index: number): [string, Translation] => {
    const wording = own(translations, language) ?? requireTranslation(item, language, index);
    return [language, { ...wordingOf(wording), status: 'PUBLISHED' }];
  };
  const live = {
    ...patched<Item>(item, fields),
    translations: { ...item.translations, ...Object.fromEntries(languages.map(publish)) },
  };
  return withDraft(live, { fields: {}, translations: omit(translations, languages) });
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
