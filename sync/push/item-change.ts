import { same } from '../../src/catalog/field-paths.ts';
import type { Item, Status, Translation } from '../../src/catalog/item.ts';
import { own } from '../../src/catalog/records.ts';
import { entityValue, SIMPLE_FIELD_NAMES, SIMPLE_FIELDS, singleValue } from '../content/field-values.ts';
import { type DrupalItem, WORDING_FIELDS } from '../content/read-item.ts';
import { isPublished } from '../merge/complete-item.ts';
import { onlyScopes, rowsOf } from '../scope-values.ts';
import type { Target } from '../target.ts';
import { mapOf, type Tree } from '../yaml/tree.ts';

type DrupalFields = Map<string, Tree[]>;

/** The fields of an item that differ from the site's, in Drupal's names. */
export interface ItemChange {
  shared: DrupalFields;
  /** In the order of saving. The first also carries the shared fields. */
  translations: { language: string; fields: DrupalFields }[];
}

/** Nothing, if the site has all that it can hold. `base` is left out for an item that it lacks. */
export function itemChange(item: Item, base: DrupalItem | undefined, target: Target): ItemChange | undefined {
  const shared = sharedChanges(item, base, target);
  const isLive = isPublished(item) || (base !== undefined && isPublished(base));
  const translations = [...new Set([item.language, ...Object.keys(item.translations)])].flatMap((language) => {
    const fields = translationChanges(
      item.translations[language] as Translation,
      own(base?.translations ?? {}, language),
      isLive,
      !base && language === item.language,
    );
    return fields.size > 0 ? [{ language, fields }] : [];
  });
  if (translations.length > 0 || !base) return { shared, translations };
  if (shared.size === 0) return undefined;
  // Saved through a draft translation, the change would wait in a pending revision.
  const [language = base.language] =
    Object.entries(base.translations).find(([, { status }]) => status === 'PUBLISHED') ?? [];
  return { shared, translations: [{ language, fields: new Map() }] };
}

function sharedChanges(item: Item, base: DrupalItem | undefined, target: Target): DrupalFields {
  const fields: DrupalFields = new Map();
  for (const field of SIMPLE_FIELD_NAMES) {
    const { name, values } = SIMPLE_FIELDS[field];
    if (item[field] !== base?.[field] && target.hasField(name)) fields.set(name, values(item));
  }
  const differs = (keep: (id: string) => boolean): boolean =>
    !same(onlyScopes(item.scope, keep), onlyScopes(base?.scope ?? {}, keep));
  const hasGlobalField = target.hasField('is_global');
  const hasEntityField = target.hasField(target.entityField);
  const inScopeField = (id: string): boolean =>
    target.hasScope(id) &&
    (id === 'entity_item'
      ? !hasEntityField && own(base?.scope ?? {}, id) !== undefined
      : id !== 'global' || !hasGlobalField);
  if (hasGlobalField && differs((id) => id === 'global'))
    fields.set('is_global', singleValue(item.scope.global !== undefined));
  if (hasEntityField && differs((id) => id === 'entity_item'))
    fields.set(target.entityField, (item.scope.entity_item ?? []).map(entityValue));
  if (target.hasField('scope') && differs(inScopeField)) {
    fields.set(
      'scope',
      rowsOf(onlyScopes(item.scope, inScopeField)).map(([id, value]) =>
        mapOf({ scope_id: target.scopeName(id), value }),
      ),
    );
  }
  return fields;
}

function translationChanges(
  ours: Translation,
  theirs: Translation | undefined,
  isLive: boolean,
  isFirstSave: boolean,
): DrupalFields {
  const status = isFirstSave ? ours.status : statusToSend(ours, theirs, isLive);
  const fields: DrupalFields = new Map();
  if (!status) return fields;
  for (const field of WORDING_FIELDS) {
    if (ours[field] !== (theirs?.[field] ?? '')) fields.set(field, ours[field] === '' ? [] : singleValue(ours[field]));
  }
  // Only when it changes, so that a state of the site's own workflow stays.
  if (status !== theirs?.status)
    fields
      .set('status', singleValue(status === 'PUBLISHED'))
      .set('moderation_state', singleValue(status.toLowerCase()));
  return fields;
}

/** In Drupal a draft of a published item is a pending revision, which unpublishes nothing and blocks later pushes. */
function statusToSend({ status }: Translation, theirs: Translation | undefined, isLive: boolean): Status | undefined {
  if (status === 'DRAFT' && isLive) return theirs?.status === 'PUBLISHED' ? 'ARCHIVED' : undefined;
  return status === 'ARCHIVED' && !theirs ? undefined : status;
}
