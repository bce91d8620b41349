import { CUSTOM_PATTERN } from '../../catalog/built-in-scopes.ts';
import { allOf } from '../../common/lists.ts';
import { memoize } from '../../common/memoize.ts';
import { own } from '../../common/records.ts';
import { PathPatterns } from './path-patterns.ts';
import type { ScopeInUse, ScopeRule } from './scope-rule.ts';

const patternsOf = memoize(({ scope, settings, include, exclude }: ScopeInUse): PathPatterns => {
  const patterns = new PathPatterns(settings);
  for (const value of new Set([...include.values(), ...exclude.values()])) {
    const custom = value.startsWith(CUSTOM_PATTERN);
    const section = custom ? { patterns: [value.slice(CUSTOM_PATTERN.length)] } : own(scope.sections, value);
    for (const pattern of section?.patterns ?? []) patterns.add(pattern, value);
  }
  return patterns;
});

export const siteSection: ScopeRule = {
  read: ({ pages }, scope) => pages && patternsOf(scope).valuesMatching(pages),
  normalize: (value) => value,
  label: (value, scope) =>
    value.startsWith(CUSTOM_PATTERN) ? value.slice(CUSTOM_PATTERN.length) : own(scope.sections, value)?.label,
  subject: () => 'this section',
  describe: ({ pages = [] }) => {
    const [path, ...aliases] = pages.map((page) => page.path);
    return `is for ${path}${aliases.length > 0 ? ` (also ${allOf(aliases.sort())})` : ''}`;
  },
};
