import type { Scope } from '../api/catalog.ts';
import type { ScopeValuesInput } from '../generated/api.ts';

/** A list of scope values as one form field for each scope, such as `scope.tag`. */
export type ScopeFields<List extends string> = Record<`${List}.${string}`, string[]>;

export const toFields = <List extends string>(
  name: List,
  scopes: Scope[],
  list: readonly ScopeValuesInput[],
): ScopeFields<List> =>
  Object.fromEntries(
    scopes.map(({ id }) => [`${name}.${id}`, list.find(({ scope }) => scope === id)?.values ?? []]),
  ) as ScopeFields<List>;

export const toList = (name: string, fields: object): ScopeValuesInput[] =>
  Object.entries(fields)
    .filter(([field, values]) => field.startsWith(`${name}.`) && values.length > 0)
    .map(([field, values]) => ({ scope: field.slice(name.length + 1), values }));

export const touches = (name: string, changes: object): boolean =>
  Object.keys(changes).some((field) => field.startsWith(`${name}.`));
