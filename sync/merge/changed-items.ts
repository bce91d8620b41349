import type { Reading, SourceItem } from '../source.ts';
import type { ItemLink, SourceState } from '../state/state.ts';
import { EMPTY_LINK, wasInSource } from '../state/state.ts';

/** Stands for the live hash of an item that the source would not show. */
const HIDDEN_HASH = 'hidden';

/** An item that has to be merged. */
export interface ChangedItem {
  /** The link as it is to be stored. */
  link: ItemLink;
  /** The item, if the source read it anew. */
  found?: SourceItem;
  /** Set if the source has deleted or hidden the item since the last pull. */
  removal?: 'DELETED' | 'HIDDEN';
}

export interface ChangedItems {
  changed: ChangedItem[];
  /** The links of all items, as they are to be stored. */
  links: SourceState['links'];
}

/**
 * Finds the items that have to be merged. It looks only at hashes and links, so that a sync with few changes loads few
 * bases. `isWanted` adds items that have not changed.
 */
export function findChangedItems(
  reading: Reading,
  state: SourceState,
  isWanted: (uuid: string) => boolean = () => false,
): ChangedItems {
  const changed = new Map<string, ChangedItem>();
  const links = new Map(state.links);
  const note = (link: ItemLink, more: Omit<ChangedItem, 'link'> = {}): void => {
    changed.set(link.uuid, { ...changed.get(link.uuid), ...more, link });
    links.set(link.uuid, link);
  };
  const folder = reading.covers?.live === false ? reading.covers.folder : null;

  for (const found of reading.items) {
    const link = links.get(found.uuid);
    if (found.record) {
      const place =
        found.path === undefined
          ? { liveHash: found.hash }
          : { folder, path: found.path, fileHash: found.hash, liveHash: null };
      note({ uuid: found.uuid, ...EMPTY_LINK, ...link, ...place, gone: false }, { found });
    } else if (link?.path && found.path !== undefined && found.path !== link.path)
      note({ ...link, folder, path: found.path });
    else if (link && isWanted(found.uuid)) note(link);
  }
  for (const uuid of reading.hidden ?? []) {
    const link = links.get(uuid);
    if (link && link.liveHash !== HIDDEN_HASH)
      note({ ...link, liveHash: HIDDEN_HASH, gone: false }, { removal: 'HIDDEN' });
  }
  for (const link of deletedFrom(reading, state)) {
    note({ ...link, gone: true, liveHash: null, ...(folder && { fileHash: null }) }, { removal: 'DELETED' });
  }
  for (const link of reading.externalIds ? links.values() : []) {
    const externalId = reading.externalIds?.get(link.uuid) ?? null;
    if (externalId !== link.externalId) note({ ...link, externalId });
  }
  // A conflict stays open only if the merge finds it again.
  for (const { kind, subject } of state.conflicts) {
    const link = kind === 'ITEM' && links.get(subject);
    if (link) note(link);
  }
  return { changed: [...changed.values()], links };
}

function deletedFrom({ covers, items, hidden = [] }: Reading, state: SourceState): ItemLink[] {
  if (!covers) return [];
  const present = new Set([...items.map(({ uuid }) => uuid), ...hidden]);
  const missing = [...state.links.values()].filter(({ uuid, gone }) => !gone && !present.has(uuid));
  if (covers.live) return missing.filter(wasInSource);
  // A checkout that has moved is still the same folder. It is recognised by having items at their old relative paths.
  const folders = new Set<string | null>([covers.folder]);
  for (const { uuid, path } of items) {
    const link = state.links.get(uuid);
    if (link && link.path === path) folders.add(link.folder);
  }
  return missing.filter(({ folder }) => folders.has(folder));
}
