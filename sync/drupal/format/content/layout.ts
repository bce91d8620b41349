import { asList, asMap, packTree, type Tree, type TreeMap, Verbatim } from '../yaml/tree.ts';
import { safeText } from '../yaml/write.ts';
import { WORDING_FIELDS } from './read-item.ts';

/** Stands in a layout where the catalog holds the text. */
const WORDING_MARK = true;

/** An item's file without its wording: the keys, their order, and whatever has no meaning here. */
export function layoutOf(document: Tree | undefined): string {
  const layout = asMap(document);
  layout.set('default', withoutWording(layout.get('default')));
  const translations = asMap(layout.get('translations'));
  for (const [code, section] of translations) translations.set(code, withoutWording(section));
  if (translations.size > 0) layout.set('translations', translations);
  return packTree(layout);
}

/** Written by Drupal in a form that it misreads. We would quote that, so it stays in the layout until it is edited. */
export const isMisread = (value: Tree | undefined): boolean =>
  value instanceof Verbatim ? typeof value.value === 'number' : typeof value === 'string' && safeText(value) !== value;

function withoutWording(tree: Tree | undefined): TreeMap {
  const section = asMap(tree);
  for (const field of WORDING_FIELDS) {
    const [first, ...rest] = asList(section.get(field));
    const properties = asMap(first);
    const value = properties.get('value') ?? '';
    if (value !== '' && !isMisread(value)) section.set(field, [properties.set('value', WORDING_MARK), ...rest]);
  }
  return section;
}
