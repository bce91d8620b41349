import { normalizeLanguage } from '../catalog/primitives.ts';
import type { SelectRequest } from '../catalog/request.ts';
import type { Settings } from '../catalog/settings.ts';
import { type Page, readPage } from './page.ts';

export type LanguageSource = 'request' | 'path' | 'host' | 'default';

/** Where, for whom and in which language a request is made: all that a filter may read. */
export interface Situation {
  readonly language: string;
  readonly languageSource: LanguageSource;
  /** The page's path and its aliases; undefined if the page is unknown. */
  readonly paths: readonly string[] | undefined;
  readonly entity: NonNullable<SelectRequest['entity']> | undefined;
  readonly roles: readonly string[];
  readonly attributes: ReadonlyMap<string, readonly string[]>;
}

export function readSituation(
  request: SelectRequest,
  settings: Settings,
  attributes: Situation['attributes'],
): Situation {
  const address = request.path ?? request.referer;
  const page = address == null ? undefined : readPage(address, settings);
  const paths = page ? [page.path] : [];
  for (const alias of request.aliases ?? []) paths.push(readPage(alias, settings).path);
  const [language, languageSource] = detectLanguage(request, page, settings);
  return {
    language,
    languageSource,
    paths: paths.length > 0 ? paths : undefined,
    entity: request.entity ?? undefined,
    roles: impliedRoles(request.roles ?? []),
    attributes,
  };
}

function detectLanguage(request: SelectRequest, page: Page | undefined, settings: Settings): [string, LanguageSource] {
  if (request.language?.trim()) return [nearestLanguage(request.language, settings), 'request'];
  if (page?.prefixLanguage) return [page.prefixLanguage, 'path'];
  if (page?.hostLanguage) return [page.hostLanguage, 'host'];
  return [settings.defaultLanguage, 'default'];
}

/** `fr-CA` gives `fr` if the catalog has that and not `fr-ca`. */
export function nearestLanguage(given: string, settings: Settings): string {
  const whole = normalizeLanguage(given);
  for (let end = whole.length; end > 0; end = whole.lastIndexOf('-', end - 1)) {
    const code = whole.slice(0, end);
    if (settings.languages.includes(code)) return code;
  }
  return whole;
}

/** No role means `anonymous`, and any other role also gives `authenticated`. */
export function impliedRoles(given: readonly string[]): readonly string[] {
  if (given.every((role) => role === 'anonymous')) return ['anonymous'];
  return given.includes('authenticated') ? given : [...given, 'authenticated'];
}
