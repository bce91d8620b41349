import type { UseQueryResult } from '@tanstack/react-query';
import { EditImpactDocument, type EditImpactQuery, type EditInput } from '../generated/api.ts';
import { useApi } from './use-api.ts';

/** For previews only. The server refuses to preview a draft whose live values have changed, unless it may overwrite them. */
export function overwriting(edit: EditInput): EditInput {
  if (edit.updateItem) return { updateItem: { ...edit.updateItem, overwrite: true } };
  return edit.publishItem ? { publishItem: { ...edit.publishItem, overwrite: true } } : edit;
}

/**
 * What an edit would change. The query pauses while the edit is being saved, because the edit's version then changes
 * and would start a needless preview.
 */
export const useImpact = (edit: EditInput, isSaving = false): UseQueryResult<EditImpactQuery> =>
  useApi(EditImpactDocument, { edits: [overwriting(edit)] }, { enabled: !isSaving });
