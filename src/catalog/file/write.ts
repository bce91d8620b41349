import { isDeepStrictEqual } from 'node:util';
import { stringify } from 'yaml';
import { mapValues } from '../../common/records.ts';
import { agentSchema } from '../agent.ts';
import type { Catalog } from '../catalog.ts';
import { DEFAULT_FIELDS, fieldsOf, type Item, type Translation, wordingOf } from '../item.ts';
import { isBuiltIn, settingsOfScope } from '../scope.ts';
import { toFileDraft } from './draft.ts';
import { FORMAT } from './format.ts';

const withoutDefaults = (value: object, defaults: object): object =>
  Object.fromEntries(
    Object.entries(value).filter(
      ([key, given]) => !isDeepStrictEqual(given, (defaults as Record<string, unknown>)[key]),
    ),
  );

const writeTranslation = (translation: Translation): object =>
  withoutDefaults(
    {
      ...wordingOf(translation),
      published: translation.status === 'PUBLISHED',
      archived: translation.status === 'ARCHIVED',
    },
    { purpose: '', description: '', published: true, archived: false },
  );

const writeItem = (item: Item): object => ({
  id: item.id,
  uuid: item.uuid,
  language: item.language,
  ...withoutDefaults(fieldsOf(item), DEFAULT_FIELDS),
  translations: mapValues(item.translations, writeTranslation),
  ...(item.draft && { draft: toFileDraft(item) }),
});

/** The catalog as a document. Every setting is written, so that the file means the same wherever it is imported. */
export function toCatalogFile(catalog: Catalog): object {
  const scopes = [...catalog.scopes.values()].map((scope) => [scope.id, settingsOfScope(scope)] as const);
  const deletedItems = catalog.deletedItems();
  return {
    format: FORMAT,
    settings: catalog.settings,
    scopes: Object.fromEntries(scopes.filter(([id, settings]) => !isBuiltIn(id) || Object.keys(settings).length > 0)),
    items: catalog.itemsById().map(writeItem),
    ...(deletedItems.length > 0 && { deletedItems }),
    agents: [...catalog.agents.values()].map((agent) => ({
      id: agent.id,
      ...withoutDefaults(agent, agentSchema.parse({ id: agent.id })),
    })),
    checks: [...catalog.checks.values()],
  };
}

export const formatCatalogFile = (catalog: Catalog, format: 'json' | 'yaml'): string =>
  format === 'json'
    ? `${JSON.stringify(toCatalogFile(catalog), null, 2)}\n`
    : stringify(toCatalogFile(catalog), { lineWidth: 0, aliasDuplicateObjects: false });
