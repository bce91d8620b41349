import { type FieldPath, keysOf, same, valueAt, withValueAt } from '../common/field-paths.ts';
import { mapValues, own } from '../common/records.ts';
import { versionOf } from './edits/version.ts';
import {
  BLANK_WORDING,
  type DraftEdit,
  fieldsOf,
  type Item,
  type ItemFields,
  originalOf,
  type Translation,
  type Wording,
  wordingOf,
} from './item.ts';

/** The values that an editor gives. `scope` and `exclude` are given whole, and a translation may be given in part. */
export interface GivenEdits {
  readonly fields: Partial<ItemFields>;
  readonly translations: Readonly<Record<string, Partial<Wording>>>;
}

const isScopeList = (field: string | undefined): field is 'scope' | 'exclude' =>
  field === 'scope' || field === 'exclude';

/** An edit's path with dots, such as `priority`, `scope.tag` or `translations.fr.content`. */
export const nameOfEdit = ({ path }: Pick<DraftEdit, 'path'>): string => path.join('.');

/** The language that an edit is in. It is undefined for a field that all languages share. */
export const languageOfEdit = ({ path }: DraftEdit): string | undefined =>
  path[0] === 'translations' ? path[1] : undefined;

/** A scope that the item lacks counts as an empty list, and a part of a missing translation as empty text. */
export function liveValue(item: Item, path: FieldPath): unknown {
  const value = valueAt(item, path);
  return value === undefined ? (isScopeList(path[0]) ? [] : '') : value;
}

/** The order of a list's values means nothing, so it is not part of the fingerprint. */
export const fingerprintOf = (value: unknown): string => versionOf([Array.isArray(value) ? value.toSorted() : value]);

/** It equals no fingerprint, so an edit with this base conflicts until someone confirms it. */
export const UNKNOWN_BASE = 'unknown';

/** The item with exactly these edits as its draft. */
export const withDraft = (item: Item, edits: readonly DraftEdit[]): Item => ({
  ...item,
  draft: edits.length > 0 ? edits.toSorted((a, b) => (nameOfEdit(a) < nameOfEdit(b) ? -1 : 1)) : null,
});

/** Adds to the item's draft. A value that equals the live one is no edit, and takes an earlier edit of that field back. */
export function withEdits(item: Item, { fields, translations }: GivenEdits): Item {
  const current = draftedFields(item);
  const given: (readonly [FieldPath, unknown])[] = [
    ...Object.entries(fields).flatMap(([field, value]): [FieldPath, unknown][] => {
      if (!isScopeList(field) || !value) return [[[field], value]];
      const lists = value as ItemFields['scope'];
      return keysOf(item[field], current[field], lists).map((scope) => [[field, scope], own(lists, scope) ?? []]);
    }),
    ...Object.entries(translations).flatMap(([language, wording]) =>
      Object.entries(wording).map(([part, text]) => [['translations', language, part], text] as const),
    ),
  ];
  const edits = new Map(item.draft?.map((edit) => [nameOfEdit(edit), edit]));
  for (const [path, value] of given) {
    if (value === undefined) continue;
    const [name, live] = [nameOfEdit({ path }), liveValue(item, path)];
    // A second edit of a field keeps the first one's base. Its editor started from the draft, and so has not seen a
    // later live value either.
    if (same(value, live)) edits.delete(name);
    else edits.set(name, { path, value, base: edits.get(name)?.base ?? fingerprintOf(live) });
  }
  return withDraft(item, [...edits.values()]);
}

/** The item's fields as they would be once its draft is published. */
export const draftedFields = (item: Item): ItemFields =>
  (item.draft ?? [])
    .filter((edit) => !languageOfEdit(edit))
    .reduce((fields, { path, value }) => {
      const removesScope = isScopeList(path[0]) && same(value, []);
      return withValueAt(fields, path, removesScope ? undefined : value);
    }, fieldsOf(item));

/** Each translation that the draft edits or adds, with all of its parts, as it would be once published. */
export function draftedTranslations(item: Item): Record<string, Wording> {
  const texts: Record<string, Wording> = {};
  for (const edit of item.draft ?? []) {
    const language = languageOfEdit(edit);
    if (!language) continue;
    // An import may have removed the translation, and with it the label, after a part of it was drafted.
    const blank = { ...BLANK_WORDING, label: originalOf(item).label };
    const text = own(texts, language) ?? wordingOf(own(item.translations, language) ?? blank);
    texts[language] = withValueAt(text, edit.path.slice(2), edit.value);
  }
  return texts;
}

/** The edits whose live value has changed since they were made. Publishing them would overwrite that change. */
export const conflictsOf = (item: Item): DraftEdit[] =>
  (item.draft ?? []).filter(({ path, value, base }) => {
    const live = liveValue(item, path);
    return !same(live, value) && fingerprintOf(live) !== base;
  });

/**
 * The item without the edits that the live values have caught up with. Left in the draft, such an edit could take back a
 * later change without conflicting, should that change restore the edit's base.
 */
export function withoutSpentEdits(item: Item): Item {
  const waiting = item.draft?.filter(({ path, value }) => !same(value, liveValue(item, path)));
  return waiting?.length === item.draft?.length ? item : withDraft(item, waiting ?? []);
}

/** The item as it would be with all of its drafts published. */
export function withDraftsPublished(item: Item): Item {
  const publish = (wording: Wording): Translation => ({ ...wording, status: 'PUBLISHED' });
  const translations = {
    ...mapValues(item.translations, (translation) =>
      translation.status === 'DRAFT' ? publish(translation) : translation,
    ),
    ...mapValues(draftedTranslations(item), publish),
  };
  return { ...item, ...draftedFields(item), translations, draft: null };
}
