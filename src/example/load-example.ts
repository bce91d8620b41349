import { uuidFromName } from '../catalog/file/identify.ts';
import { planFileImport } from '../catalog/file/plan-import.ts';
import { readCatalogFile } from '../catalog/file/read.ts';
import { packageFile } from '../package-file.ts';
import type { Store } from '../store/store.ts';

export const EXAMPLE_CATALOG: string = packageFile('src/example/catalog.yaml');

/** Fills a database that has never been written to. The first import removes the example again. */
export async function loadExample(store: Store): Promise<void> {
  const { file } = readCatalogFile(EXAMPLE_CATALOG);
  // Left to the import, an item's UUID would follow from its id, and a user's item with that id would share its history.
  const items = file.items.map((item) => ({ ...item, uuid: uuidFromName(`example:${item.id}`) }));
  await store.commit(
    { author: { id: 'system:example', name: 'Scopewise' }, summary: 'load the example', isExample: true },
    (catalog) => (store.head.version === 0 ? planFileImport(catalog, { ...file, items }) : { changes: {} }),
  );
}
