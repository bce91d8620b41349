import { own, patched } from '../../src/catalog/records.ts';
import type { Settings } from '../../src/catalog/settings.ts';
import { NEGOTIATION } from '../config/names.ts';
import type { DrupalConfig } from '../config/read-config.ts';

export interface LanguageRoute {
  language: string;
  /** Nothing, if it has a domain of its own, to which the credentials must not go. */
  prefix: string | undefined;
  /** The config lists it, so the site must have it. */
  isCertain: boolean;
}

/** Where each language's translations are read. The first route has no prefix. */
export function languageRoutes(config: DrupalConfig, local: Settings): LanguageRoute[] {
  const { defaultLanguage, languages, languagePrefixes } = patched(local, config.settings);
  const url = config.documents.get(NEGOTIATION)?.get('url');
  const usesDomains = url?.get('source').optional()?.text() === 'domain';
  const prefixed = url && !usesDomains ? languages.filter((language) => own(languagePrefixes, language)) : [];
  // A site may leave the prefix off another language than its default.
  const bare =
    (prefixed.includes(defaultLanguage) && languages.find((language) => !prefixed.includes(language))) ||
    defaultLanguage;
  return [
    { language: bare, prefix: '', isCertain: true },
    ...languages
      .filter((language) => language !== bare)
      .map((language) => ({
        language,
        prefix: usesDomains ? undefined : (own(languagePrefixes, language) ?? language),
        isCertain: config.settings.languages !== undefined,
      })),
  ];
}
