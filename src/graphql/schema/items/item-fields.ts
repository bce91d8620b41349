import { type ItemFields, inclusionModeOf } from '../../../catalog/item.ts';
import type { EveryField } from '../../../common/every-field.ts';
import type { Snapshot } from '../../../selection/snapshot/snapshot.ts';
import { EDITORS } from '../../access.ts';
import { builder } from '../../builder.ts';
import { InclusionModeEnum, SubcontextTypeEnum } from '../enums.ts';
import { ScopeValuesType, toList } from '../scope-values.ts';
import { ItemType, viewOf } from './item.ts';

interface FieldsView {
  readonly snapshot: Snapshot;
  readonly fields: ItemFields;
}

export const ItemFieldsType = builder.objectRef<FieldsView>('ItemFields').implement({
  description: 'What all languages of an item share.',
  extensions: EDITORS,
  fields: (t) =>
    ({
      priority: t.int({
        description: 'Higher comes first: High is 10, Medium 5, Low 0.',
        resolve: ({ fields }) => fields.priority,
      }),
      inclusionMode: t.field({
        type: InclusionModeEnum,
        nullable: true,
        description: 'As set; null if left to the default.',
        resolve: ({ fields }) => fields.inclusionMode,
      }),
      effectiveInclusionMode: t.field({
        type: InclusionModeEnum,
        description: 'As set, or else guaranteed for an item with specific entities and ranked for any other.',
        resolve: ({ fields }) => inclusionModeOf(fields),
      }),
      scope: t.field({
        type: [ScopeValuesType],
        description: 'Its include values.',
        resolve: ({ fields }) => toList(fields.scope),
      }),
      exclude: t.field({
        type: [ScopeValuesType],
        description: 'Its exclude values.',
        resolve: ({ fields }) => toList(fields.exclude),
      }),
      scopeUnknown: t.boolean({
        description: 'Its scope was lost in a Drupal export.',
        resolve: ({ fields }) => fields.scopeUnknown,
      }),
      viewRoles: t.stringList({
        nullable: true,
        description: 'The only roles that may get it; null for all.',
        resolve: ({ fields }) => fields.viewRoles,
      }),
      parentUuid: t.id({
        nullable: true,
        description: 'Its parent, which may not be in the catalog.',
        resolve: ({ fields }) => fields.parent,
      }),
      parent: t.field({
        type: ItemType,
        nullable: true,
        description: 'Its parent.',
        resolve: ({ snapshot, fields }, _, { state }) => viewOf(state, snapshot, fields.parent),
      }),
      subcontextType: t.field({
        type: SubcontextTypeEnum,
        description: 'For a child: when it follows its parent.',
        resolve: ({ fields }) => fields.subcontextType,
      }),
      inheritScope: t.boolean({
        description: 'For a child: ignore its own scope, and come only with the parent.',
        resolve: ({ fields }) => fields.inheritScope,
      }),
    }) satisfies EveryField<ItemFields, never, 'effectiveInclusionMode' | 'parentUuid'>,
});

builder.objectField(ItemType, 'fields', (t) =>
  t.field({
    type: ItemFieldsType,
    extensions: EDITORS,
    description: 'Its live priority, scope and the like.',
    resolve: ({ snapshot, entry }) => ({ snapshot, fields: entry.item }),
  }),
);
