import { BLANK_WORDING } from '../../src/catalog/item.ts';
import { mapValues } from '../../src/common/records.ts';
import type { Transaction } from '../../src/store/database/connection.ts';
import { ERASED_LABEL } from '../../src/store/history/erase.ts';

import type { SourceFields } from './fields.ts';

/**
 * Erases an item's texts from the state of every source. Its links stay, so that a source's copy is still known to
 * have been deleted here, and is not imported again.
 */
export async function eraseFromState(tx: Transaction, uuid: string): Promise<void> {
  for (const row of await tx.sourceItem.findMany({ where: { uuid } })) {
    const base: SourceFields = JSON.parse(row.base);
    const translations = mapValues(base.translations, ({ status }) => ({
      ...BLANK_WORDING,
      label: ERASED_LABEL,
      status,
    }));
    await tx.sourceItem.updateMany({
      where: { uuid, source: row.source },
      data: { base: JSON.stringify({ ...base, translations }), layout: null },
    });
  }
  await tx.syncConflict.deleteMany({ where: { kind: 'ITEM', subject: uuid } });
}
