import { useApi } from '../api/use-api.ts';
import { ConflictedFieldsDocument, type StoredItemFragment, type SyncConflictReason } from '../generated/api.ts';

/** The language of the text that a sync keeps unpublished until this conflict is decided, if it is such a conflict. */
export const languageKeptUnpublished = ({
  reason,
  path,
}: {
  reason: SyncConflictReason;
  path: string[];
}): string | undefined =>
  reason === 'WOULD_WIDEN' && path[0] === 'translations' && path[2] === 'status' ? path[1] : undefined;

/** The languages of an item that a sync keeps unpublished. They look like any other draft, so only the conflicts tell. */
export function useKeptUnpublished(item: StoredItemFragment | undefined): string[] {
  const unpublished = (item?.translations ?? []).flatMap(({ language, status }) =>
    status === 'PUBLISHED' ? [] : language,
  );
  const { data } = useApi(ConflictedFieldsDocument, {}, { enabled: unpublished.length > 0 });
  const kept = data?.syncConflicts.filter((conflict) => conflict.item?.id === item?.id).map(languageKeptUnpublished);
  return unpublished.filter((language) => kept?.includes(language));
}
