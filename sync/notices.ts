import type { Catalog } from '../src/catalog/catalog.ts';
import { type Item, originalOf } from '../src/catalog/item.ts';
import type { Notice } from '../src/catalog/writes/import-report.ts';

const NAMES_SHOWN = 20;

export const notice = (code: string, message: string, fix: string): Notice => ({ code, message, fix });

/** Quotes with escapes, so that a label with a line break cannot pass for a line of the report. */
export const quote = (text: string): string => JSON.stringify(text);

export const nameOf = (item: Item): string => `${quote(originalOf(item).label)} (${item.id})`;

export function nameOfReference(catalog: Catalog, reference: string): string {
  const item = catalog.item(reference);
  return item ? nameOf(item) : quote(reference);
}

function listed(names: readonly string[]): string {
  const more = names.length - NAMES_SHOWN;
  return names.slice(0, NAMES_SHOWN).join(', ') + (more > 0 ? ` and ${more} more` : '');
}

/** Gives one notice that ends in a list of names, or no notice if the list is empty. */
export const noticeAbout = (names: readonly string[], code: string, message: string, fix: string): Notice[] =>
  names.length > 0 ? [notice(code, `${message}: ${listed(names)}.`, fix)] : [];

/** For a source's name at the start of a sentence. */
export const capitalized = (name: string): string => name.charAt(0).toUpperCase() + name.slice(1);
