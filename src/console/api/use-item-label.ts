import { ChosenItemDocument } from '../generated/api.ts';
import { useApi } from './use-api.ts';

/** The label of the item with this id or UUID. The server is asked unless it is `known`. */
export function useItemLabel(reference: string | null, known?: string): string {
  const { data, isPlaceholderData } = useApi(
    ChosenItemDocument,
    { id: reference ?? '' },
    { enabled: reference !== null && known === undefined },
  );
  return known ?? (isPlaceholderData ? undefined : data?.item?.translation?.label) ?? `Item ${reference}`;
}
