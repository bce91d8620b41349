import { Catalog } from '../../../../src/catalog/catalog.ts';
import { archived } from '../../../../src/catalog/item.ts';
import { differences, same, valueAt } from '../../../../src/common/field-paths.ts';
import { localObject } from '../../../merge/conflict.ts';
import { planFirstMerge } from '../../../merge/plan-merge.ts';
import { withUuids } from '../../../merge/with-uuids.ts';
import { asInSideFile } from '../../adapter/apply-side-file.ts';
import { readingOf } from '../../adapter/drupal-source.ts';
import type { Site } from '../../adapter/site.ts';
import { readConfig } from '../../format/config/read-config.ts';
import type { IdMap } from '../../format/references.ts';
import type { SideChange, SideContents } from '../../format/side-file.ts';
import { DRUPAL, EMPTY_MEMORY } from '../../memory/memory.ts';
import { overridesOf } from '../config/without-overrides.ts';
import type { Target } from '../target.ts';

/**
 * Works out the side file. It imports the exported files into an empty catalog, and lists whatever that catalog lacks.
 */
export function planSide(catalog: Catalog, target: Target, site: Site): { side: SideContents; readBack: Catalog } {
  const idMap = idsToKeep(target, site);
  const labels = target.memory.setup.bindings.filter(([reference]) => reference.startsWith('label:'));
  const reading = readingOf(site, EMPTY_MEMORY, { idMap: new Map([...labels, ...idMap]) });
  const readBack = Catalog.empty.with(planFirstMerge(DRUPAL, reading).changes);

  const compare = (collection: SideChange['in'], id: string, theirs: object | undefined, ours: object): SideChange[] =>
    differences(theirs && { ...theirs, id: undefined }, { ...ours, id: undefined }).map((difference) => ({
      in: collection,
      id,
      ...difference,
    }));
  const items = catalog.itemsById();
  const changes = [
    ...compare('settings', '', readBack.settings, catalog.settings),
    ...[...catalog.scopes].flatMap(([id, scope]) => compare('scopes', id, readBack.scopes.get(id), scope)),
    ...[...catalog.agents].flatMap(([id, agent]) =>
      compare('agents', id, readBack.agents.get(id), withUuids(catalog, agent)),
    ),
    ...items.flatMap((item) => compare('items', item.uuid, readBack.item(item.uuid), asInSideFile(item))),
    // An item that was deleted here keeps the file that Drupal wrote.
    ...readBack
      .itemsById()
      .flatMap((item) => (catalog.item(item.uuid) ? [] : compare('items', item.uuid, item, archived(item)))),
    ...[...catalog.checks].flatMap(([id, check]) => compare('checks', id, undefined, check)),
  ];
  // A null id is true only of the items that exist now, so a file with one lists them all. A deleted item is listed so
  // that no other item gets its id.
  const numbered = [...items, ...catalog.deletedItems()];
  const listsIds =
    [...idMap.values()].includes(null) || numbered.some(({ id, uuid }) => readBack.item(uuid)?.id !== id);
  // An override's value is among the changes. Whoever imports them must know that it is not to be written to Drupal.
  const overrides = overridesOf(target).filter((override) => {
    const object = localObject(readBack, override);
    return override.path.length > 0 ? !same(valueAt(object, override.path), override.to) : !object;
  });
  return {
    side: { ids: new Map(listsIds ? numbered.map(({ uuid, id }) => [uuid, id]) : []), idMap, changes, overrides },
    readBack,
  };
}

/**
 * Drupal's item ids for the side file. If some items have no id, an unresolved never include gets null, which tells an
 * import that it means none of them.
 */
function idsToKeep(target: Target, site: Site): IdMap {
  const isAllNumbered = site.items.every(({ uuid }) => target.drupalId(uuid));
  const unknown = [...readConfig(site).agents.values()]
    .flatMap(({ neverInclude }) => neverInclude)
    .filter((reference) => !isAllNumbered && /^drupal:\d+$/.test(reference));
  return new Map([...unknown.map((reference) => [reference, null] as const), ...target.idMap]);
}
