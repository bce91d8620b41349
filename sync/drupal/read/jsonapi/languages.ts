import type { Settings } from '../../../../src/catalog/settings.ts';
import { own, patched } from '../../../../src/common/records.ts';
import { NEGOTIATION } from '../../format/config/names.ts';
import type { DrupalConfig } from '../../format/config/read-config.ts';

export interface LanguageRoute {
  language: string;
  /** The URL prefixes to try, in order. The empty one is the URL without a prefix. */
  prefixes: string[];
  /** Whether the first prefix can be trusted to give this language, if an answer does not say which it is in. */
  isLikely: boolean;
  /** The site's config lists the language, so the site must have it. */
  isCertain: boolean;
}

/**
 * Where each language's translations may be read. The URL without a prefix need not give the default language: Drupal
 * may follow Accept-Language there, or the account's language, or one that an administrator has selected.
 */
export function languageRoutes(config: DrupalConfig, local: Settings): LanguageRoute[] {
  const { defaultLanguage, languages, languagePrefixes } = patched(local, config.settings);
  const url = config.documents.get(NEGOTIATION)?.get('url');
  const usesDomains = url?.get('source').optional()?.text() === 'domain';
  const prefixed = url && !usesDomains ? languages.filter((language) => own(languagePrefixes, language)) : [];
  // A site may leave the prefix off another language than its default.
  const bare =
    (prefixed.includes(defaultLanguage) && languages.find((language) => !prefixed.includes(language))) ||
    defaultLanguage;
  // A site with one language has no prefixes, whatever its config says.
  const triesBareFirst = (language: string): boolean =>
    language === bare && (!prefixed.includes(language) || languages.length === 1);
  return [bare, ...languages.filter((language) => language !== bare)].map((language) => {
    const prefix = own(languagePrefixes, language) ?? language;
    // The credentials must not go to another language's domain, so only the configured one is asked.
    const prefixes = usesDomains ? [''] : triesBareFirst(language) ? ['', prefix] : [prefix, ''];
    return {
      language,
      prefixes,
      isLikely: !usesDomains || language === bare,
      isCertain: config.settings.languages !== undefined,
    };
  });
}
