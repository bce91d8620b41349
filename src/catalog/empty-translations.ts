import { mapValues, own } from '../common/records.ts';
import type { Item, Translation } from './item.ts';

type Texts = Pick<Item, 'language' | 'translations'>;

const isBlank = (translation: Translation | undefined): boolean => !/\S/.test(translation?.content ?? '');

/** The published translations with no content. A request in such a language would get nothing of the original's. */
export function emptyTranslations({ language, translations }: Texts): string[] {
  if (isBlank(own(translations, language))) return [];
  return Object.entries(translations).flatMap(([code, translation]) =>
    translation.status === 'PUBLISHED' && isBlank(translation) ? code : [],
  );
}

/** An import does not fail on an empty translation. It takes it as a draft, so that the original is delivered. */
export function withEmptyTranslationsAsDrafts<Value extends Texts>(item: Value): Value {
  const empty = emptyTranslations(item);
  if (empty.length === 0) return item;
  return {
    ...item,
    translations: mapValues(item.translations, (translation, language) =>
      empty.includes(language) ? { ...translation, status: 'DRAFT' } : translation,
    ),
  };
}
