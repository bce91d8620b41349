import { posix } from 'node:path';
import type { Notice } from '../../../../src/catalog/writes/import-report.ts';
import { nameOfReference, noticeAbout } from '../../../notices.ts';
import type { Subject } from '../../../state/fields.ts';
import { subjectKey } from '../../../state/fields.ts';
import type { SiteConfig } from '../../format/config/config-object.ts';
import { isKept } from '../../format/config/names.ts';
import { actionsOf } from '../../format/config/recipes.ts';
import { nodeOf } from '../../format/yaml/node.ts';
import { writeYaml } from '../../format/yaml/write.ts';
import { storedDocument } from '../../memory/stored-document.ts';
import { FolderConfig } from '../../read/folder/folder-config.ts';
import { configEdits } from '../config/local-edits.ts';
import { overriddenNotices, unsentSettingNotices, unsentSettings } from '../config/unsent-settings.ts';
import type { AgentWriting } from '../config/write-agents.ts';
import { agentsConfigName, type WrittenConfig, writeConfig } from '../config/write-config.ts';
import type { FileOutcome } from './export-folder.ts';
import { type ExportContext, endsAsPlanned, type PlannedFile } from './planned-file.ts';

const CONFIG_FOLDER = 'config/sync';

export interface PlannedConfig {
  files: (PlannedFile & { subjects: Subject[] })[];
  /** The config as an import of the folder will find it. */
  found: SiteConfig;
  notices: Notice[];
}

export function planConfig({ catalog, target, folder, scan }: ExportContext): PlannedConfig {
  const { memory } = target;
  // The module's own files are not read here, since one that changed on disk may be invalid.
  const isForeign = (name: string): boolean => !name.startsWith('ai_context.');
  const onDisk = new FolderConfig(folder.root, scan);
  const found = onDisk.read(isForeign);
  const setByRecipe = new Set(actionsOf(found.recipes).map((action) => action.target));
  const siblings = [
    ...[...onDisk.files].filter(([name]) => isKept(name)).flatMap(([, paths]) => paths),
    ...[...memory.config.values()].flatMap(({ path }) => path ?? []),
  ];
  const pathOf = (name: string): string => {
    const own = memory.config.get(name)?.path;
    return (
      (own && folder.has(own) ? own : (onDisk.files.get(name)?.[0] ?? own)) ??
      posix.join(siblings[0] ? posix.dirname(siblings[0]) : CONFIG_FOLDER, `${name}.yml`)
    );
  };

  const skipped = new Map<string, string[]>();
  // The never includes that the site has and that we cannot name, such as one that a recipe gave by label. A file
  // without them would lift them.
  const lifted = new Set<string>();
  const bases = new Map(memory.setup.agents);
  const nameItem: AgentWriting['nameItem'] = (reference, { id }, list) => {
    const inDrupal = target.itemName(reference);
    if (inDrupal) return inDrupal;
    const name = nameOfReference(catalog, reference);
    skipped.set(id, [...(skipped.get(id) ?? []), name]);
    if (list === 'neverInclude' && bases.get(id)?.neverInclude.includes(reference)) lifted.add(name);
    return undefined;
  };
  const isEdited = ({ subjects }: WrittenConfig): boolean =>
    subjects.some((subject) => configEdits(catalog, memory.setup, subject).length > 0);
  // Our defaults must not replace config that the site has and we have never seen.
  const isFromScratch = target.converts || memory.setup.release === null;
  const isToBeWritten = (object: WrittenConfig): boolean => {
    if (isEdited(object) || memory.exported.has(pathOf(object.name))) return true;
    if (setByRecipe.has(object.name) && !target.converts) return false;
    return object.stored !== undefined || isFromScratch || object.subjects.some(({ kind }) => kind === 'AGENT');
  };

  const written = writeConfig(catalog, target, nameItem, true);
  const toWrite = written.filter(isToBeWritten);
  const files = toWrite.map(({ name, tree, subjects }) => {
    const [path, text, readHash] = [pathOf(name), writeYaml(tree), memory.config.get(name)?.fileHash];
    const widens = name === agentsConfigName(target) && lifted.size > 0;
    const outcome: FileOutcome = widens ? 'WIDENS' : folder.outcomeOf(path, text, [readHash]);
    const file = { path, text, subjects, readHash, outcome };
    if (endsAsPlanned(file))
      found.config.set(name, onDisk.inUse(name, { path, hash: '', document: nodeOf(tree, path) }));
    return file;
  });
  for (const name of memory.config.keys()) {
    const document = found.config.has(name) || !folder.has(pathOf(name)) ? undefined : storedDocument(memory, name);
    if (document) found.config.set(name, onDisk.inUse(name, { path: pathOf(name), hash: '', document }));
  }

  const writtenSubjects = new Set(toWrite.flatMap(({ subjects }) => subjects.map(subjectKey)));
  const unsent = unsentSettings(catalog, written).filter((field) => writtenSubjects.has(subjectKey(field)));
  const notices = [...unsentSettingNotices(catalog, target, unsent), ...overriddenNotices(catalog, target, toWrite)];
  if (toWrite.some(({ name }) => name === agentsConfigName(target)))
    notices.push(...(lifted.size > 0 ? liftedNotices([...lifted]) : skippedNotices(skipped)));
  return { files, found, notices };
}

const liftedNotices = (names: readonly string[]): Notice[] =>
  noticeAbout(
    names,
    'NEVER_INCLUDE_UNNAMED',
    "The agents' config is skipped, since it would lift the site's never includes of these items, whose ids in Drupal are not known",
    'Sync through Drush or give their ids with --id-map, and export again.',
  );

const skippedNotices = (skipped: ReadonlyMap<string, string[]>): Notice[] =>
  [...skipped].flatMap(([id, names]) =>
    noticeAbout(
      names,
      'REFERENCE_SKIPPED',
      `The agent "${id}" names items that have no id in Drupal, so its row leaves them out`,
      'Get the items into Drupal, learn their ids through a live source or --id-map, and export again.',
    ),
  );
