import type { Status } from '../catalog/item.ts';
import { normalizeLanguage } from '../catalog/primitives.ts';
import { requireScope } from '../selection/request.ts';
import type { Entry } from '../selection/snapshot/entry.ts';
import { difference, type ItemSet, intersection, NONE, union, where } from '../selection/snapshot/item-set.ts';
import type { Snapshot } from '../selection/snapshot/snapshot.ts';
import type { Key } from './key.ts';
import { maySeeItem, maySeeTranslation, visibleItems } from './visible-items.ts';

export interface ItemFilter {
  /** For each scope: an include value is one of these, or, with none given, it has any. */
  scopeValues?: readonly { scope: string; values: readonly string[] }[] | null;
  status?: Status | null;
  language?: string | null;
  parent?: string | null;
  topLevel?: boolean | null;
  hasDraft?: boolean | null;
  /** Its id, or words that all stand in one translation, in any letter case. No index covers this. */
  text?: string | null;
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

  const indexed = [...sets, visibleItems(snapshot, key)].reduce(intersection);
  const test = filter.text?.trim() && textTest(key, filter.text);
  return test ? where(indexed, (rank) => test(snapshot.order.at(rank))) : indexed;
}

const WORDS_AT_MOST = 10;

function textTest(key: Key, text: string): (entry: Entry) => boolean {
  const words = text.trim().split(/\s+/, WORDS_AT_MOST);
  const patterns = words.map((word) => new RegExp(word.slice(0, 200).replace(/[\\^$.*+?()[\]{}|]/g, '\\$&'), 'i'));
  return ({ blocks, item }) =>
    String(item.id) === words.join(' ') ||
    blocks.some((block) => {
      const { label, purpose, content } = block.translation;
      return (
        maySeeTranslation(key, block) &&
        patterns.every((word) => word.test(label) || word.test(purpose) || word.test(content))
      );
    });
}
