import type { Translation } from './item.ts';

/**
 * The translation that an item uses for a language: that language's if it exists and is published, otherwise the
 * original, published or not. Selection and the GraphQL loader both decide by this function.
 */
export const translationUsed = <Text extends { readonly translation: Pick<Translation, 'status'> }>(
  requested: Text | undefined,
  original: Text,
): Text => (requested?.translation.status === 'PUBLISHED' ? requested : original);
