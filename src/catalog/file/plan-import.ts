import type { Catalog } from '../catalog.ts';
import { combine, put } from '../change-set.ts';
import { InvalidInput, type Problem } from '../errors.ts';
import type { ImportPlan, Notice } from '../import-report.ts';
import { assertIntegrity, type Locate } from '../integrity.ts';
import { DEFAULT_FIELDS, FIELD_NAMES, type Item, type ItemFields, type Translation, wordingOf } from '../item.ts';
import { isUuid } from '../primitives.ts';
import { mapValues, patched } from '../records.ts';
import { defineScope } from '../scope.ts';
import type { Settings } from '../settings.ts';
import type { FileItem, ParsedCatalogFile } from './format.ts';
import { identify } from './identify.ts';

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
  const items = readItems(prune ? withoutDisplaced(current, file) : current, base, file, settings.defaultLanguage);
  const changes = combine(cleared, {
    settings: withLanguages(settings, file, items),
    scopes: put(Object.entries(file.scopes).map(([id, scope]) => defineScope(id, scope))),
    items: put(items),
    agents: putEachOnce('agents', file.agents),
    checks: putEachOnce('checks', file.checks),
  });
  assertIntegrity(current, changes, placesInFile(items, file));
  return { changes, notices: noticesOf(current.with(changes), items, file) };
}

/** When pruning, a stored item whose id or UUID the file pairs differently makes way. */
function withoutDisplaced(catalog: Catalog, file: ParsedCatalogFile): Catalog {
  const displaced = file.items.flatMap(({ id, uuid }) => (id && uuid ? [id, catalog.item(uuid)?.id ?? id] : []));
  return catalog.with({ items: new Map(displaced.map((id) => [id, null])) });
}

function readItems(known: Catalog, base: Catalog, file: ParsedCatalogFile, defaultLanguage: string): Item[] {
  const given = file.items.map((item) => ({ ...item, language: item.language ?? defaultLanguage }));
  const awaited = file.agents.flatMap((agent) => [...agent.alwaysInclude, ...agent.neverInclude]).map(Number);
  const identities = identify(known, given, awaited);
  const uuidById = new Map(given.flatMap(({ id }, index) => (id ? [[String(id), identities[index]?.uuid]] : [])));

  const problems: Problem[] = [];
  const items = given.map((item, index): Item => {
    const withParentUuid = <Fields extends Partial<ItemFields>>(fields: Fields): Fields => {
      const { parent } = fields;
      if (!parent || isUuid(parent)) return fields;
      const uuid = uuidById.get(parent) ?? base.item(parent)?.uuid;
      if (!uuid)
        problems.push({
          path: ['items', index, 'parent'],
          message: `There is no item "${parent}". Name the parent by its id or UUID.`,
        });
      return { ...fields, parent: uuid };
    };
    const identity = identities[index] as Pick<Item, 'id' | 'uuid'>;
    return {
      ...identity,
      language: item.language,
      ...withParentUuid(patched(DEFAULT_FIELDS, Object.fromEntries(FIELD_NAMES.map((field) => [field, item[field]])))),
      translations: mapValues(item.translations, readTranslation),
      draft: item.draft
        ? { ...item.draft, fields: withParentUuid(item.draft.fields) }
        : (base.item(identity.uuid)?.draft ?? null),
    };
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
  // A catalog that has only the default list has not chosen its languages.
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

/** A file has its scopes by id, and its items and agents in lists. */
function placesInFile(items: readonly Item[], file: ParsedCatalogFile): Locate {
  const indexes = (list: readonly { id: string | number }[]): Map<string | number, number> =>
    new Map(list.map(({ id }, index) => [id, index]));
  const places = { items: indexes(items), agents: indexes(file.agents) };
  return (collection, id, path) => {
    const place = collection === 'items' || collection === 'agents' ? places[collection].get(id) : id;
    return place === undefined ? undefined : [collection, place, ...path];
  };
}

function noticesOf(after: Catalog, items: readonly Item[], file: ParsedCatalogFile): Notice[] {
  const notices: Notice[] = [];
  for (const { id, parent } of items) {
    if (parent === null || after.item(parent)) continue;
    const message = `The parent of item ${id}, ${parent}, is not in the catalog.`;
    notices.push({ code: 'UNRESOLVED_PARENT', message, fix: 'Import the parent too, or correct the reference.' });
  }
  for (const agent of file.agents) {
    const unknown = [...agent.alwaysInclude, ...agent.neverInclude].filter((reference) => !after.item(reference));
    if (unknown.length === 0) continue;
    const message = `The agent "${agent.id}" names items that are not in the catalog: ${unknown.join(', ')}.`;
    notices.push({
      code: 'UNRESOLVED_REFERENCE',
      message,
      fix: 'Name items by id or UUID. Such a reference binds when its item arrives.',
    });
  }
  const [otherItems, otherAgents] = [after.items.size - items.length, after.agents.size - file.agents.length];
  if (otherItems + otherAgents > 0) {
    const message = `The catalog keeps what the file does not have (items: ${otherItems}, agents: ${otherAgents}).`;
    notices.push({
      code: 'NOT_IN_FILE',
      message,
      fix: 'To make the catalog exactly what the file says, import with --prune.',
    });
  }
  return notices;
}
