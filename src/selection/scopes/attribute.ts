import { allOf } from '../../common/lists.ts';
import type { ScopeRule } from './scope-rule.ts';
import { lowerCaseUuid } from './uuid.ts';

/** Any scope without a rule of its own. If it is a filter, it reads the request's attribute of its name. */
export const attribute: ScopeRule = {
  read: ({ attributes }, { scope }) => attributes.get(scope.id)?.map(lowerCaseUuid),
  subject: (scope) => `this ${scope.label}`,
  describe({ attributes }, scope, label) {
    const values = attributes.get(scope.id) ?? [];
    return values.length > 0 ? `has the ${scope.label} ${allOf(values.map(label).sort())}` : `has no ${scope.label}`;
  },
};
