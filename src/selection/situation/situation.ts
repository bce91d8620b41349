import { normalizeLanguage } from '../../catalog/primitives.ts';
import type { RequestEntity, SelectRequest } from '../../catalog/request.ts';
import type { Settings } from '../../catalog/settings.ts';
import { own } from '../../common/records.ts';
import { readPage, type SitePage } from './page.ts';

export type LanguageSource = 'request' | 'path' | 'host' | 'default';

/** Where, for whom and in which language a request is made. A filter reads nothing else of a request. */
export interface Situation {
  readonly language: string;
  readonly languageSource: LanguageSource;
  /** The page's own path and its aliases. It is undefined if the request names no page. */
  readonly pages: readonly SitePage[] | undefined;
  readonly entity: RequestEntity | undefined;
  readonly roles: readonly string[];
  readonly attributes: ReadonlyMap<string, readonly string[]>;
}

export function readSituation(
  request: SelectRequest,
  settings: Settings,
  attributes: Situation['attributes'],
): Situation {
  const address = request.path?.trim() || request.referer?.trim();
  const page = address ? readPage(address, settings) : undefined;
  const pages = page ? [page] : [];
  for (const given of request.aliases ?? []) {
    if (!given.trim()) continue;
    const alias = readPage(given.trim(), settings);
    // Drupal stores an alias without the language prefix under which the page is served.
    pages.push(page?.prefixLanguage && !alias.prefixLanguage ? { ...page, path: alias.path } : alias);
  }
  const [language, languageSource] = detectLanguage(request, page, settings);
  return {
    language,
    languageSource,
    pages: pages.length > 0 ? pages : undefined,
    entity: request.entity ?? undefined,
    roles: impliedRoles(request.roles ?? []),
    attributes,
  };
}

function detectLanguage(
  request: SelectRequest,
  page: SitePage | undefined,
  settings: Settings,
): [string, LanguageSource] {
  if (request.language?.trim()) return [nearestLanguage(request.language, settings), 'request'];
  if (page?.prefixLanguage) return [page.prefixLanguage, 'path'];
  if (page?.hostLanguage) return [page.hostLanguage, 'host'];
  return [settings.defaultLanguage, 'default'];
}

/** `fr-CA` gives `fr` if the catalog has that and not `fr-ca`, and `zh-TW` gives `zh-hant` through the mappings. */
export function nearestLanguage(given: string, settings: Settings): string {
  const whole = normalizeLanguage(given);
  for (let end = whole.length; end > 0; end = whole.lastIndexOf('-', end - 1)) {
    const code = whole.slice(0, end);
    if (settings.languages.includes(code)) return code;
    const mapped = own(settings.languageMappings, code);
    if (mapped && settings.languages.includes(mapped)) return mapped;
  }
  return whole;
}

/** No role means `anonymous`, and any other role also gives `authenticated`. */
export function impliedRoles(given: readonly string[]): readonly string[] {
  if (given.every((role) => role === 'anonymous')) return ['anonymous'];
  return given.includes('authenticated') ? given : [...given, 'authenticated'];
}
