import type { Catalog } from '../catalog.ts';
import { InvalidInput, type Path } from '../errors.ts';
import { DEFAULT_FIELDS, excludeOf, type Item, type ItemFields, includeOf, isDependent } from '../item.ts';
import { own } from '../records.ts';

type Roles = readonly string[] | null | undefined;

/** No list means everyone. */
const admitsMore = (before: Roles, after: Roles): boolean =>
  before != null && (after == null || after.some((role) => !before.includes(role)));

const liftsOwnLimit = (before: ItemFields, after: ItemFields): boolean =>
  admitsMore(before.viewRoles, after.viewRoles) ||
  admitsMore(own(includeOf(before), 'role'), own(includeOf(after), 'role')) ||
  (own(excludeOf(before), 'role') ?? []).some((role) => !own(excludeOf(after), 'role')?.includes(role));

/** Whether some role could get the item afterwards that could not before. A dependent child has its parent's limits too. */
function widensAudience(catalog: Catalog, before: ItemFields, after: ItemFields): boolean {
  const throughParent = (fields: ItemFields): ItemFields =>
    (isDependent(fields) && catalog.item(fields.parent as string)) || DEFAULT_FIELDS;
  return liftsOwnLimit(before, after) || liftsOwnLimit(throughParent(before), throughParent(after));
}

/** Refuses to give these fields to an item if further roles would then get its live text in one of these languages. */
export function refuseToExpose(
  catalog: Catalog,
  item: Item,
  fields: ItemFields,
  languages: readonly string[],
  { path, remedy }: { path: Path; remedy: string },
): void {
  const exposed = languages.filter((language) => own(item.translations, language)?.status === 'PUBLISHED');
  if (exposed.length === 0 || !widensAudience(catalog, item, fields)) return;
  const message = `This would open the item to further roles while its live text in "${exposed.join('", "')}" stays as it is. ${remedy}`;
  throw new InvalidInput([{ path, message }]);
}
