import type { Notice } from '../../../../src/catalog/writes/import-report.ts';
import { noticeAbout } from '../../../notices.ts';
import { nodeOf, type YamlNode } from '../yaml/node.ts';
import { asMap, packTree } from '../yaml/tree.ts';
import type { SiteConfig } from './config-object.ts';
import { isKept, OVERRIDES } from './names.ts';

/** Gives a config object by name. */
export type Lookup = (name: string) => YamlNode | undefined;

/** Turns a lookup of config objects as the site stores them into a lookup of them as the site uses them. */
export const withOverrides =
  (stored: Lookup): Lookup =>
  (name) => {
    const tree = asMap(stored(OVERRIDES)?.tree).get(name);
    return tree === undefined ? stored(name) : nodeOf(tree, name);
  };

/** The names of the objects that the site does not use as they are stored. */
export const overriddenNames = (stored: ReadonlyMap<string, YamlNode>, used: ReadonlyMap<string, YamlNode>): string[] =>
  [...used]
    .filter(([name, { tree }]) => {
      const storedTree = stored.get(name)?.tree;
      return tree !== storedTree && packTree(tree ?? null) !== packTree(storedTree ?? null);
    })
    .map(([name]) => name);

/**
 * The config objects as they are to be stored here. Those that we write back keep their stored values. Their overrides
 * go into one further object, so that a later export or push can tell an override from an edit.
 */
export function toRemember(
  stored: ReadonlyMap<string, YamlNode>,
  used: ReadonlyMap<string, YamlNode>,
  remembered: Lookup,
): Map<string, YamlNode> {
  const documents = new Map([...used, ...[...stored].filter(([name]) => isKept(name))]);
  const before = remembered(OVERRIDES);
  const overrides = asMap(before?.tree);
  for (const name of used.keys()) overrides.delete(name);
  for (const name of overriddenNames(stored, used).filter(isKept)) overrides.set(name, used.get(name)?.tree ?? []);
  return before || overrides.size > 0 ? documents.set(OVERRIDES, nodeOf(overrides, OVERRIDES)) : documents;
}

/** Reports the objects that are overridden, and those that had an override which the files do not show. */
export function overrideNotices(
  config: SiteConfig['config'],
  overridden: readonly string[],
  remembered: Lookup,
): Notice[] {
  const lapsed = [...asMap(remembered(OVERRIDES)?.tree).keys()].filter((name) => {
    const object = config.get(name);
    return object?.path !== undefined && !object.isOurs && !overridden.includes(name);
  });
  return [
    ...noticeAbout(
      overridden,
      'CONFIG_OVERRIDDEN',
      'The site overrides these config objects, so the overriding values apply here and are never written back',
      'To change such a value, change it in settings.php or in the config split.',
    ),
    ...noticeAbout(
      lapsed,
      'OVERRIDE_DROPPED',
      'The files show no override of these config objects, which had one, so their stored values apply again',
      'Files never show what settings.php overrides. If it still does, sync through Drush.',
    ),
  ];
}
