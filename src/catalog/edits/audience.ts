import { InvalidInput, type Path } from '../errors.ts';
import type { Item, ItemFields } from '../item.ts';
import { own } from '../primitives.ts';

type Roles = readonly string[] | null | undefined;

/** No list means everyone. */
const admitsMore = (before: Roles, after: Roles): boolean =>
  before != null && (after == null || after.some((role) => !before.includes(role)));

/** Whether some role could get the item afterwards that could not before. */
const widensAudience = (before: ItemFields, after: ItemFields): boolean =>
  admitsMore(before.viewRoles, after.viewRoles) ||
  admitsMore(own(before.scope, 'role'), own(after.scope, 'role')) ||
  (own(before.exclude, 'role') ?? []).some((role) => !own(after.exclude, 'role')?.includes(role));

/** Refuses to give these fields to an item if further roles would then get its live text in one of these languages. */
export function refuseToExpose(
  item: Item,
  fields: ItemFields,
  languages: readonly string[],
  { path, remedy }: { path: Path; remedy: string },
): void {
  const exposed = languages.filter((language) => own(item.translations, language)?.status === 'PUBLISHED');
  if (exposed.length === 0 || !widensAudience(item, fields)) return;
  const message = `This would open the item to further roles while its live text in "${exposed.join('", "')}" stays as it is. ${remedy}`;
  throw new InvalidInput([{ path, message }]);
}
