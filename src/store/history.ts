import { ScopewiseError } from '../catalog/errors.ts';
import { type Item, withDraftsPublished } from '../catalog/item.ts';
import type { Client } from './connection.ts';
import type { Revision } from './generated/sqlite/client.ts';
import { itemOf } from './revisions.ts';

/** The item as a revision has it. A draft is shown as it would have been published, over what was live then. */
export async function itemAtRevision(db: Client, id: number): Promise<Item> {
  const include = { translations: true };
  const revision = await db.revision.findUnique({ where: { id }, include });
  if (!revision) throw new ScopewiseError('NOT_FOUND', `There is no revision ${id}.`);
  if (!revision.draft) return itemOf(revision);
  const where = { itemUuid: revision.itemUuid, draft: false, id: { lt: id } };
  return withDraftsPublished(
    itemOf(await db.revision.findFirstOrThrow({ where, orderBy: { id: 'desc' }, include }), revision),
  );
}

/** What a revision changed: the item as the revision before had it, or for a live revision the live one before. */
export async function itemBeforeRevision(
  db: Client,
  { id, itemUuid, draft }: Pick<Revision, 'id' | 'itemUuid' | 'draft'>,
): Promise<Item | undefined> {
  const earlier = await db.revision.findFirst({
    where: { itemUuid, id: { lt: id }, ...(!draft && { draft }) },
    orderBy: { id: 'desc' },
    select: { id: true },
  });
  return earlier ? itemAtRevision(db, earlier.id) : undefined;
}
