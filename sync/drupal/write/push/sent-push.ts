import { withValueAt } from '../../../../src/common/field-paths.ts';
import type { Transaction } from '../../../../src/store/database/connection.ts';
import type { SourceFields } from '../../../state/fields.ts';
import { DEFAULT_SHARED_FIELDS } from '../../../state/fields.ts';
import type { ItemState, WithBases } from '../../../state/state.ts';
import { EMPTY_LINK } from '../../../state/state.ts';
import { saveState } from '../../../state/state-store.ts';
import type { SentPush } from '../../memory/memory.ts';
import { DRUPAL, type Memory, type SiteMemory } from '../../memory/memory.ts';
import { withConfigEdits } from './config-edits.ts';

/** This matches no hash from the site, so the next pull reads the item again. */
const PUSHED = 'pushed';

const NEW_ITEM: SourceFields = { ...DEFAULT_SHARED_FIELDS, language: '', translations: {} };

/**
 * Remembers that Drupal has these values from us. The next merge would otherwise take them for Drupal's own changes,
 * and let them overwrite an edit that was made here since. The items' bases must be loaded.
 */
export function saveArrived(
  tx: Transaction,
  memory: WithBases<Memory>,
  arrived: Pick<SentPush, 'items' | 'config'>,
  stillOpen?: SentPush,
): Promise<void> {
  // An item or config object that a pull has read since the push already has an up-to-date base, and is skipped.
  const items = arrived.items
    .filter(({ uuid, hash }) => (memory.links.get(uuid)?.liveHash ?? null) === hash)
    .map(({ uuid, hash, edits }): ItemState => {
      const known = memory.items.get(uuid);
      const before = known && hash !== null ? known.base : NEW_ITEM;
      const base = edits.reduce((fields, { path, to }) => withValueAt(fields, path, to), before);
      // The site has had the item now, so if it lacks it later, it has deleted it.
      return { ...EMPTY_LINK, layout: null, ...known, uuid, base, liveHash: PUSHED, gone: false, bornHere: false };
    });
  const edits = arrived.config
    .filter(({ name, hash }) => (memory.config.get(name)?.liveHash ?? null) === hash)
    .flatMap((object) => object.edits);
  const setup: SiteMemory = { ...withConfigEdits(memory.setup, edits), sentPush: stillOpen };
  return saveState(tx, DRUPAL.id, { setup, items });
}
