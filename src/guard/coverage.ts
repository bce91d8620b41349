import { CUSTOM_PATTERN } from '../catalog/built-in-scopes.ts';
import type { Catalog } from '../catalog/catalog.ts';
import { DEFAULT_SETTINGS } from '../catalog/settings.ts';
import { memoize } from '../common/memoize.ts';
import { own } from '../common/records.ts';
import { normalizeValue } from '../selection/scopes/index.ts';
import { normalizePattern, PathPatterns } from '../selection/scopes/path-patterns.ts';
import { readPage } from '../selection/situation/page.ts';
import { Snapshot } from '../selection/snapshot/snapshot.ts';

const FRONT = '<front>';

/** The catalog's scopes as the engine reads them, without the cost of indexing its items. */
const withoutItems = memoize(({ settings, scopes }: Catalog): Snapshot => Snapshot.empty.with({ settings, scopes }));

/** The patterns of a `site_section` value, as they are written. An id that names no section has none. */
export function patternsOf(catalog: Catalog, value: string): readonly string[] {
  if (value.startsWith(CUSTOM_PATTERN)) return [value.slice(CUSTOM_PATTERN.length)];
  return own(catalog.scopes.get('site_section')?.sections ?? {}, value)?.patterns ?? [];
}

/** What a filter's value matches in this catalog: a section's path patterns, or else the value and its UUID. */
export function meaningOf(catalog: Catalog, scope: string, value: string): readonly string[] {
  if (scope === 'site_section') {
    const { settings } = catalog;
    const front = settings.frontPage === null ? ['/'] : ['/', readPage(settings.frontPage, settings).path];
    return patternsOf(catalog, value)
      .map(normalizePattern)
      .flatMap((pattern) => (pattern === FRONT ? front : pattern));
  }
  const normalized = [normalizeValue(scope, value)];
  return withoutItems(catalog).scopes.get(scope)?.withOtherNames(normalized) ?? normalized;
}

/** Every role but `anonymous` is also `authenticated`. */
export const coversRole = (roles: readonly string[], role: string): boolean =>
  roles.includes(role) || (role !== 'anonymous' && roles.includes('authenticated'));

/** Whether every request that `narrow` matches is matched by one of `wide`. Both come from `meaningOf`. */
export function covers(scope: string, wide: readonly string[], narrow: string): boolean {
  if (wide.includes(narrow)) return true;
  if (scope === 'role') return coversRole(wide, narrow);
  if (scope === 'entity_type') return wide.includes(`${narrow.split(':', 1)[0]}:_all`);
  if (scope !== 'site_section') return false;
  // The narrow pattern is tested as if it were a path. Only a wildcard can match its asterisk, and such a wildcard also
  // matches every path that the asterisk stands for.
  const patterns = new PathPatterns(DEFAULT_SETTINGS);
  for (const pattern of wide) patterns.add(pattern, pattern);
  return patterns.valuesMatching([{ path: narrow, prefixLanguage: undefined, hostLanguage: undefined }]).length > 0;
}
