import { once } from 'es-toolkit';
import { nameOfEdit } from '../../src/catalog/draft.ts';
import { DEFAULT_FIELDS } from '../../src/catalog/item.ts';
import type { CatalogField, Lift, Naming, PlannedWrite } from '../../src/catalog/writes/restriction.ts';
import { same, valueAt } from '../../src/common/field-paths.ts';
import { itemLifts, neverIncluding } from '../../src/guard/item-lifts.ts';
import type { DrupalItem } from '../drupal/format/content/read-item.ts';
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
  { catalog, site, memory, merger }: MergeContext,
  sideFiles: PlannedWrite,
  { assumeUnscoped }: { assumeUnscoped?: boolean },
  missingBases: Set<string>,
): Naming {
  const baseOf = (uuid: string): DrupalItem | undefined => {
    if (memory.links.has(uuid) && !memory.items.has(uuid)) missingBases.add(uuid);
    return memory.items.get(uuid)?.base;
  };

  /** Whether the catalog had this field of the item as Drupal did. */
  const wasDrupals = (uuid: string, path: readonly string[]): boolean =>
    same(valueAt(baseOf(uuid), path), valueAt(catalog.item(uuid), path));

  const namesSideEffect = ({ item, restriction, inDraft }: Lift, cause: CatalogField): boolean => {
    // Switching a filter off opens all of its items at once, and giving a child values is not about its parent.
    const isAccident = cause.path[0] === 'enabled' || cause.path[0] === 'scope';
    const isDrafted = inDraft && item.draft?.some((edit) => nameOfEdit(edit) === nameOfEdit(restriction));
    return !isAccident && !isDrafted && merger.took(asMergeField(cause)) && wasDrupals(item.uuid, restriction.path);
  };

  const onSite = once(() => new Set(site.items.map(({ uuid }) => uuid)));
  /** Drupal may free a child only from a parent that it still has, and that has no restriction of ours. */
  const isDrupalsParent = (uuid: string): boolean => {
    const [parent, base] = [catalog.item(uuid), baseOf(uuid)];
    if (!parent) return true;
    if (!base || !onSite().has(uuid)) return false;
    const asInDrupal = { ...parent, ...DEFAULT_FIELDS, ...base };
    const barredInDrupal = (agent: string): boolean =>
      new Map(memory.site.agents).get(agent)?.neverInclude?.some((reference) => catalog.item(reference) === parent) ??
      false;
    return (
      itemLifts({ before: catalog, after: catalog, was: parent, now: asInDrupal }).length === 0 &&
      (neverIncluding(catalog).get(uuid) ?? []).every(barredInDrupal)
    );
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
    const leavesParent = (field === 'parent' || field === 'inheritScope') && stored?.parent;
    if (leavesParent && !isDrupalsParent(leavesParent)) return false;
    return merger.took(asMergeField(restriction));
  };
}
