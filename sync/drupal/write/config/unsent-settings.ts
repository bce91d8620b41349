import type { Catalog } from '../../../../src/catalog/catalog.ts';
import type { Notice } from '../../../../src/catalog/writes/import-report.ts';
import { describeField } from '../../../merge/conflict.ts';
import { noticeAbout } from '../../../notices.ts';
import type { Field } from '../../../state/fields.ts';
import { subjectKey } from '../../../state/fields.ts';
import { REFERENCE_KEYS } from '../../format/config/agents.ts';
import { readConfig } from '../../format/config/read-config.ts';
import { nodeOf } from '../../format/yaml/node.ts';
import { EMPTY_MEMORY } from '../../memory/memory.ts';
import type { Target } from '../target.ts';
import { configEdits } from './local-edits.ts';
import type { WrittenConfig } from './write-config.ts';

/** Whether a field is one of these, or lies within one. */
const isAmong = (fields: readonly Field[], field: Field): boolean =>
  fields.some(
    (other) => subjectKey(other) === subjectKey(field) && other.path.every((key, index) => key === field.path[index]),
  );

/** Reports the edits that were made here to fields that the site overrides. */
export const overriddenNotices = (catalog: Catalog, { memory }: Target, written: readonly WrittenConfig[]): Notice[] =>
  noticeAbout(
    written
      .flatMap(({ subjects, overridden }) =>
        subjects
          .flatMap((subject) => configEdits(catalog, memory.setup, subject))
          .filter((field) => isAmong(overridden, field)),
      )
      .map((field) => describeField(catalog, field)),
    'EDIT_OVERRIDDEN',
    'The site overrides these fields, so it may not act on the edits that were made here',
    "Change them in settings.php, in the config split or in the consumer type's settings.",
  );

/**
 * The fields that the release has no key for, such as an agent's `push` in an older one. They are found by reading the
 * written config back.
 */
export function unsentSettings(catalog: Catalog, written: readonly WrittenConfig[]): Field[] {
  const config = new Map(written.map(({ name, tree }) => [name, { hash: '', document: nodeOf(tree, name) }]));
  const { settings, scopes, agents } = readConfig({ config, recipes: [] });
  const site = { ...EMPTY_MEMORY.setup, settings, scopes: [...scopes], agents: [...agents] };
  return (
    written
      .flatMap(({ subjects, overridden }) =>
        subjects
          .flatMap((subject) => configEdits(catalog, site, subject))
          .filter((field) => !isAmong(overridden, field)),
      )
      // An item that cannot be named has a notice of its own.
      .filter(({ path: [field] }) => field !== undefined && !(field in REFERENCE_KEYS))
  );
}

export const unsentSettingNotices = (catalog: Catalog, { release }: Target, fields: readonly Field[]): Notice[] =>
  noticeAbout(
    fields.map((field) => describeField(catalog, field)),
    'SETTING_NOT_SENT',
    `The config of ${release} cannot hold these settings as they are here, so Drupal acts without them`,
    "They still apply here. If Drupal must act the same, use a release that has them, or go back to Drupal's values.",
  );
