import { valueLabel } from '../../selection/wording/labels.ts';
import { ANY_KEY, EDITORS } from '../access.ts';
import { builder } from '../builder.ts';
import { ScopeType } from './scope.ts';
import { ScopeValuesType } from './scope-values.ts';

builder.objectField(ScopeValuesType, 'labels', (t) =>
  t.stringList({
    extensions: EDITORS,
    description: "Each value's name for people, in the same order. One that has none stands for itself.",
    resolve({ scope, values }, _, { visit }) {
      const indexed = visit.snapshot.scopes.get(scope);
      return values.map((value) => (indexed ? valueLabel(indexed, value) : value));
    },
  }),
);

builder.objectField(ScopeType, 'named', (t) =>
  t.field({
    type: ScopeValuesType,
    extensions: EDITORS,
    description: 'The given values, for their `labels`.',
    args: { values: t.arg.stringList({ required: true, description: 'Values of this scope.' }) },
    resolve: ({ id }, { values }) => ({ scope: id, values }),
  }),
);

builder.queryField('scope', (t) =>
  t.field({
    type: ScopeType,
    nullable: true,
    extensions: ANY_KEY,
    description: 'One scope; null if there is none.',
    args: { id: t.arg.id({ required: true, description: 'Its id.' }) },
    resolve: (_, { id }, { visit }) => visit.snapshot.catalog.scopes.get(id),
  }),
);
