import { NIL } from 'uuid';
import { mapValues } from '../../../src/common/records.ts';
import type { ItemRecord } from '../../source.ts';
import type { ReaderContext } from '../adapter/site-reader.ts';
import type { SiteItem } from '../format/content/read-item.ts';
import { ITEM_TYPE, readItem } from '../format/content/read-item.ts';
import { nodeOf } from '../format/yaml/node.ts';
import { treeOfJson } from '../format/yaml/tree.ts';

export type Section = Readonly<Record<string, unknown>>;

/** An item from a live site, in the layout of Drupal's content export. */
export interface LiveDocument {
  _meta: { uuid: string; default_langcode: string };
  default: Section;
  translations: Readonly<Record<string, Section>>;
}

/** Reads an item, unless its hash shows that it has not changed since the last pull. */
export function liveItem(
  { memory, catalog }: ReaderContext,
  found: Omit<SiteItem, 'uuid' | 'record'>,
  document: LiveDocument,
  partial?: ItemRecord['partial'],
): SiteItem {
  const { uuid } = document._meta;
  if (memory.links.get(uuid)?.liveHash === found.hash) return { ...found, uuid };
  // Without a workflow there is no state, and `status` alone decides.
  const withState = (section: Section): Section => ({
    moderation_state: [{ value: 'published' }],
    ...withoutEmptyFields(section),
  });
  // A child whose parent was deleted keeps a parent, since it would otherwise be delivered on its own.
  const [parent] = [document.default.parent].flat() as ({ entity?: unknown } | undefined)[];
  const orphaned = parent && !parent.entity && { parent: [{ entity: catalog.item(uuid)?.parent ?? NIL }] };
  const tree = treeOfJson({
    _meta: { ...document._meta, entity_type: ITEM_TYPE },
    default: { ...withState(document.default), ...orphaned },
    translations: mapValues(document.translations, withState),
  });
  const record = readItem(nodeOf(tree, `Drupal's item ${found.drupalId} (${uuid})`));
  return { ...found, uuid, record: { ...record, partial } };
}

const withoutEmptyFields = (section: Section): Section =>
  Object.fromEntries(Object.entries(section).filter(([, values]) => !Array.isArray(values) || values.length > 0));
