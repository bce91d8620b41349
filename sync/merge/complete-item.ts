import type { Translation } from '../../src/catalog/item.ts';
import type { ScopeValues } from '../../src/catalog/primitives.ts';
import { mapValues, own } from '../../src/common/records.ts';
import type { DrupalItem, ItemRecord } from '../drupal/format/content/read-item.ts';
import { onlyScopes } from '../drupal/format/scope-values.ts';
import type { ItemMemory } from '../drupal/memory/memory.ts';

export const isPublished = ({ translations }: Pick<DrupalItem, 'translations'>): boolean =>
  Object.values(translations).some(({ status }) => status === 'PUBLISHED');

export const withdrawn = (translation: Translation): Translation =>
  translation.status === 'PUBLISHED' ? { ...translation, status: 'ARCHIVED' } : translation;

/** Drupal's item, with what the source could not say filled in from what was known. */
export function completeItem(record: ItemRecord, known: ItemMemory | undefined, defaultScope: ScopeValues): DrupalItem {
  const { fields, partial } = record;
  const base = known?.base;
  // A translation that Drupal no longer has is archived, not erased.
  const earlier = mapValues(base?.translations ?? {}, (translation, language) =>
    partial && !partial.languages.includes(language) ? translation : withdrawn(translation),
  );
  const item = {
    ...fields,
    ...completeScope(fields, known, defaultScope),
    translations: { ...earlier, ...fields.translations },
  };
  if (!partial || partial.hasOriginal) return item;
  return base ? { ...item, language: base.language } : withUnseenOriginal(item, partial.languages);
}

function completeScope(
  { scope, scopeUnknown }: DrupalItem,
  known: ItemMemory | undefined,
  defaultScope: ScopeValues,
): Pick<DrupalItem, 'scope' | 'scopeUnknown'> {
  const isOwnField = (id: string): boolean => id === 'entity_item';
  const earlier = onlyScopes(known?.base.scope ?? {}, (id) => !isOwnField(id));
  const hasValues = (values: ScopeValues): boolean => Object.keys(values).some((id) => !isOwnField(id));
  // An empty scope read from a file is no knowledge of the one that the item has gained since.
  const wasKnown = known && !known.base.scopeUnknown && (known.liveHash !== null || hasValues(earlier));
  if (scopeUnknown && wasKnown) return { scope: { ...earlier, ...scope }, scopeUnknown: false };
  if (hasValues(defaultScope) && (scopeUnknown || !hasValues(scope)))
    return { scope: { ...defaultScope, ...scope }, scopeUnknown: false };
  return { scope, scopeUnknown };
}

/** JSON:API does not show an unpublished original, nor say its language. An archived blank holds its place. */
function withUnseenOriginal(item: DrupalItem, languages: readonly string[]): DrupalItem {
  const language = languages.find((code) => !own(item.translations, code)) ?? 'und';
  const { label } = item.translations[item.language] as Translation;
  const blank: Translation = { label, purpose: '', description: '', content: '', status: 'ARCHIVED' };
  return { ...item, language, translations: { [language]: blank, ...item.translations } };
}
