import { BLANK_WORDING } from '../../src/catalog/item.ts';
import type { Author } from '../../src/catalog/writes/author.ts';
import { mapValues } from '../../src/common/records.ts';
import { dropOverwrittenText } from '../../src/store/database/compact.ts';
import type { Transaction } from '../../src/store/database/connection.ts';
import { ERASED_LABEL, type Erased, eraseTexts } from '../../src/store/history/erase.ts';
import type { Store } from '../../src/store/store.ts';
import type { DrupalItem } from '../drupal/format/content/read-item.ts';
import { loadSiteMemory } from '../drupal/memory/memory-store.ts';
import { saveSentPush } from '../drupal/write/push/sent-push.ts';
import { quote } from '../notices.ts';
import { withLease } from '../run/lease.ts';

/** Erases a deleted item's texts from its history, from what is remembered of Drupal, and from the database's files. */
export async function eraseItem(store: Store, databaseUrl: string, author: Author, reference: string): Promise<Erased> {
  // A pull that is under way would write back what it has loaded.
  const erased = await withLease(store, () => eraseTexts(store, author, reference, eraseFromMemory));
  await dropOverwrittenText(databaseUrl);
  return erased;
}

/** The item's link stays, so that Drupal's copy is still known to have been deleted here, and is not read again. */
async function eraseFromMemory(tx: Transaction, uuid: string, labels: readonly string[]): Promise<void> {
  const remembered = await tx.drupalItem.findUnique({ where: { uuid } });
  if (remembered) {
    const base: DrupalItem = JSON.parse(remembered.base);
    const translations = mapValues(base.translations, ({ status }) => ({
      ...BLANK_WORDING,
      label: ERASED_LABEL,
      status,
    }));
    await tx.drupalItem.update({
      where: { uuid },
      data: { base: JSON.stringify({ ...base, translations }), layout: null },
    });
  }
  const site = await loadSiteMemory(tx);
  if (site.sentPush)
    await saveSentPush(tx, site, { ...site.sentPush, items: site.sentPush.items.filter((item) => item.uuid !== uuid) });
  await tx.syncConflict.deleteMany({ where: { kind: 'ITEM', subject: uuid } });
  await tx.exportedFile.updateMany({ where: { uuid }, data: { edits: '[]' } });

  // A run's notices are JSON, and name an item by its label in quotes.
  const inNotices = (label: string): string => JSON.stringify(quote(label)).slice(1, -1);
  for (const { id, notices } of await tx.syncRun.findMany({ select: { id: true, notices: true } })) {
    const erased = labels.reduce((text, label) => text.replaceAll(inNotices(label), inNotices(ERASED_LABEL)), notices);
    if (erased !== notices) await tx.syncRun.update({ where: { id }, data: { notices: erased } });
  }
}
