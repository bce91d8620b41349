import type { Settings } from '../../catalog/settings.ts';
import {
  languageOfPrefix,
  normalizePath,
  readPage,
  type SitePage,
  withoutFirstSegment,
  withoutTrailingSlashes,
} from '../situation/page.ts';

interface Pattern {
  /** The literal text between its wildcards. */
  parts: readonly string[];
  /** If this is set, the pattern matches only a page under this language's prefix. */
  prefixLanguage: string | undefined;
  value: string;
}

const FRONT = '<front>';
const LITERAL_STAR = '%2a';

/**
 * Normalizes a pattern: decoded, in NFC and lower case, with no trailing slash. An encoded star stays encoded, so that
 * it does not become a wildcard.
 */
export const normalizePattern = (pattern: string): string =>
  withoutTrailingSlashes(
    pattern
      .trim()
      .split('*')
      .map((part) => normalizePath(part).replaceAll('*', LITERAL_STAR))
      .join('*'),
  );

const partsOf = (pattern: string): string[] => pattern.split('*').map((part) => part.replaceAll(LITERAL_STAR, '*'));

/** Path patterns, filed under the folder that they start with, so that a path is tried against few of them. */
export class PathPatterns {
  readonly #byFolder = new Map<string, Pattern[]>();
  #longestFolder = 0;

  constructor(private readonly settings: Settings) {}

  add(given: string, value: string): void {
    const { settings } = this;
    const pattern = normalizePattern(given);
    if (pattern === FRONT) {
      this.#file(['/'], value);
      if (settings.frontPage !== null) this.#file([readPage(settings.frontPage, settings).path], value);
      return;
    }
    this.#file(partsOf(pattern), value);
    // A page's path has lost its language prefix, so a pattern that starts with one must lose it too.
    const prefixLanguage = pattern.startsWith('/') && languageOfPrefix(pattern, settings);
    if (prefixLanguage) this.#file(partsOf(withoutFirstSegment(pattern)), value, prefixLanguage);
  }

  valuesMatching(pages: readonly SitePage[]): string[] {
    const values: string[] = [];
    for (const page of pages) {
      const { path } = page;
      for (let end = 0; end <= this.#longestFolder; end = path.indexOf('/', end) + 1 || path.length) {
        for (const { parts, prefixLanguage, value } of this.#byFolder.get(path.slice(0, end)) ?? []) {
          if (prefixLanguage !== undefined && prefixLanguage !== page.prefixLanguage) continue;
          if (matches(parts, path) && !values.includes(value)) values.push(value);
        }
        if (end === path.length) break;
      }
    }
    return values;
  }

  #file(parts: readonly string[], value: string, prefixLanguage?: string): void {
    const start = parts[0] as string;
    // A pattern without a wildcard is filed under its whole text.
    const folder = parts.length === 1 ? start : start.slice(0, start.lastIndexOf('/') + 1);
    const filed = this.#byFolder.get(folder) ?? [];
    filed.push({ parts, prefixLanguage, value });
    this.#byFolder.set(folder, filed);
    this.#longestFolder = Math.max(this.#longestFolder, folder.length);
  }
}

/**
 * Whether a path has the pattern's literal parts in order. Taking each part at its earliest place never loses a match,
 * so there is no backtracking, however many wildcards the pattern has.
 */
function matches(parts: readonly string[], path: string): boolean {
  const first = parts[0] as string;
  if (parts.length === 1) return path === first;
  if (!path.startsWith(first)) return false;
  let at = first.length;
  for (let i = 1; i < parts.length - 1; i++) {
    const part = parts[i] as string;
    const found = path.indexOf(part, at);
    if (found < 0) return false;
    at = found + part.length;
  }
  const last = parts[parts.length - 1] as string;
  return path.length - last.length >= at && path.endsWith(last);
}
