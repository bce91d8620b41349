import { BUILT_IN_SCOPES } from '../../../src/catalog/built-in-scopes.ts';
import { normalizeLanguage, type ScopeValues, scopeId, scopeValue } from '../../../src/catalog/primitives.ts';
import { scopeIdOf } from './releases.ts';
import type { YamlNode } from './yaml/node.ts';

export const readScopeId = (name: string, at: YamlNode): string => scopeIdOf(at.check(scopeId, name));

export function readScopeValue(id: string, at: YamlNode): string {
  const value = at.text(scopeValue);
  if (id === 'global') return 'global';
  const format = BUILT_IN_SCOPES.get(id)?.format;
  if (format?.pattern.test(value) === false) at.fail(`Expected ${format.expected}, not "${value}".`);
  return id === 'language' ? normalizeLanguage(value) : value;
}

export type ScopeRow = readonly [scope: string, value: string];

/** Reads a map from a scope's name to its values. Subscriptions have this form, and so do items in older releases. */
export function readScopeMap(map: YamlNode): ScopeRow[] {
  return map.entries().flatMap(([name, values]) => {
    const id = readScopeId(name, values);
    // Drupal saves a form's checkboxes as a map in which 0 marks an unticked one.
    const isUnticked = ({ tree }: YamlNode): boolean => tree === false || (tree === 0 && !Array.isArray(values.tree));
    return (values.isCollection ? values.list() : [values])
      .filter((value) => value.isSet && !isUnticked(value))
      .map((value): ScopeRow => [id, readScopeValue(id, value)]);
  });
}

export function groupRows(rows: Iterable<ScopeRow>): ScopeValues {
  const groups = new Map<string, Set<string>>();
  for (const [id, value] of rows) groups.set(id, (groups.get(id) ?? new Set<string>()).add(value));
  return Object.fromEntries([...groups].map(([id, values]) => [id, [...values]]));
}

export const rowsOf = (values: ScopeValues): ScopeRow[] =>
  Object.entries(values).flatMap(([id, list]) => list.map((value): ScopeRow => [id, value]));
