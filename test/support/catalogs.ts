import { catalogFileSchema } from '../../src/catalog/file/format.ts';
import { planFileImport } from '../../src/catalog/file/plan-import.ts';
import { readCatalogFile } from '../../src/catalog/file/read.ts';
import { parseInput } from '../../src/catalog/parse-input.ts';
import { EXAMPLE_CATALOG } from '../../src/example/load-example.ts';
import { Snapshot } from '../../src/selection/snapshot/snapshot.ts';

export const example = () => readCatalogFile(EXAMPLE_CATALOG).file;

/** An item of a catalog file, with one English text. */
export const item = (id, label, fields = {}, content = `The guidance of ${label}.`) => ({
  id,
  ...fields,
  translations: { en: { label, content } },
});

export const words = (count) =>
  Array.from({ length: count }, (_, index) => ['plain', 'short', 'true'][index % 3]).join(' ');

export const planImport = (catalog, file, options = {}) =>
  planFileImport(catalog, parseInput(catalogFileSchema, file), options);

export const snapshotOf = (file) => Snapshot.empty.with(planImport(Snapshot.empty.catalog, file).changes);
