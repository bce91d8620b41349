import { isUuid } from '../../../../src/catalog/primitives.ts';
import type { SharedFields } from '../../../state/fields.ts';
import { mapOf, type Tree } from '../yaml/tree.ts';

export const singleValue = (value: Tree): Tree[] => [mapOf({ value })];

/**
 * Our fields that each match exactly one of Drupal's, with that field's name and values. An empty list is an empty
 * field.
 */
export const SIMPLE_FIELDS = {
  parent: { name: 'parent', values: ({ parent }) => (parent ? [mapOf({ entity: parent })] : []) },
  subcontextType: {
    name: 'subcontext_type',
    values: ({ subcontextType }) => singleValue(subcontextType.toLowerCase()),
  },
  inheritScope: { name: 'inherit_parent_scope', values: ({ inheritScope }) => singleValue(inheritScope) },
  priority: { name: 'priority', values: ({ priority }) => singleValue(priority) },
} satisfies { [Field in keyof SharedFields]?: { name: string; values(item: SharedFields): Tree[] } };

export const SIMPLE_FIELD_NAMES = Object.keys(SIMPLE_FIELDS) as (keyof typeof SIMPLE_FIELDS)[];

export function splitEntity(value: string): [type: string, id: string] {
  const colon = value.indexOf(':');
  return [value.slice(0, colon), value.slice(colon + 1)];
}

/** An `entity_item` value as a value of Drupal's reference field. */
export function entityValue(value: string): Tree {
  const [type, id] = splitEntity(value);
  if (isUuid(id)) return mapOf({ target_type: type, entity: id });
  return mapOf({ target_type: type, target_id: /^[1-9]\d{0,14}$/.test(id) ? Number(id) : id });
}
