import type { Catalog } from '../catalog.ts';
import { fieldsOf, type Item, wordingOf } from '../item.ts';
import { mapValues, own } from '../records.ts';
import { refuseToExpose } from './audience.ts';

/**
 * The `updateItem` input that brings back a revision's fields and texts. Later translations stay, and when it is
 * published, a text that was published neither then nor now is left alone.
 */
export function revertingTo(catalog: Catalog, earlier: Item, publish: boolean): object {
  const current = catalog.item(earlier.uuid);
  const isLive = (item: Item | undefined, language: string): boolean =>
    own(item?.translations ?? {}, language)?.status === 'PUBLISHED';
  if (publish && current) {
    const later = Object.keys(current.translations).filter((language) => !own(earlier.translations, language));
    const remedy = 'That revision has no such text. Archive it first, or revert as a draft.';
    refuseToExpose(catalog, current, earlier, later, { path: ['publish'], remedy });
  }
  const restored = Object.entries(earlier.translations).filter(
    ([language]) => !publish || isLive(earlier, language) || isLive(current, language),
  );
  return { fields: fieldsOf(earlier), translations: mapValues(Object.fromEntries(restored), wordingOf), publish };
}
