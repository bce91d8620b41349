import { diffWordsWithSpace } from 'diff';
import stringify from 'safe-stable-stringify';
import { fieldsOf, type Item } from '../catalog/item.ts';
import { own } from '../common/records.ts';

/** One field that differs between two states of an item. */
export interface Difference {
  readonly field: string;
  /** Undefined for a field that all languages share. */
  readonly language: string | undefined;
  readonly before: string | undefined;
  readonly after: string | undefined;
  /** It is a difference in the item's draft. */
  readonly draft?: boolean;
}

export interface DiffPart {
  readonly text: string;
  readonly added: boolean;
  readonly removed: boolean;
}

/** A value that is not text is given as JSON. */
export const asText = (value: unknown): string | undefined => (typeof value === 'string' ? value : stringify(value));

export function differences(before: Item | undefined, after: Item): Difference[] {
  const languages = new Set([
    after.language,
    ...Object.keys({ ...before?.translations, ...after.translations }).sort(),
  ]);
  const translation = (item: Item | undefined, language: string): object | undefined =>
    item && own(item.translations, language);
  return [
    ...compare(before && fieldsOf(before), fieldsOf(after), undefined),
    ...[...languages].flatMap((language) =>
      compare(translation(before, language), translation(after, language), language),
    ),
  ];
}

function compare(before: object = {}, after: object = {}, language: string | undefined): Difference[] {
  const textOf = (record: object, field: string): string | undefined =>
    asText((record as Record<string, unknown>)[field]);
  return Object.keys({ ...before, ...after })
    .map((field) => ({ field, language, before: textOf(before, field), after: textOf(after, field) }))
    .filter((difference) => (difference.before ?? '') !== (difference.after ?? ''));
}

/** Word by word. Texts that have too little in common for that are shown as replaced whole. */
export function partsOf({ before = '', after = '' }: Difference): DiffPart[] {
  const changes = diffWordsWithSpace(before, after, { timeout: 200 }) ?? [
    { value: before, added: false, removed: true },
    { value: after, added: true, removed: false },
  ];
  return changes.map(({ value, added, removed }) => ({ text: value, added, removed }));
}
