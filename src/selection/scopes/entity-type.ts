import type { ScopeRule } from './scope-rule.ts';

const ALL_BUNDLES = ':_all';

const typeOf = (value: string): string => value.split(':', 1)[0] as string;

export const entityType: ScopeRule = {
  read: ({ entity }) => entity && [`${entity.type}:${entity.bundle}`, entity.type + ALL_BUNDLES],
  finds(value, { include }) {
    const type = typeOf(value);
    if (!value.includes(':')) return [value];
    return value === type + ALL_BUNDLES
      ? include.values().filter((other) => typeOf(other) === type)
      : [value, type + ALL_BUNDLES];
  },
  label: (value) => (value.endsWith(ALL_BUNDLES) ? `any ${typeOf(value)}` : undefined),
  subject: () => 'this entity type',
  describe: ({ entity }, _scope, label) => `is for ${label(`${entity?.type}:${entity?.bundle}`)}`,
};
