import { type Dirent, existsSync, readdirSync, realpathSync, statSync } from 'node:fs';
import { join, posix } from 'node:path';
import { badFile } from '../../../../src/catalog/file/text-file.ts';
import { isUuid } from '../../../../src/catalog/primitives.ts';
import { isRead } from '../../format/config/names.ts';
import { ITEM_TYPE } from '../../format/content/read-item.ts';
import { SIDE_FILE } from '../../format/side-file.ts';

/** The files of a folder that may concern us, by relative path, in a fixed order. Nothing has been opened yet. */
export interface FolderScan {
  /** By a config object's name, every file that has that name. */
  config: Map<string, string[]>;
  /** By the name of the config object that they change, the patches of config splits. */
  patches: Map<string, string[]>;
  /** The files that define config splits. */
  splits: string[];
  recipes: string[];
  /** Files that hold, or may hold, an item. */
  content: string[];
  /** The files of taxonomy terms, by UUID. */
  terms: Map<string, string>;
  sideFiles: string[];
}

export const SPLIT = 'config_split.config_split.';
const PATCH = 'config_split.patch.';

export const stemOf = (path: string): string => posix.basename(path).replace(/\.ya?ml$/i, '');

export const isInItemFolder = (path: string): boolean => posix.basename(posix.dirname(path)) === ITEM_TYPE;

export function realFolder(folder: string): string {
  if (!statSync(folder, { throwIfNoEntry: false })?.isDirectory())
    throw badFile(folder, undefined, 'There is no such folder.');
  return realpathSync(folder);
}

export function scanFolder(root: string): FolderScan {
  const scan: FolderScan = {
    config: new Map(),
    patches: new Map(),
    splits: [],
    recipes: [],
    content: [],
    terms: new Map(),
    sideFiles: [],
  };
  for (const path of filesBelow(root, '', new Set())) {
    const [stem, folder] = [stemOf(path), posix.basename(posix.dirname(path))];
    if (posix.basename(path) === SIDE_FILE) scan.sideFiles.push(path);
    else if (!/\.ya?ml$/i.test(path)) continue;
    else if (stem === 'recipe') scan.recipes.push(path);
    else if (folder === 'taxonomy_term') scan.terms.set(stem.toLowerCase(), path);
    else if (isInItemFolder(path) || isUuid(stem) || stem.startsWith(ITEM_TYPE)) scan.content.push(path);
    else if (stem.includes('.')) noteConfig(scan, stem, path);
    else if (/(^|\/)content\//.test(path)) scan.content.push(path);
  }
  return scan;
}

function noteConfig(scan: FolderScan, stem: string, path: string): void {
  // A config folder's language/<code>/ holds translations, not further objects.
  if (/(^|\/)language\/[^/]+\/[^/]+$/.test(path)) return;
  const [name, files] = stem.startsWith(PATCH) ? [stem.slice(PATCH.length), scan.patches] : [stem, scan.config];
  if (isRead(name)) files.set(name, [...(files.get(name) ?? []), path]);
  else if (stem.startsWith(SPLIT)) scan.splits.push(path);
}

function* filesBelow(root: string, folder: string, visited: Set<string>): Generator<string> {
  const entries = readFolder(join(root, folder), visited);
  const names = new Set(entries.map(({ name }) => name));
  // Drupal core, and the defaults and tests of modules and themes, say nothing of the site.
  if (names.has('core.services.yml')) return;
  const isExtension = folder !== '' && entries.some(({ name }) => name.endsWith('.info.yml'));
  const skipped = ['node_modules', 'vendor', ...(isExtension ? ['config', 'tests', 'recipes'] : [])];
  for (const entry of entries) {
    if (entry.name.startsWith('.') || skipped.includes(entry.name)) continue;
    const path = folder ? `${folder}/${entry.name}` : entry.name;
    const target = entry.isSymbolicLink() ? linkTarget(join(root, path)) : entry;
    if (target?.isDirectory()) yield* filesBelow(root, path, visited);
    else if (target?.isFile()) yield path;
  }
}

function linkTarget(path: string): { isDirectory(): boolean; isFile(): boolean } | undefined {
  return existsSync(path) ? statSync(path) : undefined;
}

/** Lists a folder's entries. A folder that was visited before, through a link, gives none. */
function readFolder(path: string, visited: Set<string>): Dirent[] {
  try {
    const real = realpathSync(path);
    if (visited.has(real)) return [];
    visited.add(real);
    return readdirSync(real, { withFileTypes: true }).sort((a, b) => (a.name < b.name ? -1 : 1));
  } catch (error) {
    throw badFile(path, undefined, (error as Error).message);
  }
}
