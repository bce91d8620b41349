import type { ItemApi, Listing } from './api.ts';
import { jsonApiFailure } from './client.ts';
import type { LanguageRoute } from './languages.ts';

/**
 * The site's items in each language that could be reached, by that language. A translation that is missing from its
 * language's listing is archived, so a listing counts only for the language that Drupal says it is in.
 */
export async function listByLanguage(
  api: ItemApi,
  routes: readonly LanguageRoute[],
  onPage: (count: number) => void,
): Promise<Map<string, Listing>> {
  const listings = new Map<string, Listing>();
  // Without the site's config, a language that we have not heard of is to be expected.
  const isPlausible = (served: string): boolean =>
    routes.some(({ language, isCertain }) => language === served || !isCertain);
  for (const { language, prefixes, isLikely, isCertain } of routes) {
    let lacksFirst = false;
    for (const [attempt, prefix] of prefixes.entries()) {
      if (listings.has(language)) break;
      const assumed = attempt === 0 && isLikely ? language : undefined;
      const languageOf = (said: string | undefined): string | undefined => (said && isPlausible(said) ? said : assumed);
      const isWanted = (said: string | undefined): boolean => {
        const served = languageOf(said);
        return served !== undefined && !listings.has(served);
      };
      const listing = await api.list({ prefix, language, isWanted, onPage });
      if (listing === 'NOT_FOUND') lacksFirst ||= attempt === 0;
      else if (listing !== 'UNWANTED') listings.set(languageOf(listing.language) as string, listing);
    }
    if (lacksFirst && isCertain && !listings.has(language))
      throw jsonApiFailure(
        `The config gives the language "${language}" the prefix /${prefixes[0]}, but the site answers 404 there. Check that the config is this site's, and that it detects the language from the URL.`,
      );
  }
  return listings;
}
