import type { Site, SiteItem } from '../drupal/adapter/site.ts';
import type { SideFile } from '../drupal/format/side-file.ts';
import { type ExportedFile, type ItemLink, type Memory, wasOnSite } from '../drupal/memory/memory.ts';

/** References such as `drupal:12` and the UUIDs that they stand for. Null says that it is none of the items. */
export type IdMap = ReadonlyMap<string, string | null>;

/** The live hash of an item that the site would not show. */
export const HIDDEN = 'hidden';

/** An item that has to be merged. */
export interface Finding {
  /** As it is to be remembered. */
  link: ItemLink;
  found?: SiteItem;
  /** What has newly become of it, if the source lacks it. */
  fate?: 'DELETED' | 'HIDDEN';
  /** Its file was ours before it changed. */
  exported?: ExportedFile;
}

export interface Survey {
  findings: Finding[];
  /** Every link, as it is to be remembered. */
  links: ReadonlyMap<string, ItemLink>;
  idMap: IdMap;
}

/** Finds the items that need work, from hashes and links alone, so that a sync with few changes loads few bases. */
export function surveyItems(
  site: Site,
  memory: Memory,
  given: IdMap = new Map(),
  isWanted: (uuid: string) => boolean = () => false,
): Survey {
  const idMap: IdMap = new Map([
    ...memory.site.bindings,
    ...site.sideFiles.flatMap((file) => idsOfSideFile(file, site)),
    ...given,
  ]);
  const findings = new Map<string, Finding>();
  const links = new Map(memory.links);
  const note = (link: ItemLink, more: Omit<Finding, 'link'> = {}): void => {
    findings.set(link.uuid, { ...findings.get(link.uuid), ...more, link });
    links.set(link.uuid, link);
  };

  const exported = new Map([...memory.exported.values()].map((file) => [file.uuid, file]));
  const folder = site.covers?.live === false ? site.covers.folder : null;
  for (const found of site.items) {
    const link = links.get(found.uuid);
    if (found.record) {
      const place =
        found.path === undefined
          ? { liveHash: found.hash }
          : { folder, path: found.path, fileHash: found.hash, liveHash: null };
      const known = link ?? {
        uuid: found.uuid,
        drupalId: null,
        folder: null,
        path: null,
        fileHash: null,
        liveHash: null,
        bornHere: false,
      };
      note(
        { ...known, ...place, gone: false },
        { found, exported: found.path === undefined ? undefined : exported.get(found.uuid) },
      );
    } else if (link?.path && found.path !== undefined && found.path !== link.path)
      note({ ...link, folder, path: found.path });
    else if (link && isWanted(found.uuid)) note(link);
  }
  for (const uuid of site.hidden) {
    const link = links.get(uuid);
    if (link && link.liveHash !== HIDDEN) note({ ...link, liveHash: HIDDEN, gone: false }, { fate: 'HIDDEN' });
  }
  for (const link of deletedFrom(site, memory)) {
    note({ ...link, gone: true, liveHash: null, ...(folder && { fileHash: null }) }, { fate: 'DELETED' });
  }
  for (const link of withDrupalIds(links, site, idMap, given)) note(link);
  for (const { kind, subject } of memory.conflicts) {
    const link = kind === 'ITEM' && links.get(subject);
    if (link) note(link);
  }
  return { findings: [...findings.values()], links, idMap };
}

/** That an id is none of the items is not known of items that came after the side file. */
function idsOfSideFile({ idMap, ids }: SideFile, { items }: Site): [string, string | null][] {
  const knowsAll = items.every(({ uuid }) => ids.has(uuid));
  return [...idMap].filter(([, uuid]) => uuid !== null || knowsAll);
}

function deletedFrom({ covers, items, hidden }: Site, memory: Memory): ItemLink[] {
  if (!covers) return [];
  const present = new Set([...items.map(({ uuid }) => uuid), ...hidden]);
  const missing = [...memory.links.values()].filter(({ uuid, gone }) => !gone && !present.has(uuid));
  if (covers.live) return missing.filter(wasOnSite);
  // A checkout that has moved is still the same folder, which shows in the items that it has at their old paths.
  const folders = new Set<string | null>([covers.folder]);
  for (const { uuid, path } of items) {
    const link = memory.links.get(uuid);
    if (link && link.path === path) folders.add(link.folder);
  }
  return missing.filter(({ folder }) => folders.has(folder));
}

/** The links whose Drupal id changes. A source's word counts most, then the user's, then what was known. */
function withDrupalIds(links: ReadonlyMap<string, ItemLink>, site: Site, idMap: IdMap, given: IdMap): ItemLink[] {
  const ids = (map: IdMap): [string, string][] =>
    [...map].flatMap(([reference, uuid]) =>
      uuid && reference.startsWith('drupal:') ? [[reference.slice('drupal:'.length), uuid]] : [],
    );
  const known = (items: Iterable<{ uuid: string; drupalId?: string | null }>): [string, string][] =>
    [...items].flatMap(({ drupalId, uuid }) => (drupalId ? [[drupalId, uuid]] : []));
  const claims = [...ids(idMap), ...known(links.values()), ...ids(given), ...known(site.items)];
  const owners = new Map(claims);
  const idOf = new Map(claims.filter(([id, uuid]) => owners.get(id) === uuid).map(([id, uuid]) => [uuid, id]));
  return [...links.values()].flatMap((link) => {
    const drupalId = idOf.get(link.uuid) ?? null;
    return drupalId === link.drupalId ? [] : [{ ...link, drupalId }];
  });
}
