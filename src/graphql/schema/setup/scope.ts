import { versionOf } from '../../../catalog/edits/version.ts';
import {
  canBeSubscribable,
  isBuiltIn,
  type Scope,
  type ScopeType as ScopeKind,
  type Section,
  scopeType,
} from '../../../catalog/scope.ts';
import { type ScopeValue, valuesOf } from '../../../review/scope-values.ts';
import { ANY_KEY, EDITORS } from '../../access.ts';
import { builder, describedEnum } from '../../builder.ts';
import { pageArgs, pageOf, pageType } from '../../paging.ts';
import { ScopeValuesType } from '../scope-values.ts';

const ScopeTypeEnum = describedEnum<ScopeKind>(
  'ScopeType',
  "A scope's part in selection. It follows from the scope's capabilities.",
  {
    GLOBAL: 'Puts an item in front of every agent.',
    CATEGORIZATION: 'Ranks: any match with a subscription raises the score, and none is required.',
    CONTEXT_FILTER: 'Filters: every such scope that an item has must match the request.',
  },
);

const SectionType = builder.objectRef<Section & { id: string }>('Section').implement({
  description: 'A named part of a site.',
  extensions: EDITORS,
  fields: (t) => ({
    id: t.exposeID('id', { description: 'What an item calls it.' }),
    label: t.string({ description: 'Its name for people.', resolve: ({ id, label }) => label ?? id }),
    patterns: t.exposeStringList('patterns', {
      description: 'Whole paths, in which `*` stands for anything, or `<front>`.',
    }),
  }),
});

const ScopeValuePage = pageType(
  builder.objectRef<ScopeValue>('ScopeValue').implement({
    description: 'A value that a scope declares or that an item has.',
    extensions: EDITORS,
    fields: (t) => ({
      value: t.exposeString('value', { description: 'As items and requests give it.' }),
      label: t.exposeString('label', { description: 'Its name for people.' }),
      uuid: t.exposeID('uuid', { nullable: true, description: 'A request may give this in its place.' }),
      itemCount: t.int({ description: 'How many items include or exclude it.', resolve: (value) => value.itemCount() }),
    }),
  }),
);

export const ScopeType = builder.objectRef<Scope>('Scope').implement({
  description: 'One dimension by which items are ranked or filtered.',
  extensions: ANY_KEY,
  fields: (t) => ({
    id: t.exposeID('id', { description: 'What items and requests call it.' }),
    label: t.exposeString('label', { description: 'Its name for people.' }),
    description: t.exposeString('description', { description: 'What giving an item values in it does.' }),
    type: t.field({ type: ScopeTypeEnum, description: 'Whether it ranks or filters.', resolve: scopeType }),
    builtIn: t.boolean({ description: 'False for a custom scope.', resolve: ({ id }) => isBuiltIn(id) }),
    enabled: t.exposeBoolean('enabled', { description: 'A disabled scope neither filters nor scores.' }),
    subscribable: t.exposeBoolean('subscribable', { description: 'Whether agents can subscribe to its values.' }),
    canBeSubscribable: t.boolean({
      description: 'Whether `subscribable` can be switched on.',
      resolve: ({ id }) => canBeSubscribable(id),
    }),
    weight: t.exposeFloat('weight', { description: 'Its part in a score, relative to the other subscribed scopes.' }),
    situational: t.exposeBoolean('situational', {
      description: 'A match brings an item in, in Relevant and Broad mode.',
    }),
    guarantees: t.exposeBoolean('guarantees', {
      description: 'A match brings in an item that is guaranteed when relevant.',
    }),
    sections: t.field({
      type: [SectionType],
      extensions: EDITORS,
      description: 'Only `site_section` has any.',
      resolve: ({ sections }) => Object.entries(sections).map(([id, section]) => ({ id, ...section })),
    }),
    values: t.field({
      type: ScopeValuePage,
      extensions: EDITORS,
      description: 'Its known values, by label.',
      args: { search: t.arg.string({ description: 'Only those whose value or label has this text.' }), ...pageArgs },
      resolve({ id }, args, { state }) {
        const indexed = state.snapshot.scopes.get(id);
        const values = indexed ? valuesOf(indexed, args.search ?? '') : [];
        return pageOf(values, () => values.length, args);
      },
    }),
    named: t.field({
      type: ScopeValuesType,
      extensions: EDITORS,
      description: 'The given values, for their `labels`.',
      args: { values: t.arg.stringList({ required: true, description: 'Values of this scope.' }) },
      resolve: ({ id }, { values }) => ({ scope: id, values }),
    }),
    version: t.string({
      extensions: EDITORS,
      description: 'Pass it to an edit of the scope or its sections.',
      resolve: versionOf,
    }),
  }),
});

builder.queryFields((t) => ({
  scope: t.field({
    type: ScopeType,
    nullable: true,
    extensions: ANY_KEY,
    description: 'One scope; null if there is none.',
    args: { id: t.arg.id({ required: true, description: 'Its id.' }) },
    resolve: (_, { id }, { state }) => state.snapshot.catalog.scopes.get(id),
  }),
  scopes: t.field({
    type: [ScopeType],
    extensions: ANY_KEY,
    description: 'The built-in scopes, then the custom ones.',
    resolve: (_, __, { state }) => [...state.snapshot.catalog.scopes.values()],
  }),
}));
