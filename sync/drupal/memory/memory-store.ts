import type { Client, Transaction } from '../../../src/store/database/connection.ts';
import { insertRows } from '../../../src/store/database/insert-rows.ts';
import { inPages } from '../../../src/store/database/pages.ts';
import type { SetupState, SourceState } from '../../state/state.ts';
import { loadSetup, loadState, saveState } from '../../state/state-store.ts';
import type { ConfigMemory, SentPush, SiteMemory } from './memory.ts';
import { DRUPAL, EMPTY_MEMORY, type ExportedFile, type Memory } from './memory.ts';

const asSiteMemory = (setup: SetupState): SiteMemory => ({ ...EMPTY_MEMORY.setup, ...setup });

export const loadSiteMemory = async (db: Client | Transaction): Promise<SiteMemory> =>
  asSiteMemory(await loadSetup(db, DRUPAL.id));

/** Adds what only Drupal stores to its state. Exported files are loaded only for `folder`. */
export const memoryOf = async (db: Client, state: SourceState, folder?: string): Promise<Memory> => ({
  ...state,
  setup: asSiteMemory(state.setup),
  config: new Map((await db.drupalConfig.findMany()).map((row) => [row.name, row])),
  exported: folder === undefined ? new Map() : await loadExported(db, folder),
});

export const loadMemory = async (db: Client, folder?: string): Promise<Memory> =>
  memoryOf(db, await loadState(db, DRUPAL.id), folder);

export async function loadExported(db: Client, folder: string): Promise<Memory['exported']> {
  const rows = await db.exportedFile.findMany({ where: { folder } });
  return new Map(rows.map(({ path, hash, uuid, edits }) => [path, { path, hash, uuid, edits: JSON.parse(edits) }]));
}

export async function saveConfig(
  tx: Transaction,
  objects: readonly ConfigMemory[],
  goneNames: readonly string[],
): Promise<void> {
  for (const row of objects) await tx.drupalConfig.upsert({ where: { name: row.name }, create: row, update: row });
  await tx.drupalConfig.deleteMany({ where: { name: { in: [...goneNames] } } });
}

export function saveSentPush(tx: Transaction, site: SiteMemory, sentPush: SentPush | undefined): Promise<void> {
  const setup: SiteMemory = { ...site, sentPush };
  return saveState(tx, DRUPAL.id, { setup });
}

/** Erases an item's texts from an unanswered push and from the record of exported files. */
export async function eraseFromMemory(tx: Transaction, uuid: string): Promise<void> {
  const site = await loadSiteMemory(tx);
  if (site.sentPush)
    await saveSentPush(tx, site, { ...site.sentPush, items: site.sentPush.items.filter((item) => item.uuid !== uuid) });
  await tx.exportedFile.updateMany({ where: { uuid }, data: { edits: '[]' } });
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
