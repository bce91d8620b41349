import { allOf } from '../../common/lists.ts';
import type { ScopeRule } from './scope-rule.ts';
import { lowerCaseUuid } from './uuid.ts';

/**
 * The rule for every scope that has none of its own. A custom filter reads the request's attribute with the scope's id.
 */
export const attribute: ScopeRule = {
  read: ({ attributes }, { scope }) => attributes.get(scope.id)?.map(lowerCaseUuid),
  subject: (scope) => `this ${scope.label}`,
  describe({ attributes }, scope, label) {
    const values = attributes.get(scope.id) ?? [];
    return values.length > 0 ? `has the ${scope.label} ${allOf(values.map(label).sort())}` : `has no ${scope.label}`;
  },
};
