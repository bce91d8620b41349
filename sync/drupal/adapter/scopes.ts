import { CUSTOM_PATTERN } from '../../../src/catalog/built-in-scopes.ts';
import type { ScopeValues } from '../../../src/catalog/primitives.ts';
import { isBuiltIn } from '../../../src/catalog/scope.ts';
import { own } from '../../../src/common/records.ts';
import { notice } from '../../notices.ts';
import { onlyScopes } from '../../only-scopes.ts';
import type { MergeHooks } from '../../source.ts';
import type { SourceFields } from '../../state/fields.ts';
import type { ItemState } from '../../state/state.ts';
import { POOL_SCOPE } from '../format/config/config-items.ts';
import type { DrupalConfig } from '../format/config/read-config.ts';
import type { Site } from './site.ts';

/**
 * Some releases export any scope as an empty value. This fills in such a lost scope from the last reading that had it,
 * or else from the recipes' default scope, which also goes to an item that has no scope.
 */
export function withKnownScope(
  fields: SourceFields,
  known: ItemState | undefined,
  defaultScope: ScopeValues,
): SourceFields {
  const { scope, scopeUnknown } = fields;
  // Drupal keeps an item's entities in a field of their own, which is never lost.
  const isOwnField = (id: string): boolean => id === 'entity_item';
  const earlier = onlyScopes(known?.base.scope ?? {}, (id) => !isOwnField(id));
  const hasValues = (values: ScopeValues): boolean => Object.keys(values).some((id) => !isOwnField(id));
  // If the last file had no scope and this one has a lost scope, the item has gained values that we do not know.
  const wasKnown = known && !known.base.scopeUnknown && (known.liveHash !== null || hasValues(earlier));
  if (scopeUnknown && wasKnown) return { ...fields, scope: { ...earlier, ...scope }, scopeUnknown: false };
  if (hasValues(defaultScope) && (scopeUnknown || !hasValues(scope)))
    return { ...fields, scope: { ...defaultScope, ...scope }, scopeUnknown: false };
  return fields;
}

/** Drupal drops a deleted role, term or section from its items. Each may be deleted unless the site shows that it exists. */
export function mayBeDeleted(site: Site, config: DrupalConfig, scope: string, value: string): boolean {
  if (scope === 'role') return !config.roles.includes(value);
  if (scope === 'taxonomy') return own(site.values.get(scope) ?? {}, value) === undefined;
  const sections = scope === 'site_section' ? config.scopes.get(scope)?.sections : undefined;
  return sections !== undefined && !value.startsWith(CUSTOM_PATTERN) && own(sections, value) === undefined;
}

export const newScope: NonNullable<MergeHooks['newScope']> = (id) => {
  if (id === POOL_SCOPE) return { definition: { label: 'Agent pools' } };
  const message = `Another module adds the scope "${id}". It is imported as a custom filter.`;
  const fix = "Give its value in a request's attributes: a request without it passes the filter.";
  return { notices: isBuiltIn(id) ? [] : [notice('CUSTOM_SCOPE', message, fix)] };
};
