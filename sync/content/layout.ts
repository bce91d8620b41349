import { asList, asMap, packTree, type Tree, type TreeMap } from '../yaml/tree.ts';
import { WORDING_FIELDS } from './read-item.ts';

/** Stands in a layout where the catalog holds the text. */
export const WORDING_MARK = true;

/** An item's file without its wording: the keys, their order, and whatever has no meaning here. */
export function layoutOf(document: Tree | undefined): string {
  const layout = asMap(document);
  layout.set('default', withoutWording(layout.get('default')));
  const translations = asMap(layout.get('translations'));
  for (const [code, section] of translations) translations.set(code, withoutWording(section));
  if (translations.size > 0) layout.set('translations', translations);
  return packTree(layout);
}

function withoutWording(tree: Tree | undefined): TreeMap {
  const section = asMap(tree);
  for (const field of WORDING_FIELDS) {
    const [first, ...rest] = asList(section.get(field));
    const properties = asMap(first);
    if ((properties.get('value') ?? '') !== '') section.set(field, [properties.set('value', WORDING_MARK), ...rest]);
  }
  return section;
}
