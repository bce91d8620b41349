import { allOf } from '../../common/lists.ts';
import type { ScopeRule } from './scope-rule.ts';
import { lowerCaseUuid } from './uuid.ts';

export const taxonomy: ScopeRule = {
  read: ({ entity }) => entity?.terms?.map(lowerCaseUuid),
  label: (value) => `term ${value}`,
  subject: () => 'a term of this entity',
  describe: ({ entity }, _scope, label) =>
    entity?.terms?.length
      ? `is for an entity with ${allOf(entity.terms.map(label).sort())}`
      : 'is for an entity without terms',
};
