import type { Catalog } from '../../src/catalog/catalog.ts';
import type { References } from '../../src/catalog/references.ts';
import { mapReferences } from '../../src/catalog/references.ts';

/** Rewrites an agent's references as UUIDs, wherever the catalog has the item. */
export const withUuids = <Value extends References>(catalog: Catalog, agent: Value): Value =>
  mapReferences(agent, (reference) => catalog.item(reference)?.uuid ?? reference);
