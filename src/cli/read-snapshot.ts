import { Catalog } from '../catalog/catalog.ts';
import { planFileImport } from '../catalog/file/plan-import.ts';
import { readCatalogFile } from '../catalog/file/read.ts';
import { Snapshot } from '../selection/snapshot/snapshot.ts';
import { isFolder, planFolder } from './drupal/folder.ts';
import type { FolderOptions } from './drupal/options.ts';
import { withStore } from './with-store.ts';

/** The catalog at a path, with no database; without a path, the stored one. */
export async function readSnapshot(path: string | undefined, options: FolderOptions = {}): Promise<Snapshot> {
  if (path === undefined) return withStore((store) => store.snapshot);
  if (isFolder(path)) return Snapshot.empty.with((await planFolder(path, options)).changes);
  const { file, locating } = readCatalogFile(path);
  return Snapshot.empty.with(locating(() => planFileImport(Catalog.empty, file)).changes);
}
