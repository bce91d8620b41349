import { asList, asMap, packTree, type Tree, type TreeMap, Verbatim } from '../yaml/tree.ts';
import { safeText } from '../yaml/write.ts';
import { WORDING_FIELDS } from './read-item.ts';

/** Takes the place of a text in a layout, since the catalog has the text itself. */
const WORDING_MARK = true;

/** An item's layout is its file without its texts: the keys, their order, and the values that have no meaning here. */
export function layoutOf(document: Tree | undefined): string {
  const layout = asMap(document);
  layout.set('default', withoutWording(layout.get('default')));
  const translations = asMap(layout.get('translations'));
  for (const [code, section] of translations) translations.set(code, withoutWording(section));
  if (translations.size > 0) layout.set('translations', translations);
  return packTree(layout);
}

/**
 * Whether Drupal wrote a value in a form that it misreads, such as an unquoted `0o17`. We would quote it and so change
 * the file, which is why the layout keeps it until it is edited.
 */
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
