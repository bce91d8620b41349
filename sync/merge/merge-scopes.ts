import type { Agent } from '../../src/catalog/agent.ts';
import type { Item } from '../../src/catalog/item.ts';
import { defineScope, isBuiltIn, type Scope } from '../../src/catalog/scope.ts';
import type { Notice } from '../../src/catalog/writes/import-report.ts';
import { same } from '../../src/common/field-paths.ts';
import { POOL_SCOPE } from '../drupal/format/config/config-items.ts';
import type { DrupalScope } from '../drupal/format/config/scopes.ts';
import { notice } from '../notices.ts';
import type { MergeContext } from './merge-items.ts';

export interface MergedScopes {
  scopes: Map<string, Scope>;
  bases: Map<string, DrupalScope>;
  notices: Notice[];
}

/** Merges the scopes' settings, and makes the scopes fit for what the merged items and agents ask of them. */
export function mergeScopes(
  { catalog, config, site, memory, merger }: MergeContext,
  items: readonly Item[],
  agents: readonly Agent[],
): MergedScopes {
  const scopes = new Map<string, Scope>();
  const bases = new Map(memory.site.scopes);
  const notices: Notice[] = [];
  const subscribed = new Set(agents.flatMap((agent) => Object.keys(agent.subscriptions)));
  const used = new Set([...subscribed, ...items.flatMap((item) => Object.keys(item.scope))]);

  for (const id of new Set([...config.scopes.keys(), ...site.values.keys(), ...bases.keys(), ...used])) {
    const base = bases.get(id);
    const values = site.values.get(id);
    const drupal: DrupalScope = {
      ...base,
      ...config.scopes.get(id),
      ...(values && { values: { ...base?.values, ...values } }),
    };
    const stored = catalog.scopes.get(id);
    if (base || config.scopes.has(id) || values || !stored) bases.set(id, drupal);
    // A custom scope that was deleted here stays away until something needs it.
    if (!stored && base && !used.has(id)) continue;

    let scope = stored
      ? merger.merge({ kind: 'SCOPE', subject: id }, { ...defineScope(id), ...base }, drupal, stored)
      : defineScope(id, {
          ...(id === POOL_SCOPE ? { label: 'Agent pools' } : { filter: true, subscribable: false }),
          ...drupal,
        });
    if (subscribed.has(id)) scope = { ...scope, subscribable: true };
    if (config.scopes.has(id) || !same(scope, stored)) scopes.set(id, scope);
    if (!stored && !isBuiltIn(id) && id !== POOL_SCOPE) {
      const message = `Another module adds the scope "${id}". It is imported as a custom filter.`;
      notices.push(
        notice(
          'CUSTOM_SCOPE',
          message,
          "Give its value in a request's attributes: a request without it passes the filter.",
        ),
      );
    }
  }
  return { scopes, bases, notices };
}
