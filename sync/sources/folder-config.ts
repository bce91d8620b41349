import { join, posix } from 'node:path';
import { badFile, readTextFile } from '../../src/catalog/text-file.ts';
import { isKept } from '../config/names.ts';
import { actionsOf, type Recipe } from '../config/recipes.ts';
import { DRUPAL_LIMITS } from '../limits.ts';
import type { Memory } from '../memory.ts';
import { type ConfigObject, hashOf, type Site } from '../site.ts';
import { cursorOn } from '../yaml/cursor.ts';
import { readYaml } from '../yaml/read.ts';
import type { FolderScan } from './folder-scan.ts';

export const readDrupalFile = (root: string, path: string): string =>
  readTextFile(join(root, path), DRUPAL_LIMITS.fileBytes);

/** The config objects and recipes of a folder. */
export function readFolderConfig(
  root: string,
  scan: FolderScan,
  exportedFiles?: Memory['exported'],
): Pick<Site, 'config' | 'recipes'> {
  const recipeFolders = new Set(scan.recipes.map((path) => posix.dirname(path)));
  const isInRecipe = (path: string): boolean =>
    recipeFolders.has(posix.join(path, '../..')) && posix.basename(posix.dirname(path)) === 'config';
  const hasExport = [...scan.config.values()]
    .flat()
    .some((path) => !isInRecipe(path) && posix.basename(path).startsWith('ai_context.'));

  const config = new Map<string, ConfigObject>();
  for (const [name, paths] of scan.config) {
    // An export shows the site as it is now; a recipe's roles and languages may never have reached it.
    const exported = paths.filter((path) => !isInRecipe(path));
    const candidates = exported.length > 0 ? exported : hasExport && !name.startsWith('ai_') ? [] : paths.slice(0, 1);
    const [first, ...others] = candidates.map((path) => ({ path, text: readDrupalFile(root, path) }));
    if (!first) continue;
    const file = join(root, first.path);
    const rival = others.find(({ text }) => text !== first.text);
    if (rival)
      throw badFile(
        file,
        undefined,
        `${join(root, rival.path)} is a different copy of the same config. Import a folder that has only one.`,
      );
    const document = readYaml(first.text, file);
    if (!document.isCollection && (isKept(name) || document.isSet))
      throw badFile(file, 1, 'Expected config keys, but the file is empty or holds only text.');
    const hash = hashOf(first.text);
    config.set(name, { path: first.path, hash, document, isOurs: exportedFiles?.get(first.path)?.hash === hash });
  }
  return {
    config,
    recipes: scan.recipes.map((path) => readRecipe(root, path)),
  };
}

/** A recipe that never mentions the module matters only for the order of others, so a fault in it stops nothing. */
function readRecipe(root: string, path: string): Recipe {
  const text = readDrupalFile(root, path);
  try {
    const recipe = { path, document: readYaml(text, join(root, path)) };
    actionsOf([recipe]);
    return recipe;
  } catch (error) {
    if (text.includes('ai_context')) throw error;
    return { path, document: cursorOn([], path) };
  }
}
