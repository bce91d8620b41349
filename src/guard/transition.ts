import type { Catalog } from '../catalog/catalog.ts';
import type { Item } from '../catalog/item.ts';
import type { CatalogField } from '../catalog/writes/restriction.ts';
import type { FieldPath } from '../common/field-paths.ts';

/** An item before and after a write, each with the catalog that gives its values their meaning. */
export interface Transition {
  readonly before: Catalog;
  readonly after: Catalog;
  readonly was: Item;
  readonly now: Item;
}

export const itemField = ({ uuid }: Item, ...path: FieldPath): CatalogField => ({
  collection: 'items',
  id: uuid,
  path,
});

export const scopeField = (id: string, ...path: FieldPath): CatalogField => ({ collection: 'scopes', id, path });

export const settingsField = (name: string): CatalogField => ({ collection: 'settings', id: '', path: [name] });
