import { DEFAULT_FIELDS } from '../../../../src/catalog/item.ts';
import { type Difference, withValueAt } from '../../../../src/common/field-paths.ts';
import type { Transaction } from '../../../../src/store/database/connection.ts';
import type { DrupalItem } from '../../format/content/read-item.ts';
import { EMPTY_LINK, type ItemMemory, type Memory, type SiteMemory } from '../../memory/memory.ts';
import { saveMemory } from '../../memory/memory-store.ts';
import { type ConfigEdit, withConfigEdits } from './config-edits.ts';

/** What a push sends, in our words. It is stored before the push starts, and kept until the push is known to have ended. */
export interface SentPush {
  /** The site stores this in the transaction of the push, so a later pull can ask whether it arrived. */
  id: string;
  run: number;
  /** Each `hash` is the one that the site had before the push. Null is for something new. */
  items: { uuid: string; hash: string | null; edits: Difference[] }[];
  config: { name: string; hash: string | null; edits: ConfigEdit[] }[];
  /** A pull through Drush has not found it on the site. It may be running there still, so later pulls look again. */
  wasMissing?: boolean;
}

/** This matches no hash from the site, so the next pull reads the item again. */
const PUSHED = 'pushed';

const { priority, parent, subcontextType, inheritScope, scope, scopeUnknown } = DEFAULT_FIELDS;
const NEW_ITEM: DrupalItem = {
  ...{ priority, parent, subcontextType, inheritScope, scope, scopeUnknown },
  language: '',
  translations: {},
};

export const saveSentPush = (tx: Transaction, site: SiteMemory, sentPush: SentPush | undefined): Promise<void> =>
  saveMemory(tx, { site: { ...site, sentPush }, config: [], goneConfig: [], items: [], superseded: [] });

/**
 * Remembers that Drupal has these values from us. The next merge would otherwise take them for Drupal's own changes,
 * and let them overwrite an edit that was made here since. `memory.items` must hold the items.
 */
export function saveArrived(
  tx: Transaction,
  memory: Memory,
  arrived: Pick<SentPush, 'items' | 'config'>,
  stillOpen?: SentPush,
): Promise<void> {
  // Whatever has been read again since the push is already remembered as it is now.
  const items = arrived.items
    .filter(({ uuid, hash }) => (memory.links.get(uuid)?.liveHash ?? null) === hash)
    .map(({ uuid, hash, edits }): ItemMemory => {
      const known = memory.items.get(uuid);
      const before = known && hash !== null ? known.base : NEW_ITEM;
      const base = edits.reduce((fields, { path, to }) => withValueAt(fields, path, to), before);
      // The site has had the item now, so if it lacks it later, it has deleted it.
      return { ...EMPTY_LINK, layout: null, ...known, uuid, base, liveHash: PUSHED, gone: false, bornHere: false };
    });
  const edits = arrived.config
    .filter(({ name, hash }) => (memory.config.get(name)?.liveHash ?? null) === hash)
    .flatMap((object) => object.edits);
  const site = { ...withConfigEdits(memory.site, edits), sentPush: stillOpen };
  return saveMemory(tx, { site, items, config: [], goneConfig: [], superseded: [] });
}
