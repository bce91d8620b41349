import { allOf } from '../../common/lists.ts';
import type { ScopeRule } from './scope-rule.ts';

export const role: ScopeRule = {
  read: ({ roles }) => roles,
  normalize: (value) => value,
  restrictsAccess: true,
  subject: () => 'a role of this user',
  describe: ({ roles }, _scope, label) =>
    `has the role${roles.length > 1 ? 's' : ''} ${allOf(roles.map(label).sort())}`,
};
