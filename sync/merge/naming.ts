import { nameOfEdit } from '../../src/catalog/draft.ts';
import type { CatalogField, Lift, Naming, PlannedWrite } from '../../src/catalog/writes/restriction.ts';
import { same, valueAt } from '../../src/common/field-paths.ts';
import type { Field } from './conflict.ts';
import type { MergeContext } from './merge-items.ts';

const KINDS = { items: 'ITEM', agents: 'AGENT', scopes: 'SCOPE', settings: 'SETTINGS' } as const;

export const asMergeField = ({ collection, id, path }: CatalogField): Field => ({
  kind: KINDS[collection as keyof typeof KINDS],
  subject: id,
  path,
});

/**
 * A source names a restriction that it set, by changing it. One that was set here is not the source's to lift.
 *
 * @param missingBases Collects the items for which that cannot be told, since `memory` does not hold their bases.
 */
export function namedBySource(
  { catalog, memory, merger }: MergeContext,
  sideFiles: PlannedWrite,
  { assumeUnscoped }: { assumeUnscoped?: boolean },
  missingBases: Set<string>,
): Naming {
  /** Whether the catalog had this field of the item as Drupal did. */
  const wasDrupals = (uuid: string, path: readonly string[]): boolean => {
    if (memory.links.has(uuid) && !memory.items.has(uuid)) missingBases.add(uuid);
    return same(valueAt(memory.items.get(uuid)?.base, path), valueAt(catalog.item(uuid), path));
  };

  const namesSideEffect = ({ item, restriction, inDraft }: Lift, cause: CatalogField): boolean => {
    // Switching a filter off opens all of its items at once, and giving a child values is not about its parent.
    const isAccident = cause.path[0] === 'enabled' || cause.path[0] === 'scope';
    const isDrafted = inDraft && item.draft?.some((edit) => nameOfEdit(edit) === nameOfEdit(restriction));
    return !isAccident && !isDrafted && merger.took(asMergeField(cause)) && wasDrupals(item.uuid, restriction.path);
  };

  return (lift) => {
    const { item, restriction, sideEffectOf } = lift;
    if (sideFiles.names?.(lift)) return true;
    if (sideEffectOf) return namesSideEffect(lift, sideEffectOf);
    const [field, language = ''] = restriction.path;
    // An always include that a merge adds is Drupal's own, or a reference that has found its item.
    if (field === 'alwaysInclude' || (field === 'scopeUnknown' && assumeUnscoped)) return true;
    // A new translation must not bring back an item that was unpublished here.
    const stored = catalog.item(item.uuid);
    if (field === 'translations' && stored && !stored.translations[language])
      return (
        merger.took(asMergeField(restriction)) && wasDrupals(item.uuid, ['translations', stored.language, 'status'])
      );
    return merger.took(asMergeField(restriction));
  };
}
