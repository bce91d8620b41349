import { mkdirSync, mkdtempSync, readdirSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, relative } from 'node:path';
import { onTestFinished } from 'vitest';
import { put } from '../../src/catalog/change-set.ts';
import { Store } from '../../src/store/store.ts';
import { pull } from '../../sync/pull.ts';
import { folderSource } from '../../sync/sources/folder.ts';

/** A folder with these files, removed after the test. */
export function tempFolder(files = {}) {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'scopewise-sync-')));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return writeFiles(folder, files);
}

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

export const tempDatabase = () => `file:${join(tempFolder(), 'catalog.db')}`;

export async function openStore(url = tempDatabase()) {
  const store = await Store.open(url);
  onTestFinished(() => store.close());
  return store;
}

export const importFolder = (store, folder, options = {}) =>
  pull(store, folderSource(folder), { author: 'test', ...options });

export const codes = ({ notices }) => [...new Set(notices.map(({ code }) => code))].sort();

export const commit = (store, planner) =>
  store.commit({ author: 'test', summary: 'edit' }, (catalog) => ({ changes: planner(catalog) }));

export const editItem = (store, reference, fields, wording = {}, language = 'en') =>
  commit(store, (catalog) => {
    const item = catalog.item(reference);
    const translation = {
      purpose: '',
      description: '',
      content: '',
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
