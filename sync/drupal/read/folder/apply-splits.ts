import { posix } from 'node:path';
import type { Notice } from '../../../../src/catalog/writes/import-report.ts';
import { notice, noticeAbout, quote } from '../../../notices.ts';
import { agentRows, REFERENCE_KEYS } from '../../format/config/agents.ts';
import type { ConfigObject } from '../../format/config/config-object.ts';
import { AGENTS, CONSUMERS } from '../../format/config/names.ts';
import { withSplitPatch } from '../../format/config/split-patch.ts';
import { nodeOf, type YamlNode } from '../../format/yaml/node.ts';
import { asList, asMap, type Tree } from '../../format/yaml/tree.ts';
import type { FolderScan } from './folder-scan.ts';
import type { Split } from './folder-splits.ts';

const isIn = (path: string, { folder }: Split): boolean => posix.dirname(path) === folder;

/** The files that hold each config object as the site stores it: a split that is on replaces the export's copy. */
export function storedFiles(scan: FolderScan, splits: readonly Split[]): Map<string, string[]> {
  return new Map(
    Array.from(scan.config, ([name, paths]) => {
      const inSplits = splits.flatMap((split) =>
        split.state === 'ON' ? paths.filter((path) => isIn(path, split)) : [],
      );
      const outside = paths.filter((path) => !splits.some((split) => isIn(path, split)));
      return [name, inSplits.length > 0 ? inSplits.slice(-1) : outside];
    }),
  );
}

/**
 * Applies the splits' patches to a config object. From a split that may or may not be on, only the never includes are
 * taken.
 */
export function withSplits(
  name: string,
  object: ConfigObject,
  { scan, splits, read }: { scan: FolderScan; splits: readonly Split[]; read: (path: string) => YamlNode },
): ConfigObject {
  const patches = scan.patches.get(name) ?? [];
  const stateOf = (path: string): Split['state'] => splits.find((split) => isIn(path, split))?.state ?? 'UNSURE';
  const applied = splits.flatMap((split) => (split.state === 'ON' ? patches.filter((path) => isIn(path, split)) : []));
  const copies = (scan.config.get(name) ?? []).filter((path) => splits.some((split) => isIn(path, split)));
  const unsure =
    name === AGENTS || name === CONSUMERS ? [...patches, ...copies].filter((path) => stateOf(path) === 'UNSURE') : [];
  if (applied.length + unsure.length === 0) return object;

  const stored: Tree = object.document.tree ?? [];
  const label = `${object.path} with ${[...applied, ...unsure].join(', ')}`;
  const used = applied.reduce<Tree>((tree, path) => withSplitPatch(tree, read(path)), stored);
  const effective = unsure.reduce<Tree>((tree, path) => {
    const other = patches.includes(path) ? nodeOf(withSplitPatch(stored, read(path)), label) : read(path);
    return withNeverIncludes(nodeOf(tree, label), other);
  }, used);
  // A patch may have changed even if the file under it is still the one that we exported.
  return { ...object, isOurs: false, effective: nodeOf(effective, label) };
}

function withNeverIncludes(document: YamlNode, other: YamlNode): Tree {
  const list = document.get('consumers', 'agents');
  const otherRows = agentRows(other.get('consumers', 'agents'));
  const rows = [...agentRows(list)].map(([id, { key, row }]): [string, Tree] => {
    const fields = asMap(row.tree);
    for (const field of REFERENCE_KEYS.neverInclude) {
      const added = asList(otherRows.get(id)?.row.get(field).tree);
      if (added.length > 0) fields.set(field, [...new Set([...asList(fields.get(field)), ...added])]);
    }
    return [key, fields];
  });
  if (rows.length === 0) return document.tree ?? [];
  return asMap(document.tree).set(
    String(list.path[0]),
    list.tree instanceof Map ? new Map(rows) : rows.map(([, row]) => row),
  );
}

const SWITCH_ON =
  'If the site uses it, sync through Drush, or import a copy in which its config_split.config_split file says "status: true".';

/** Says which of the splits' files were taken, and which were not. `config` has the objects that were read. */
export function splitNotices(
  scan: FolderScan,
  splits: readonly Split[],
  config: ReadonlyMap<string, unknown>,
): Notice[] {
  const patches = [...scan.patches.values()].flat();
  const files = [...[...scan.config.values()].flat(), ...patches];
  const aboutSplits = splits.flatMap((split) => {
    const [name, paths] = [quote(split.id), files.filter((path) => isIn(path, split))];
    if (split.state === 'DEVELOPMENT')
      return noticeAbout(
        paths,
        'SPLIT_NOT_APPLIED',
        `By its name the config split ${name} is not for a live site, so these files are left out`,
        'To select as that environment does, sync from it through Drush.',
      );
    if (split.folder === undefined)
      return notice(
        'SPLIT_NOT_APPLIED',
        `The config split ${name} lists roles or ai_context config, but none of its files is below this folder.`,
        'If the site uses it, import a folder that holds the split too, or sync through Drush.',
      );
    return split.state === 'ON'
      ? noticeAbout(
          paths,
          'SPLIT_APPLIED',
          `The config split ${name} is on, so these files apply`,
          'If settings.php switches it off, sync through Drush.',
        )
      : noticeAbout(
          paths,
          'SPLIT_NOT_APPLIED',
          `The files do not show that the config split ${name} is on, so only never includes are taken from`,
          SWITCH_ON,
        );
  });
  const orphanPatches = [...scan.patches].flatMap(([name, paths]) =>
    paths.filter((path) => {
      const split = splits.find((candidate) => isIn(path, candidate));
      return !split || (split.state === 'ON' && !config.has(name));
    }),
  );
  return [
    ...aboutSplits,
    ...noticeAbout(
      orphanPatches,
      'SPLIT_NOT_APPLIED',
      'These patches lack their split or their config object, so at most their never includes are taken',
      'Import a folder that has the whole config export and its splits, or sync through Drush.',
    ),
  ];
}
