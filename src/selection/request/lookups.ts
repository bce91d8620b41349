import type { Agent } from '../../catalog/agent.ts';
import type { Catalog } from '../../catalog/catalog.ts';
import { didYouMean, ScopewiseError } from '../../catalog/errors.ts';
import type { Scope } from '../../catalog/scope.ts';
import type { Entry } from '../snapshot/entry.ts';
import type { Snapshot } from '../snapshot/snapshot.ts';

export function requireAgent(catalog: Catalog, id: string): Agent {
  const agent = catalog.agents.get(id);
  if (agent) return agent;
  throw new ScopewiseError('UNKNOWN_AGENT', `There is no agent "${id}".${didYouMean(id, catalog.agents.keys())}`);
}

export function requireScope(catalog: Catalog, id: string): Scope {
  const scope = catalog.scopes.get(id);
  if (scope) return scope;
  throw new ScopewiseError('UNKNOWN_SCOPE', `There is no scope "${id}".${didYouMean(id, catalog.scopes.keys())}`);
}

export function requireEntry(snapshot: Snapshot, reference: string): Entry {
  const entry = snapshot.entry(reference);
  if (entry) return entry;
  throw new ScopewiseError('UNKNOWN_ITEM', `There is no item "${reference}". Name an item by its id or UUID.`);
}
