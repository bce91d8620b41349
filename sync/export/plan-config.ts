import { posix } from 'node:path';
import type { Notice } from '../../src/catalog/import-report.ts';
import { isKept } from '../config/names.ts';
import { actionsOf } from '../config/recipes.ts';
import { storedDocument } from '../config/stored.ts';
import { type WrittenConfig, writeConfig } from '../config/write-config.ts';
import { configEdits } from '../merge/bases.ts';
import type { Subject } from '../merge/conflict.ts';
import { nameOf, noticeAbout, quote } from '../notices.ts';
import type { Site } from '../site.ts';
import { readFolderConfig } from '../sources/folder-config.ts';
import { cursorOn } from '../yaml/cursor.ts';
import { writeYaml } from '../yaml/write.ts';
import { arrives, type ExportContext, type PlannedFile } from './planned-file.ts';

const CONFIG_FOLDER = 'config/sync';

export interface PlannedConfig {
  files: (PlannedFile & { subjects: Subject[] })[];
  /** The config as an import of the folder will find it. */
  found: Pick<Site, 'config' | 'recipes'>;
  notices: Notice[];
}

export function planConfig({ catalog, target, folder, scan }: ExportContext): PlannedConfig {
  const { memory } = target;
  // The module's own files are not opened: one that has changed may say anything.
  const isForeign = (name: string): boolean => !name.startsWith('ai_context.');
  const found = readFolderConfig(folder.root, {
    ...scan,
    config: new Map([...scan.config].filter(([name]) => isForeign(name))),
  });
  const setByRecipe = new Set(actionsOf(found.recipes).map((action) => action.target));
  const siblings = [
    ...[...scan.config].filter(([name]) => isKept(name)).flatMap(([, paths]) => paths),
    ...[...memory.config.values()].flatMap(({ path }) => path ?? []),
  ];
  const pathOf = (name: string): string => {
    const own = memory.config.get(name)?.path;
    return (
      (own && folder.has(own) ? own : (scan.config.get(name)?.[0] ?? own)) ??
      posix.join(siblings[0] ? posix.dirname(siblings[0]) : CONFIG_FOLDER, `${name}.yml`)
    );
  };

  const skipped = new Map<string, string[]>();
  const nameItem = (reference: string, { id }: { id: string }): string | undefined => {
    const [drupalId, item] = [target.drupalId(reference), catalog.item(reference)];
    if (!drupalId) skipped.set(id, [...(skipped.get(id) ?? []), item ? nameOf(item) : quote(reference)]);
    return drupalId;
  };
  const isEdited = ({ subjects }: WrittenConfig): boolean =>
    subjects.some((subject) => configEdits(catalog, memory.site, subject).length > 0);
  // Our defaults must not replace config that the site has and we have never seen.
  const isFromScratch = target.converts || memory.site.release === null;
  const isDue = (object: WrittenConfig): boolean => {
    if (isEdited(object) || memory.exported.has(pathOf(object.name))) return true;
    if (setByRecipe.has(object.name) && !target.converts) return false;
    return object.stored !== undefined || isFromScratch || object.subjects.some(({ kind }) => kind === 'AGENT');
  };

  const due = writeConfig(catalog, target, nameItem, true).filter(isDue);
  const files = due.map(({ name, tree, subjects }) => {
    const [path, text, readHash] = [pathOf(name), writeYaml(tree), memory.config.get(name)?.fileHash];
    const file = { path, text, subjects, readHash, verdict: folder.judge(path, text, [readHash]) };
    if (arrives(file)) found.config.set(name, { path, hash: '', document: cursorOn(tree, path) });
    return file;
  });
  for (const name of memory.config.keys()) {
    const document = found.config.has(name) || !folder.has(pathOf(name)) ? undefined : storedDocument(memory, name);
    if (document) found.config.set(name, { path: pathOf(name), hash: '', document });
  }

  const written = new Set(
    files.flatMap(({ subjects }) => subjects.filter(({ kind }) => kind === 'AGENT').map(({ subject }) => subject)),
  );
  const notices = [...skipped].flatMap(([id, names]) =>
    noticeAbout(
      written.has(id) ? names : [],
      'REFERENCE_SKIPPED',
      `The agent "${id}" names items that have no id in Drupal, so its row leaves them out`,
      'Get the items into Drupal, learn their ids through a live source or --id-map, and export again.',
    ),
  );
  return { files, found, notices };
}
