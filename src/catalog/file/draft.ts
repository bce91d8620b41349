import { z } from 'zod';
import { same, withValueAt } from '../../common/field-paths.ts';
import { own } from '../../common/records.ts';
import { nameOfEdit, UNKNOWN_BASE, withDraft, withEdits } from '../draft.ts';
import { type DraftEdit, type Item, itemFieldsSchema, wordingSchema } from '../item.ts';
import { dictionary, languageCode, name } from '../primitives.ts';
import type { Scope } from '../scope.ts';

const { label, purpose, description, content } = wordingSchema.shape;
const editedParts = z
  .strictObject({ label, purpose: purpose.unwrap(), description: description.unwrap(), content: content.unwrap() })
  .partial();

/** A draft in a catalog file or a side file. Like a stored one, it holds only what was edited. */
export const fileDraftSchema = z.strictObject({
  fields: itemFieldsSchema.partial().default({}),
  translations: dictionary(languageCode, editedParts).default({}),
  /**
   * An export adds this: for each edit, the fingerprint of the live value that it started from. So the edit conflicts if
   * the live value was changed in the file or in Drupal. Without it, `scope` and `exclude` are taken whole.
   */
  bases: dictionary(z.string(), name).optional(),
});

export type FileDraft = z.output<typeof fileDraftSchema>;

export function toFileDraft({ draft }: Item): FileDraft | null {
  if (!draft) return null;
  return draft.reduce<FileDraft>(
    (written, { path, value }) => withValueAt(written, path[0] === 'translations' ? path : ['fields', ...path], value),
    { fields: {}, translations: {}, bases: Object.fromEntries(draft.map((edit) => [nameOfEdit(edit), edit.base])) },
  );
}

/** The item with a file's draft in place of its own. */
export function withFileDraft(item: Item, draft: FileDraft, scopes: ReadonlyMap<string, Scope>): Item {
  const edits = (withEdits({ ...item, draft: null }, draft).draft ?? []).flatMap((edit): DraftEdit[] => {
    const base = own(draft.bases ?? {}, nameOfEdit(edit));
    if (base) return [{ ...edit, base }];
    const [field, scope = ''] = edit.path;
    const isLeftOut = (field === 'scope' || field === 'exclude') && !own(draft.fields[field] ?? {}, scope);
    if (!isLeftOut) return [edit];
    if (draft.bases) return [];
    const stored = item.draft?.find(({ path, value }) => same([path, value], [edit.path, edit.value]));
    if (stored) return [stored];
    // A whole list may lack a filter only because the item gained it later, so someone must confirm its removal.
    return [scopes.get(scope)?.filter ? { ...edit, base: UNKNOWN_BASE } : edit];
  });
  return withDraft(item, edits);
}
