import type { ScopeValues } from '../src/catalog/primitives.ts';

export const onlyScopes = (values: ScopeValues, keep: (id: string) => boolean): ScopeValues =>
  Object.fromEntries(Object.entries(values).filter(([id]) => keep(id)));
