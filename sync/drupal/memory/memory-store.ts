import type { Client, Transaction } from '../../../src/store/database/connection.ts';
import { insertRows } from '../../../src/store/database/insert-rows.ts';
import { inPages } from '../../../src/store/database/pages.ts';
import type { SyncConflict } from '../../../src/store/generated/sqlite/client.ts';
import type { Conflict } from '../../merge/conflict.ts';
import {
  EMPTY_MEMORY,
  type ExportedFile,
  type ItemLink,
  type ItemMemory,
  type Memory,
  type MemoryUpdate,
} from './memory.ts';

const LINK = {
  uuid: true,
  drupalId: true,
  folder: true,
  path: true,
  fileHash: true,
  liveHash: true,
  gone: true,
  bornHere: true,
} as const;
const LINKS_IN_A_PAGE = 5_000;

export const toConflict = (row: SyncConflict): Conflict => ({
  ...(row as Pick<Conflict, 'id' | 'kind' | 'subject' | 'reason'>),
  path: JSON.parse(row.path),
  base: row.base === null ? undefined : JSON.parse(row.base),
  drupal: row.drupal === null ? undefined : JSON.parse(row.drupal),
});

export const loadConflicts = async (db: Client): Promise<Conflict[]> =>
  (await db.syncConflict.findMany({ orderBy: [{ kind: 'asc' }, { subject: 'asc' }, { path: 'asc' }] })).map(toConflict);

export async function loadSiteMemory(db: Client | Transaction): Promise<Memory['site']> {
  const site = await db.drupalSite.findFirst();
  return site ? JSON.parse(site.data) : EMPTY_MEMORY.site;
}

/** All that is remembered but the items' bases. */
export async function loadMemory(db: Client, folder?: string): Promise<Memory> {
  const links = new Map<string, ItemLink>();
  for (let after: string | undefined = ''; after !== undefined; ) {
    const page: ItemLink[] = await db.drupalItem.findMany({
      select: LINK,
      where: { uuid: { gt: after } },
      orderBy: { uuid: 'asc' },
      take: LINKS_IN_A_PAGE,
    });
    for (const link of page) links.set(link.uuid, link);
    after = page[LINKS_IN_A_PAGE - 1]?.uuid;
  }
  return {
    site: await loadSiteMemory(db),
    config: new Map((await db.drupalConfig.findMany()).map((row) => [row.name, row])),
    links,
    items: new Map(),
    conflicts: await loadConflicts(db),
    exported: folder === undefined ? new Map() : await loadExported(db, folder),
  };
}

export async function loadExported(db: Client, folder: string): Promise<Memory['exported']> {
  const rows = await db.exportedFile.findMany({ where: { folder } });
  return new Map(rows.map(({ path, hash, uuid, edits }) => [path, { path, hash, uuid, edits: JSON.parse(edits) }]));
}

/** `memory` with the bases of these items. */
export async function withBases(db: Client, memory: Memory, uuids: Iterable<string>): Promise<Memory> {
  const items = new Map<string, ItemMemory>();
  await inPages(
    [...uuids].filter((uuid) => memory.links.has(uuid)),
    async (page) => {
      for (const row of await db.drupalItem.findMany({ where: { uuid: { in: page } } }))
        items.set(row.uuid, { ...row, base: JSON.parse(row.base) });
    },
  );
  return { ...memory, items };
}

export const hasNews = ({ site, config, goneConfig, items, conflicts, superseded }: MemoryUpdate): boolean =>
  Boolean(site || conflicts || config.length + goneConfig.length + items.length + superseded.length);

export async function saveMemory(tx: Transaction, update: MemoryUpdate, folder?: string): Promise<void> {
  if (update.site) {
    const row = { id: 1, data: JSON.stringify(update.site) };
    await tx.drupalSite.upsert({ where: { id: 1 }, create: row, update: row });
  }
  for (const row of update.config)
    await tx.drupalConfig.upsert({ where: { name: row.name }, create: row, update: row });
  await tx.drupalConfig.deleteMany({ where: { name: { in: update.goneConfig } } });
  await inPages(update.items, async (page) => {
    await tx.drupalItem.deleteMany({ where: { uuid: { in: page.map(({ uuid }) => uuid) } } });
    await insertRows(
      tx,
      'DrupalItem',
      page.map((item) => ({ ...item, base: JSON.stringify(item.base) })),
    );
  });
  if (update.conflicts) {
    await tx.syncConflict.deleteMany();
    await insertRows(
      tx,
      'SyncConflict',
      update.conflicts.map((conflict) => ({
        ...conflict,
        path: JSON.stringify(conflict.path),
        base: JSON.stringify(conflict.base) ?? null,
        drupal: JSON.stringify(conflict.drupal) ?? null,
      })),
    );
  }
  if (folder !== undefined) await saveExported(tx, folder, [], update.superseded);
}

export async function saveExported(
  tx: Transaction,
  folder: string,
  files: readonly ExportedFile[],
  forgotten: readonly string[],
): Promise<void> {
  await inPages([...forgotten, ...files.map(({ path }) => path)], (paths) =>
    tx.exportedFile.deleteMany({ where: { folder, path: { in: paths } } }),
  );
  await inPages(files, (page) =>
    insertRows(
      tx,
      'ExportedFile',
      page.map((file) => ({ ...file, folder, edits: JSON.stringify(file.edits) })),
    ),
  );
}
