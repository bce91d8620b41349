import type { Author } from '../../src/catalog/writes/author.ts';
import { dropOverwrittenText } from '../../src/store/database/compact.ts';
import type { Transaction } from '../../src/store/database/connection.ts';
import { ERASED_LABEL, type Erased, eraseTexts } from '../../src/store/history/erase.ts';
import type { Store } from '../../src/store/store.ts';
import { eraseFromMemory } from '../drupal/memory/memory-store.ts';
import { quote } from '../notices.ts';
import { withLease } from '../run/lease.ts';
import { eraseFromState } from '../state/erase.ts';

/** Erases a deleted item's texts from its history, from the state of the sources, and from the database's files. */
export async function eraseItem(store: Store, databaseUrl: string, author: Author, reference: string): Promise<Erased> {
  // A pull that is under way would write back what it has loaded.
  const erased = await withLease(store, () => eraseTexts(store, author, reference, eraseFromSync));
  await dropOverwrittenText(databaseUrl);
  return erased;
}

async function eraseFromSync(tx: Transaction, uuid: string, labels: readonly string[]): Promise<void> {
  await eraseFromState(tx, uuid);
  await eraseFromMemory(tx, uuid);
  // A run's notices are JSON, and name an item by its label in quotes.
  const inNotices = (label: string): string => JSON.stringify(quote(label)).slice(1, -1);
  for (const { id, notices } of await tx.syncRun.findMany({ select: { id: true, notices: true } })) {
    const erased = labels.reduce((text, label) => text.replaceAll(inNotices(label), inNotices(ERASED_LABEL)), notices);
    if (erased !== notices) await tx.syncRun.update({ where: { id }, data: { notices: erased } });
  }
}
