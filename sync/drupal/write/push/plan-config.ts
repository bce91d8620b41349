import type { Catalog } from '../../../../src/catalog/catalog.ts';
import type { Notice } from '../../../../src/catalog/writes/import-report.ts';
import { nameOfReference, noticeAbout } from '../../../notices.ts';
import type { Field, FieldEdit } from '../../../state/fields.ts';
import { subjectKey } from '../../../state/fields.ts';
import { readYaml } from '../../format/yaml/read.ts';
import { writeYaml } from '../../format/yaml/write.ts';
import { storedDocument } from '../../memory/stored-document.ts';
import { configEdits } from '../config/local-edits.ts';
import { overriddenNotices, unsentSettingNotices, unsentSettings } from '../config/unsent-settings.ts';
import { writeConfig } from '../config/write-config.ts';
import type { Target } from '../target.ts';
import { editsOfReplacing } from './config-edits.ts';

interface ConfigPush {
  name: string;
  hash: string | null;
  yaml: string;
  /** The fields that differ, for the report. */
  fields: string[];
  /** How the push changes the values that the site uses. */
  edits: FieldEdit[];
}

export interface ConfigPlan {
  config: ConfigPush[];
  /** The placeholders that stand for new items' ids in the config, each with its item's UUID. */
  placeholders: Map<string, string>;
  notices: Notice[];
}

const isSameField = (a: Field, b: Field): boolean => subjectKey(a) === subjectKey(b) && a.path.join() === b.path.join();

/** `created` has the UUIDs of the items that the same push makes. */
export function planConfigPush(catalog: Catalog, target: Target, created: ReadonlySet<string>): ConfigPlan {
  const { memory } = target;
  const placeholders = new Map<string, string>();
  const unnamed = new Set<string>();
  const nameItem = (reference: string): string | undefined => {
    const awaitsId = created.has(reference) && !target.namesByUuid;
    const name = awaitsId ? `new-item:${reference}` : target.itemName(reference);
    if (awaitsId) placeholders.set(name as string, reference);
    if (!name) unnamed.add(nameOfReference(catalog, reference));
    return name;
  };
  const written = writeConfig(catalog, target, nameItem, false);
  const unsent = unsentSettings(catalog, written);
  const isSent = (edit: Field): boolean => !unsent.some((field) => isSameField(field, edit));
  const documents = new Map([...memory.config.keys()].map((name) => [name, storedDocument(memory, name)]));
  const config = written.flatMap(({ name, tree, stored, subjects, overridden }) => {
    const yaml = writeYaml(tree);
    const edits = subjects.flatMap((subject) => configEdits(catalog, memory.setup, subject)).filter(isSent);
    const fields = edits.map(({ kind, subject, path }) => [...(kind === 'AGENT' ? [subject] : []), ...path].join('.'));
    if (edits.length === 0 || (stored && yaml === writeYaml(stored.tree ?? null))) return [];
    // A new item has no id yet, so the edits name it by its UUID.
    const withUuids = [...placeholders].reduce((text, [mark, uuid]) => text.replaceAll(mark, uuid), yaml);
    const hash = memory.config.get(name)?.liveHash ?? null;
    // An overridden field is left out, since the site will not use the value that we store there.
    const inUse = editsOfReplacing(documents, name, readYaml(withUuids, name)).filter(
      (edit) => !overridden.some((field) => isSameField(field, edit)),
    );
    return [{ name, hash, yaml, fields, edits: inUse }];
  });
  const skipped = noticeAbout(
    [...unnamed],
    'REFERENCE_SKIPPED',
    'Agents name items that the site does not have, and their rows leave these out',
    'Push the items first.',
  );
  return {
    config,
    placeholders,
    notices: [
      ...skipped,
      ...overriddenNotices(catalog, target, written),
      ...unsentSettingNotices(catalog, target, unsent),
    ],
  };
}
