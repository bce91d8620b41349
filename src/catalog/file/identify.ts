import { v5 as uuidOfName } from 'uuid';
import { own } from '../../common/records.ts';
import type { Catalog } from '../catalog.ts';
import { InvalidInput, type Problem } from '../errors.ts';
import { originalOf } from '../item.ts';
import { referencesIn } from '../references.ts';
import type { IdOwner } from '../writes/change-set.ts';
import type { FileItem, ParsedCatalogFile } from './format.ts';

export interface ItemIdentity {
  id: number;
  uuid: string;
}

export interface Identities {
  /** For each item of the file, in its order. */
  readonly items: readonly ItemIdentity[];
  /** The ids that the file gives to new items, and those of its deleted items. */
  readonly idOwners: ReadonlyMap<number, IdOwner>;
  /** The UUID of the item that the file knows by this id. */
  uuidOf(reference: string): string | undefined;
  /** A reference of the file's, as it must read in the catalog to name the same item. */
  follow(reference: string): string;
}

const NAMESPACE = '6b1f3c0e-52a7-4d1b-9a55-0d6c7e8f21b4';

export const uuidFromName = (name: string): string => uuidOfName(name, NAMESPACE);

/**
 * An id and a UUID for each item of a file. A UUID that the file leaves out is derived from the id or the label, so that
 * importing the file again finds the same items. An id belongs to one item for good, so an item whose id is another's
 * here gets a new one.
 */
export function identify(catalog: Catalog, file: ParsedCatalogFile, defaultLanguage: string): Identities {
  const statedIds = [...file.items, ...file.deletedItems].flatMap(({ id }) => id ?? []);
  const namedIds = [...referencesIn(file.agents, file.checks)].map(Number);
  const freeIds = catalog.freeItemIds(new Set([...statedIds, ...namedIds]));
  const problems: Problem[] = [];
  const labelCounts = new Map<string, number>();

  const uuidOfItem = (item: FileItem, refuse: (message: string) => void): string => {
    if (item.uuid) return item.uuid;
    if (!item.id) {
      const label = own(item.translations, item.language ?? defaultLanguage)?.label ?? '';
      labelCounts.set(label, (labelCounts.get(label) ?? 0) + 1);
      return uuidFromName(`label:${labelCounts.get(label)}:${label}`);
    }
    const derived = uuidFromName(`id:${item.id}`);
    const owner = catalog.ownerOf(item.id) ?? derived;
    if (owner === derived || catalog.idOwners.get(item.id)?.fromFile) return owner;
    refuse(
      `${describeOwner(catalog, item.id)} Give this item the free id ${freeIds.next().value}, or add "uuid: ${owner}" if it is that item.`,
    );
    return derived;
  };

  const idOwners = new Map<number, IdOwner>();
  const byFileId = new Map<string, ItemIdentity>();
  const seenUuids = new Set<string>();
  const items = file.items.map((item, index): ItemIdentity => {
    const refuse = (key: string, message: string): void => void problems.push({ path: ['items', index, key], message });
    const uuid = uuidOfItem(item, (message) => refuse('id', message));
    const known = catalog.idOf(uuid);
    const id = known ?? (item.id && !catalog.ownerOf(item.id) ? item.id : freeIds.next().value);
    if (byFileId.has(String(item.id))) refuse('id', `Another item in the file has the id ${item.id}.`);
    else if (seenUuids.has(uuid)) refuse('uuid', `Another item in the file has the UUID ${uuid}.`);
    if (known === undefined && id === item.id) idOwners.set(id, { uuid, fromFile: true });
    if (item.id) byFileId.set(String(item.id), { id, uuid });
    seenUuids.add(uuid);
    return { id, uuid };
  });
  if (problems.length > 0) throw new InvalidInput(problems);

  const deleted = new Map<string, string>();
  for (const { id, uuid } of file.deletedItems) {
    // Someone may have written the item back into the file by hand.
    if (byFileId.has(String(id)) || seenUuids.has(uuid)) continue;
    const known = catalog.idOf(uuid);
    if (known === undefined && !catalog.ownerOf(id)) idOwners.set(id, { uuid, fromFile: false });
    else if (known !== id) deleted.set(String(id), uuid);
  }
  return {
    items,
    idOwners,
    uuidOf: (reference) => byFileId.get(reference)?.uuid ?? deleted.get(reference),
    follow: (reference) => byFileId.get(reference)?.id.toString() ?? deleted.get(reference) ?? reference,
  };
}

function describeOwner(catalog: Catalog, id: number): string {
  const item = catalog.items.get(id);
  return item
    ? `The id ${id} belongs to ${JSON.stringify(originalOf(item).label)}, which no file brought in under it.`
    : `The id ${id} belonged to an item that was deleted, and is not given to another.`;
}
