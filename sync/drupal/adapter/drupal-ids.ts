import type { IdMap } from '../format/references.ts';
import type { SideFile } from '../format/side-file.ts';
import type { Memory } from '../memory/memory.ts';
import type { Site } from './site.ts';

export interface DrupalIds {
  /** The references that earlier merges, the side files and the user have resolved. */
  idMap: IdMap;
  /** By UUID, each item's id in Drupal. */
  externalIds: Map<string, string>;
}

/** Gathers Drupal's item ids. Where they disagree, the site counts most, then the user, then what was known before. */
export function drupalIdsOf(site: Site, memory: Memory, given: IdMap = new Map()): DrupalIds {
  const idMap: IdMap = new Map([
    ...memory.setup.bindings,
    ...site.sideFiles.flatMap((file) => idsOfSideFile(file, site)),
    ...given,
  ]);
  const claims = [
    ...claimsOf(idMap),
    ...[...memory.links.values()].flatMap(({ externalId, uuid }): Claim[] => (externalId ? [[externalId, uuid]] : [])),
    ...claimsOf(given),
    ...site.items.flatMap(({ drupalId, uuid }): Claim[] => (drupalId ? [[drupalId, uuid]] : [])),
  ];
  const owners = new Map(claims);
  const upheld = claims.filter(([id, uuid]) => owners.get(id) === uuid);
  return { idMap, externalIds: new Map(upheld.map(([id, uuid]) => [uuid, id])) };
}

type Claim = [drupalId: string, uuid: string];

const claimsOf = (idMap: IdMap): Claim[] =>
  [...idMap].flatMap(([reference, uuid]) =>
    uuid && reference.startsWith('drupal:') ? [[reference.slice('drupal:'.length), uuid]] : [],
  );

/**
 * A null in a side file says that an id belongs to none of the items that the file lists. If the folder has gained an
 * item since, the id may be that item's, so the nulls are dropped.
 */
function idsOfSideFile({ idMap, ids }: SideFile, { items }: Site): [string, string | null][] {
  const listsAll = items.every(({ uuid }) => ids.has(uuid));
  return [...idMap].filter(([, uuid]) => uuid !== null || listsAll);
}
