import type { Situation } from '../situation/situation.ts';
import type { ScopeRule } from './scope-rule.ts';
import { lowerCaseUuid } from './uuid.ts';

/**
 * The values that name the request's entity, such as `node:5`. An unsaved entity gives an empty list: it is known, and
 * matches nothing.
 */
function namesOf({ entity }: Situation): string[] | undefined {
  if (!entity) return undefined;
  const names: string[] = [];
  if (entity.id) names.push(`${entity.type}:${lowerCaseUuid(entity.id)}`);
  if (entity.uuid) names.push(`${entity.type}:${lowerCaseUuid(entity.uuid)}`);
  return names;
}

export const entityItem: ScopeRule = {
  read: namesOf,
  nameByUuid: (value, uuid) => `${value.split(':', 1)[0]}:${uuid}`,
  subject: () => 'this very entity',
  describe(situation, _scope, label) {
    const name = namesOf(situation)?.[0];
    return `is for ${name ? label(name) : 'an unsaved entity'}`;
  },
};
