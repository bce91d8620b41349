import { languageCode, name, scopeValue } from '../../src/catalog/primitives.ts';
import { mapValues } from '../../src/catalog/records.ts';
import type { Settings } from '../../src/catalog/settings.ts';
import type { Cursor } from '../yaml/cursor.ts';
import { LANGUAGE, NEGOTIATION, ROLE, SITE, under } from './names.ts';

const VIEW_PERMISSION = 'access published ai context';
const NOT_LANGUAGES = ['und', 'zxx'];

export const isLanguage = (code: string): boolean => !NOT_LANGUAGES.includes(code);

/** The settings that come from Drupal core's config. One whose objects are missing is left out. */
export function readCoreSettings(config: ReadonlyMap<string, Cursor>): Partial<Settings> {
  const site = config.get(SITE);
  const url = config.get(NEGOTIATION)?.get('url');
  const languages = under(config, LANGUAGE).filter(([code]) => isLanguage(code));
  const roles = under(config, ROLE);
  return {
    defaultLanguage: site?.get('default_langcode').optional()?.text(languageCode),
    frontPage: site && (site.get('page').get('front').optional()?.text(scopeValue) ?? null),
    languages: languages.length > 0 ? languages.map(([code, at]) => at.check(languageCode, code)) : undefined,
    languagePrefixes: url && byLanguage(url.get('prefixes')),
    languageDomains: url && mapValues(byLanguage(url.get('domains')), hostOf),
    viewRoles:
      roles.length > 0 ? roles.filter(([, role]) => canView(role)).map(([id, at]) => at.check(name, id)) : undefined,
  };
}

const byLanguage = (map: Cursor): Record<string, string> =>
  Object.fromEntries(
    map
      .entries()
      .filter(([, value]) => value.isSet)
      .map(([code, value]) => [value.check(languageCode, code), value.text(name)]),
  );

/** Older sites have a scheme in a language's domain. */
const hostOf = (domain: string): string => domain.replace(/^\w+:\/\/|\/.*$/g, '');

const canView = (role: Cursor): boolean =>
  role.get('is_admin').optional()?.flag() ||
  role
    .get('permissions')
    .list()
    .some((permission) => permission.text() === VIEW_PERMISSION);
