import type { Key } from '../access/key.ts';
import { maySeeItem, visibleItems } from '../access/visible-items.ts';
import type { Status } from '../catalog/item.ts';
import { normalizeLanguage } from '../catalog/primitives.ts';
import { requireScope } from '../selection/request/lookups.ts';
import { difference, type ItemSet, intersection, NONE, union } from '../selection/snapshot/item-set.ts';
import type { Snapshot } from '../selection/snapshot/snapshot.ts';

export interface ItemFilter {
  /** For each scope: an include value is one of these, or, with none given, it has any. */
  scopeValues?: readonly { scope: string; values: readonly string[] }[] | null;
  status?: Status | null;
  language?: string | null;
  parent?: string | null;
  topLevel?: boolean | null;
  hasDraft?: boolean | null;
}

/** The items that pass a filter, of those that the key may see. What it may not see takes no part in the test. */
export function findItems(snapshot: Snapshot, key: Key, filter: ItemFilter): ItemSet {
  const { status, parent, topLevel, hasDraft } = filter;
  const language = filter.language && normalizeLanguage(filter.language);
  const sets = (filter.scopeValues ?? []).map(({ scope, values }) => {
    const indexed = snapshot.scopes.get(requireScope(snapshot.catalog, scope).id);
    const names = indexed?.withOtherNames(values.map((value) => indexed.canonical(value))) ?? [];
    return (names.length > 0 ? indexed?.include.anyOf(names) : indexed?.include.any) ?? NONE;
  });
  if (status || language) {
    const readable = Object.entries(snapshot.translations).filter(
      ([name]) => key.level !== 'SELECT' || name === 'PUBLISHED',
    );
    const facets = readable.filter(([name]) => name === (status ?? name)).map(([, facet]) => facet);
    sets.push(union(facets.map((facet) => facet.anyOf(language ? [language] : facet.values()))));
  }
  if (parent != null) {
    const entry = snapshot.entry(parent);
    sets.push(entry && maySeeItem(snapshot, key, entry) ? snapshot.children.get(entry.item.uuid) : NONE);
  }
  const whether = (wanted: boolean, items: ItemSet): ItemSet => (wanted ? items : difference(snapshot.all, items));
  if (topLevel != null) sets.push(whether(!topLevel, snapshot.traits.get('child')));
  if (hasDraft != null) sets.push(whether(hasDraft, key.level === 'SELECT' ? NONE : snapshot.traits.get('drafted')));

  return [...sets, visibleItems(snapshot, key)].reduce(intersection);
}
