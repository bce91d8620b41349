import { join, posix } from 'node:path';
import { badFile, readTextFile } from '../../../../src/catalog/file/text-file.ts';
import { hashOf } from '../../../hash.ts';
import type { Site } from '../../adapter/site.ts';
import type { ConfigObject } from '../../format/config/config-object.ts';
import { isKept, ROLE } from '../../format/config/names.ts';
import { readInputs } from '../../format/config/recipe-inputs.ts';
import { allActionsOf, type Recipe } from '../../format/config/recipes.ts';
import { namesViewPermission } from '../../format/config/roles.ts';
import { nodeOf, type YamlNode } from '../../format/yaml/node.ts';
import { readYaml } from '../../format/yaml/read.ts';
import { DRUPAL_LIMITS } from '../../limits.ts';
import type { Memory } from '../../memory/memory.ts';
import { splitNotices, storedFiles, withSplits } from './apply-splits.ts';
import type { FolderScan } from './folder-scan.ts';
import { findSplits, type Split } from './folder-splits.ts';

export const readDrupalFile = (root: string, path: string): string =>
  readTextFile(join(root, path), DRUPAL_LIMITS.fileBytes);

/** A folder's config, which is opened only as far as it is asked for. */
export class FolderConfig {
  private readonly splits: Split[];
  /** By name, the files that may hold each object as the site stores it. */
  readonly files: ReadonlyMap<string, readonly string[]>;

  constructor(
    private readonly root: string,
    private readonly scan: FolderScan,
  ) {
    this.splits = findSplits(scan, this.readDocument);
    this.files = storedFiles(scan, this.splits);
  }

  /** The recipes, and the config objects with the wanted names. */
  read(
    isWanted: (name: string) => boolean,
    exportedFiles?: Memory['exported'],
  ): Pick<Site, 'config' | 'recipes' | 'notices'> {
    const hasExported = (prefix: string): boolean =>
      [...this.files].some(([name, paths]) => name.startsWith(prefix) && paths.some((path) => !this.isInRecipe(path)));
    const [hasExport, hasExportedRoles] = [hasExported('ai_context.'), hasExported(ROLE)];
    const config = new Map<string, ConfigObject>();
    for (const [name, paths] of this.files) {
      if (!isWanted(name)) continue;
      const exported = paths.filter((path) => !this.isInRecipe(path));
      // An export shows the site as it is now; a recipe's roles and languages may never have reached it.
      const isOutdated = exported.length === 0 && hasExport && !name.startsWith('ai_');
      if (isOutdated && (hasExportedRoles || !name.startsWith(ROLE))) continue;
      const object = this.readObject(name, exported.length > 0 ? exported : paths.slice(0, 1), exportedFiles);
      // If the export has no roles, a recipe's role with a view permission is the only sign of who may view context, so
      // it is used.
      if (object && (!isOutdated || namesViewPermission(object.document.tree)))
        config.set(name, this.inUse(name, object));
    }
    return {
      config,
      recipes: this.scan.recipes.map((path) => this.readRecipe(path, config)),
      notices: splitNotices(this.scan, this.splits, config),
    };
  }

  /** Gives a config object with the folder's splits applied. */
  inUse(name: string, object: ConfigObject): ConfigObject {
    return withSplits(name, object, { scan: this.scan, splits: this.splits, read: this.readDocument });
  }

  private readonly readDocument = (path: string): YamlNode =>
    readYaml(readDrupalFile(this.root, path), join(this.root, path));

  private isInRecipe(path: string): boolean {
    const folder = posix.join(path, '../..');
    return (
      posix.basename(posix.dirname(path)) === 'config' &&
      this.scan.recipes.some((recipe) => posix.dirname(recipe) === folder)
    );
  }

  private readObject(
    name: string,
    paths: readonly string[],
    exportedFiles?: Memory['exported'],
  ): ConfigObject | undefined {
    const { root } = this;
    const [first, ...others] = paths.map((path) => ({ path, text: readDrupalFile(root, path) }));
    if (!first) return undefined;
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
    return { path: first.path, hash, document, isOurs: exportedFiles?.get(first.path)?.hash === hash };
  }

  /** A recipe that never mentions the module or its permissions matters little, so a fault in it stops nothing. */
  private readRecipe(path: string, config: Site['config']): Recipe {
    const text = readDrupalFile(this.root, path);
    try {
      const document = readYaml(text, join(this.root, path));
      const recipe = { path, document, inputs: readInputs(document, config) };
      allActionsOf([recipe]);
      return recipe;
    } catch (error) {
      if (/ai[_ ]context/.test(text)) throw error;
      return { path, document: nodeOf([], path), inputs: new Map() };
    }
  }
}

/** The config objects and recipes of a folder. */
export const readFolderConfig = (
  root: string,
  scan: FolderScan,
  exportedFiles?: Memory['exported'],
): Pick<Site, 'config' | 'recipes' | 'notices'> => new FolderConfig(root, scan).read(() => true, exportedFiles);
