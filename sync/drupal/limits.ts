/** The most that is read from Drupal. */
export const DRUPAL_LIMITS = {
  fileBytes: 16 * 2 ** 20,
  /** How many values the YAML aliases of one file may stand for in all. */
  aliasedValues: 10_000,
  /** One page of JSON:API. */
  responseBytes: 128 * 2 ** 20,
  /** JSON:API pages in one language: 1,000,000 items. */
  pages: 20_000,
} as const;
