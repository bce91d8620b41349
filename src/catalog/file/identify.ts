import { v5 as uuidOfName } from 'uuid';
import type { Catalog } from '../catalog.ts';
import { InvalidInput, type Problem } from '../errors.ts';
import { own } from '../records.ts';
import type { FileItem } from './format.ts';

export interface Identity {
  id: number;
  uuid: string;
}

const NAMESPACE = '6b1f3c0e-52a7-4d1b-9a55-0d6c7e8f21b4';

/**
 * An id and a UUID for each item of a file. What the file leaves out comes from the stored item that it matches, or is
 * derived from the id or the label, so that importing the file again finds the same items.
 */
export function identify(
  catalog: Catalog,
  items: readonly (FileItem & { language: string })[],
  awaitedIds: readonly number[],
): Identity[] {
  const freeIds = catalog.freeItemIds(new Set([...items.flatMap(({ id }) => id ?? []), ...awaitedIds]));
  const labelCounts = new Map<string, number>();
  const uuidOfLabel = ({ translations, language }: (typeof items)[number]): string => {
    const label = own(translations, language)?.label ?? '';
    labelCounts.set(label, (labelCounts.get(label) ?? 0) + 1);
    return uuidOfName(`label:${labelCounts.get(label)}:${label}`, NAMESPACE);
  };

  const problems: Problem[] = [];
  const seen = new Set<string | number>();
  const identities = items.map((item, index): Identity => {
    const uuid =
      item.uuid ??
      (item.id ? (catalog.items.get(item.id)?.uuid ?? uuidOfName(`id:${item.id}`, NAMESPACE)) : uuidOfLabel(item));
    const stored = catalog.item(uuid);
    const id = item.id ?? stored?.id ?? freeIds.next().value;
    const refuse = (key: string, message: string): unknown => problems.push({ path: ['items', index, key], message });
    const holder = catalog.items.get(id);
    if (seen.has(id)) refuse('id', `Another item in the file has the id ${id}.`);
    else if (seen.has(uuid)) refuse('uuid', `Another item in the file has the UUID ${uuid}.`);
    else if (stored && stored.id !== id)
      refuse('id', `The catalog has this UUID as item ${stored.id}. Use that id, or leave the id out.`);
    else if (holder && holder.uuid !== uuid) {
      refuse(
        'id',
        `The catalog's item ${id} is another one (${holder.uuid}). Leave the id out, or import with --prune.`,
      );
    }
    seen.add(id).add(uuid);
    return { id, uuid };
  });
  if (problems.length > 0) throw new InvalidInput(problems);
  return identities;
}
