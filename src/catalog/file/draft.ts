import { z } from 'zod';
import { own } from '../../common/records.ts';
import { conflictsOf, draftedFields, draftedTranslations, nameOfEdit, withDraft, withEdits } from '../draft.ts';
import { type Item, itemFieldsSchema, wordingSchema } from '../item.ts';
import { dictionary, languageCode, name } from '../primitives.ts';

/**
 * A draft in a catalog file or a side file. It has whole fields and whole texts, which people can read. On import,
 * whatever differs from the item's live values counts as edited.
 */
export const fileDraftSchema = z.strictObject({
  fields: itemFieldsSchema.partial().default({}),
  translations: dictionary(languageCode, wordingSchema).default({}),
  /** For each edit that conflicts, the fingerprint of the live value that it started from. */
  conflicts: dictionary(z.string(), name).optional(),
});

export type FileDraft = z.output<typeof fileDraftSchema>;

export function toFileDraft(item: Item): FileDraft | null {
  if (!item.draft) return null;
  const edited = new Set(item.draft.map(({ path }) => path[0]));
  const conflicts = conflictsOf(item).map((edit) => [nameOfEdit(edit), edit.base]);
  return {
    fields: Object.fromEntries(Object.entries(draftedFields(item)).filter(([field]) => edited.has(field))),
    translations: draftedTranslations(item),
    ...(conflicts.length > 0 && { conflicts: Object.fromEntries(conflicts) }),
  };
}

/** The item with a file's draft in place of its own. */
export function withFileDraft(item: Item, draft: FileDraft): Item {
  const edits = withEdits({ ...item, draft: null }, draft).draft ?? [];
  return withDraft(
    item,
    edits.map((edit) => ({ ...edit, base: own(draft.conflicts ?? {}, nameOfEdit(edit)) ?? edit.base })),
  );
}
