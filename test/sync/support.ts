import { mkdirSync, readdirSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { diffLines } from 'diff';
import { onTestFinished } from 'vitest';
import { Catalog } from '../../src/catalog/catalog.ts';
import { put } from '../../src/catalog/writes/change-set.ts';
import { Store } from '../../src/store/store.ts';
import { importDrupalFolder, planFolderImport } from '../../sync/drupal/read/folder/import-folder.ts';
import { exportToDrupal } from '../../sync/drupal/write/export/export.ts';
import { TESTER } from '../support/author.ts';
import { newDatabase, scratchFolder } from '../support/database.ts';
import { uuid } from './synthetic-site.ts';

/** A folder with these files, removed after the test. */
export const tempFolder = (files = {}) => writeFiles(realpathSync(scratchFolder()), files);

/** Null removes a file. */
export function writeFiles(folder, files) {
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    if (text === null) rmSync(join(folder, path));
    else writeFileSync(join(folder, path), text);
  }
  return folder;
}

export const readFiles = (folder) =>
  Object.fromEntries(
    readdirSync(folder, { recursive: true, withFileTypes: true })
      .filter((entry) => entry.isFile())
      .map((entry) => join(entry.parentPath, entry.name))
      .map((path) => [relative(folder, path), readFileSync(path, 'utf8')]),
  );

export async function openStore(url?) {
  const store = await Store.open(url ?? (await newDatabase()));
  onTestFinished(() => store.close());
  return store;
}

export const importFolder = (store, folder, options = {}) =>
  importDrupalFolder(store, folder, { author: TESTER, ...options });

export const codes = ({ notices }) => [...new Set(notices.map(({ code }) => code))].sort();

/** Sets up the catalog as a test wants it, whatever that lifts. */
export const commit = (store, planner) =>
  store.commit({ author: TESTER, summary: 'edit', allowWidening: true }, (catalog) => ({ changes: planner(catalog) }));

export const editItem = (store, reference, fields, wording = {}, language = 'en') =>
  commit(store, (catalog) => {
    const item = catalog.item(reference);
    const translation = {
      purpose: '',
      description: '',
      content: 'Written here.',
      status: 'PUBLISHED',
      ...item.translations[language],
      ...wording,
    };
    return { items: put([{ ...item, ...fields, translations: { ...item.translations, [language]: translation } }]) };
  });

export const editAgent = (store, id, fields) =>
  commit(store, (catalog) => ({ agents: put([{ ...catalog.agents.get(id), ...fields }]) }));

export const editSettings = (store, fields) =>
  commit(store, (catalog) => ({ settings: { ...catalog.settings, ...fields } }));

export const exportFolder = (store, folder, target?) => exportToDrupal(store, folder, { target });

/** A store that has imported these files, and their folder. */
export async function imported(files, options = {}) {
  const [store, folder] = [await openStore(), tempFolder(files)];
  const { plan } = await importFolder(store, folder, options);
  return {
    store,
    folder,
    plan,
    item: (reference) => store.snapshot.catalog.item(reference),
    agent: (id = 'writer') => store.snapshot.catalog.agents.get(id),
    /** Changes files, and imports the folder again. */
    again: async (changed = {}, more = {}) => (await importFolder(store, writeFiles(folder, changed), more)).plan,
  };
}

/** By path, the lines that differ between two sets of files, as in a git diff. */
export const changedLines = (before, after) =>
  Object.fromEntries(
    Object.keys({ ...before, ...after })
      .filter((path) => before[path] !== after[path])
      .map((path) => [
        path,
        diffLines(before[path] ?? '', after[path] ?? '')
          .filter(({ added, removed }) => added || removed)
          .flatMap(({ added, value }) =>
            value
              .trimEnd()
              .split('\n')
              .map((line) => `${added ? '+' : '-'}${line.trim()}`),
          ),
      ]),
  );

/** Exports in place, and gives the report with what changed in the folder. */
export async function exportInPlace({ store, folder }) {
  const before = readFiles(folder);
  const report = await exportFolder(store, folder);
  return { ...report, diff: changedLines(before, readFiles(folder)) };
}

/** Imports files, and exports them to a new folder. */
export async function exportedCopy(files, options = {}) {
  const [site, out] = [await imported(files, options), tempFolder()];
  return { site, out, report: await exportFolder(site.store, out) };
}

export const addItem = (store, n, fields = {}) =>
  commit(store, (catalog) => ({ items: put([{ ...catalog.item('3'), id: n, uuid: uuid(n), scope: {}, ...fields }]) }));

export const statuses = ({ translations }) => Object.values(translations).map(({ status }) => status);

/** The catalog that a folder gives, with no database. */
export const readBack = async (folder, options = {}) =>
  Catalog.empty.with((await planFolderImport(folder, options)).changes);

export const plan = (files, options = {}) => planFolderImport(tempFolder(files), options);

export const catalogOf = (files, options = {}) => readBack(tempFolder(files), options);
