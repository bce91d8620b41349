import { posix } from 'node:path';
import type { YamlNode } from '../../format/yaml/node.ts';
import { asList } from '../../format/yaml/tree.ts';
import { type FolderScan, SPLIT, stemOf } from './folder-scan.ts';

const DEVELOPMENT =
  /(^|[^a-z])(dev|devel|develop|development|local|ddev|lando|test|testing|ci|qa|uat|stage|staging)([^a-z]|$)/i;
const SPLITS_FOLDER = /^(splits?|envs?|environments)$/i;
const OUR_CONFIG = /^(ai_context|user\.role)[.*]/;

/** The config that Drupal's config_split module keeps apart for one environment. */
export interface Split {
  id: string;
  /** The split's folder, or undefined if it is not below the one being read. */
  folder: string | undefined;
  /** `settings.php` usually switches a split on, so one that is off in its file may be on all the same. */
  state: 'ON' | 'UNSURE' | 'DEVELOPMENT';
}

const haveSameEnd = (a: string, b: string): boolean => `/${a}`.endsWith(`/${b}`) || `/${b}`.endsWith(`/${a}`);

/** The splits that concern us, in the order that they apply: the one with the least weight has the last word. */
export function findSplits(scan: FolderScan, read: (path: string) => YamlNode): Split[] {
  const files = [...scan.config.values(), ...scan.patches.values()].flat();
  const folders = [...new Set(files.map((path) => posix.dirname(path)))];
  const declared = scan.splits
    .map((path) => ({ path, id: stemOf(path).slice(SPLIT.length), document: read(path) }))
    .sort((a, b) => weightOf(b.document) - weightOf(a.document))
    .flatMap(({ path, id, document }): Split[] => {
      const folder = folderOf(id, document, posix.dirname(path), folders);
      const lists = ['complete_list', 'partial_list', 'blacklist', 'graylist'];
      const namesOurs = lists.some((key) =>
        asList(document.get(key).tree).some((name) => OUR_CONFIG.test(String(name))),
      );
      const isOn = document.get('status').optional()?.flag() ?? true;
      const state = DEVELOPMENT.test(id) ? 'DEVELOPMENT' : isOn ? 'ON' : 'UNSURE';
      return folder !== undefined || namesOurs ? [{ id, folder, state }] : [];
    });
  const others = folders.filter((folder) => !declared.some((split) => split.folder === folder));
  const undeclared = undeclaredFolders(scan, others).map((folder): Split => {
    const id = posix.basename(folder);
    return { id, folder, state: DEVELOPMENT.test(id) ? 'DEVELOPMENT' : 'UNSURE' };
  });
  return [...declared, ...undeclared];
}

const weightOf = (document: YamlNode): number => Number(document.get('weight').tree) || 0;

/** A split names its folder from Drupal's root, which is not known here, so the ends of the paths are compared. */
function folderOf(id: string, document: YamlNode, home: string, folders: readonly string[]): string | undefined {
  const given = document.get('folder').optional()?.text();
  if (!given || document.get('storage').tree === 'collection')
    return folders.find((folder) => folder === posix.join(home, 'split', id));
  const end = posix.normalize(given).replace(/^(\.\.\/|\/)+|\/+$/g, '');
  const candidates = folders.filter((folder) => folder !== home);
  return (
    candidates.find((folder) => haveSameEnd(folder, end)) ??
    candidates.find((folder) => posix.basename(folder) === posix.basename(end))
  );
}

/**
 * Finds the folders of splits whose defining file is missing. Such a folder is recognised by its name or by its
 * patches, and only if the site's main export is there too.
 */
function undeclaredFolders(scan: FolderScan, folders: readonly string[]): string[] {
  const foldersOf = (paths: readonly string[]): string[] => paths.map((path) => posix.dirname(path));
  const withPatches = foldersOf([...scan.patches.values()].flat());
  const exports = [
    ...foldersOf(scan.splits),
    ...[...scan.patches].flatMap(([name, paths]) =>
      foldersOf(scan.config.get(name) ?? []).filter((folder) => foldersOf(paths).includes(folder)),
    ),
  ];
  const candidates = folders.filter(
    (folder) =>
      !exports.includes(folder) &&
      !scan.recipes.includes(posix.join(folder, '../recipe.yml')) &&
      (withPatches.includes(folder) ||
        DEVELOPMENT.test(posix.basename(folder)) ||
        SPLITS_FOLDER.test(posix.basename(posix.dirname(folder)))),
  );
  const moduleFiles = [...scan.config].flatMap(([name, paths]) => (name.startsWith('ai_context.') ? paths : []));
  return foldersOf(moduleFiles).some((folder) => !candidates.includes(folder)) ? candidates : [];
}
