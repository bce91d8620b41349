import { z } from 'zod';
import type { Catalog } from '../catalog.ts';
import { InvalidInput, type Path } from '../errors.ts';
import type { Item } from '../item.ts';
import { itemReference } from '../primitives.ts';
import { put } from '../writes/change-set.ts';
import type { PlannedEdit } from './edit.ts';
import { assertVersion } from './version.ts';

/** The item that an edit is for, and the version that the edit starts from. */
export const itemTarget = z.strictObject({ id: itemReference, version: z.string() });

export const publishFlag = z.boolean().default(false);

export function itemAt(catalog: Catalog, { id, version }: z.output<typeof itemTarget>): Item {
  const item = catalog.item(id);
  if (!item && !catalog.deletedItem(id))
    throw new InvalidInput([{ path: ['id'], message: `There is no item "${id}".` }]);
  assertVersion(`Item ${id}`, item, version, 'has been deleted');
  return item as Item;
}

export const saving = (item: Item): PlannedEdit => ({ changes: { items: put([item]) }, subject: ['items', item.id] });

/** Turns a field's path in an item into its path in an edit's input, for error messages. */
export const inFields = (path: Path): Path =>
  path[0] === 'translations' ? path : path[0] === 'draft' ? path.slice(1) : ['fields', ...path];
