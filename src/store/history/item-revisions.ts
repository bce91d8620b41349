import { withDraftsPublished } from '../../catalog/draft.ts';
import { ScopewiseError } from '../../catalog/errors.ts';
import type { Item } from '../../catalog/item.ts';
import type { Client } from '../database/connection.ts';
import type { Revision } from '../generated/sqlite/client.ts';
import { itemOf, loadRevisions, type WholeRevision } from '../revisions.ts';

const loadRevision = async (db: Client, id: number): Promise<WholeRevision | undefined> =>
  (await loadRevisions(db, [id])).get(id);

/** The item as a revision has it. A draft is shown as it would have been published, over what was live then. */
export async function itemAtRevision(db: Client, id: number): Promise<Item> {
  const revision = await loadRevision(db, id);
  if (!revision) throw new ScopewiseError('NOT_FOUND', `There is no revision ${id}.`);
  if (!revision.draft) return itemOf(revision);
  const where = { itemUuid: revision.itemUuid, draft: false, id: { lt: id } };
  const live = await db.revision.findFirstOrThrow({ where, orderBy: { id: 'desc' }, select: { id: true } });
  return withDraftsPublished(itemOf((await loadRevision(db, live.id)) as WholeRevision, revision));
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
