import { languageCode, name, scopeValue } from '../../../../src/catalog/primitives.ts';
import type { Settings } from '../../../../src/catalog/settings.ts';
import { mapValues } from '../../../../src/common/records.ts';
import type { YamlNode } from '../yaml/node.ts';
import { LANGUAGE, MAPPINGS, NEGOTIATION, SITE, under } from './names.ts';

const NOT_LANGUAGES = ['und', 'zxx'];

export const isLanguage = (code: string): boolean => !NOT_LANGUAGES.includes(code);

/**
 * The settings that come from Drupal core's site and language config. A setting is left out if its config objects are
 * missing.
 */
export function readCoreSettings(config: ReadonlyMap<string, YamlNode>): Partial<Settings> {
  const site = config.get(SITE);
  const url = config.get(NEGOTIATION)?.get('url');
  const mappings = config.get(MAPPINGS)?.get('map');
  const defaultLanguage = site?.get('default_langcode').optional()?.text(languageCode);
  const codes = under(config, LANGUAGE)
    .filter(([code]) => isLanguage(code))
    .map(([code, at]) => at.check(languageCode, code));
  const languages = codes.length > 0 ? codes : undefined;
  // Drupal looks for a language in the address only if the site has several.
  const hasOneLanguage = languages ? languages.join() === defaultLanguage : defaultLanguage !== undefined && !url;
  // The config has both prefixes and domains, and Drupal goes by only one of them.
  const source = url?.get('source').optional()?.text();
  const inUse = (key: string, ownSource: string): Record<string, string> =>
    url && !hasOneLanguage && (source ?? ownSource) === ownSource ? byLanguage(url.get(key), languages) : {};
  return {
    defaultLanguage,
    frontPage: site && (site.get('page').get('front').optional()?.text(scopeValue) ?? null),
    languages,
    languagePrefixes: url && inUse('prefixes', 'path_prefix'),
    onlyListedPrefixes: url || hasOneLanguage ? true : undefined,
    languageDomains: url && mapValues(inUse('domains', 'domain'), hostOf),
    languageMappings: mappings?.tree === undefined ? undefined : readMappings(mappings),
  };
}

const byLanguage = (map: YamlNode, languages: readonly string[] | undefined): Record<string, string> =>
  Object.fromEntries(
    map
      .entries()
      .filter(([, value]) => value.isSet)
      .map(([code, value]) => [value.check(languageCode, code), value.text(name)] as const)
      .filter(([code]) => languages?.includes(code) ?? true),
  );

/** Older sites have a scheme in a language's domain, and Drupal ignores a port. */
const hostOf = (domain: string): string => domain.replace(/^\w+:\/\/|(:\d+)?(\/.*)?$/g, '');

/**
 * Drupal's form accepts any letters and hyphens in a mapping. One that is not between two language codes could never
 * apply, so it is skipped.
 */
const readMappings = (map: YamlNode): Record<string, string> =>
  Object.fromEntries(
    map.entries().flatMap(([code, value]) => {
      const [from, to] = [code, value.optional()?.text()].map((given) => languageCode.safeParse(given).data);
      return from && to ? [[from, to]] : [];
    }),
  );
