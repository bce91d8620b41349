import { mapValues, patched } from '../../common/records.ts';
import { completeAgent } from '../agent.ts';
import type { Catalog } from '../catalog.ts';
import { withEmptyTranslationsAsDrafts } from '../empty-translations.ts';
import { InvalidInput, type Problem } from '../errors.ts';
import { DEFAULT_FIELDS, FIELD_NAMES, type Item, type ItemFields, type Translation, wordingOf } from '../item.ts';
import { isUuid, withoutEmptyLists } from '../primitives.ts';
import { mapCheckReferences, mapReferences } from '../references.ts';
import { defineScope } from '../scope.ts';
import type { Settings } from '../settings.ts';
import { combine, put } from '../writes/change-set.ts';
import type { ImportPlan } from '../writes/import-report.ts';
import { assertIntegrity, type Locate } from '../writes/integrity.ts';
import { withFileDraft } from './draft.ts';
import type { FileItem, ParsedCatalogFile } from './format.ts';
import { type Identities, type ItemIdentity, identify } from './identify.ts';
import { namedInFile } from './naming.ts';
import { noticesOf } from './notices.ts';

export interface FileImportOptions {
  /** Make the catalog what the file says, removing all else. Otherwise what the file does not mention stays. */
  prune?: boolean;
}

/** Plans the import of a catalog file. A problem's path is its place in the file. */
export function planFileImport(
  current: Catalog,
  file: ParsedCatalogFile,
  { prune }: FileImportOptions = {},
): ImportPlan {
  const cleared = prune ? current.clearing() : {};
  const base = current.with(cleared);
  const settings = patched(base.settings, file.settings);
  const identities = identify(current, file, settings.defaultLanguage);
  const scopes = put(Object.entries(file.scopes).map(([id, scope]) => defineScope(id, scope)));
  const items = readItems(base.with({ scopes }), file, identities, settings.defaultLanguage);
  const agents = file.agents.map((agent) => mapReferences(completeAgent(agent), identities.follow));
  const checks = file.checks.map((check) => mapCheckReferences(check, identities.follow));
  const changes = combine(cleared, {
    settings: withLanguages(settings, file, items),
    scopes,
    items: put(items.map(withEmptyTranslationsAsDrafts)),
    agents: putEachOnce('agents', agents),
    checks: putEachOnce('checks', checks),
    idOwners: identities.idOwners,
  });
  assertIntegrity(current, changes, placesInFile(items, file));
  return {
    changes,
    notices: noticesOf(current, current.with(changes), items, file),
    names: namedInFile(file, identities.items),
    remedy:
      'What a file has replaces the stored object whole. To keep a restriction, repeat it; to lift it, give its key, such as "viewRoles: null" or "published: true".',
  };
}

function readItems(base: Catalog, file: ParsedCatalogFile, identities: Identities, defaultLanguage: string): Item[] {
  const problems: Problem[] = [];
  const items = file.items.map((given, index): Item => {
    const withParentUuid = <Fields extends Partial<ItemFields>>(fields: Fields): Fields => {
      const { parent } = fields;
      if (!parent || isUuid(parent)) return fields;
      const uuid = identities.uuidOf(parent) ?? base.item(parent)?.uuid;
      if (!uuid)
        problems.push({
          path: ['items', index, 'parent'],
          message: `There is no item "${parent}". Name the parent by its id or UUID.`,
        });
      return { ...fields, parent: uuid };
    };
    const identity = identities.items[index] as ItemIdentity;
    const fields = patched(DEFAULT_FIELDS, Object.fromEntries(FIELD_NAMES.map((field) => [field, given[field]])));
    const item: Item = {
      ...identity,
      language: given.language ?? defaultLanguage,
      ...withParentUuid(fields),
      scope: withoutEmptyLists(fields.scope),
      exclude: withoutEmptyLists(fields.exclude),
      translations: mapValues(given.translations, readTranslation),
      draft: base.item(identity.uuid)?.draft ?? null,
    };
    if (!given.draft) return item;
    return withFileDraft(item, { ...given.draft, fields: withParentUuid(given.draft.fields) }, base.scopes);
  });
  if (problems.length > 0) throw new InvalidInput(problems);
  return items;
}

const readTranslation = (given: FileItem['translations'][string]): Translation => ({
  ...wordingOf(given),
  status: given.archived ? 'ARCHIVED' : given.published === false ? 'DRAFT' : 'PUBLISHED',
});

function withLanguages(settings: Settings, file: ParsedCatalogFile, items: readonly Item[]): Settings {
  if (file.settings.languages) return settings;
  // If the list is still the default `[en]` and the file names a default language, nobody chose English, so it is
  // dropped.
  const chosen = settings.languages.join() === 'en' && file.settings.defaultLanguage ? [] : settings.languages;
  const used = [...new Set(items.flatMap((item) => Object.keys(item.translations)))].sort();
  return { ...settings, languages: [...new Set([...chosen, settings.defaultLanguage, ...used])] };
}

function putEachOnce<Value extends { id: string }>(
  collection: string,
  values: readonly Value[],
): Map<string, Value | null> {
  const byId = put(values);
  const index = values.findIndex((value) => byId.get(value.id) !== value);
  if (index < 0) return byId;
  throw new InvalidInput([
    { path: [collection, index, 'id'], message: `The id "${values[index]?.id}" is given twice.` },
  ]);
}

/**
 * Finds an object's path in the file, for error messages. A file has its scopes by id, and its items and agents in
 * lists.
 */
function placesInFile(items: readonly Item[], file: ParsedCatalogFile): Locate {
  const indexes = (list: readonly { id: string | number }[]): Map<string | number, number> =>
    new Map(list.map(({ id }, index) => [id, index]));
  const places = { items: indexes(items), agents: indexes(file.agents) };
  return (collection, id, path) => {
    const place = collection === 'items' || collection === 'agents' ? places[collection].get(id) : id;
    return place === undefined ? undefined : [collection, place, ...path];
  };
}
