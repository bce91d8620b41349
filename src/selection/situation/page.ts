import { normalizeLanguage } from '../../catalog/primitives.ts';
import type { Settings } from '../../catalog/settings.ts';
import { memoize } from '../../common/memoize.ts';

export interface SitePage {
  /** The path, decoded, in NFC and lower case, and without a language prefix or a trailing slash. */
  readonly path: string;
  readonly prefixLanguage: string | undefined;
  readonly hostLanguage: string | undefined;
}

const ORIGIN = /^[a-z][a-z0-9+.-]*:\/\/(?:[^/?#]*@)?([^/?#]*)/i;
const END_OR_NOT_PLAIN = /[?#%\u0080-\uffff]/;

const inverted = (
  byLanguage: Readonly<Record<string, string>>,
  normalize: (key: string) => string,
): [string, string][] =>
  Object.keys(byLanguage)
    .sort()
    .reverse()
    .map((language) => [normalize(byLanguage[language] as string), language]);

const languagesOf = memoize((settings: Settings) => ({
  byPrefix: new Map([
    ...(settings.onlyListedPrefixes ? [] : settings.languages).map((code): [string, string] => [code, code]),
    ...inverted(settings.languagePrefixes, (prefix) => normalizeLanguage(normalizePath(prefix))),
  ]),
  byHost: new Map([
    // A browser sends a name such as "bücher.example" in its ASCII form.
    ...inverted(settings.languageDomains, (host) => URL.parse(`http://${host}`)?.host ?? host),
    ...inverted(settings.languageDomains, (host) => host.toLowerCase()),
  ]),
}));

export function withoutTrailingSlashes(path: string): string {
  let end = path.length;
  while (end > 1 && path[end - 1] === '/') end--;
  return path.slice(0, end);
}

/** Reads a path or a full URL. */
export function readPage(address: string, settings: Settings): SitePage {
  const origin = address.startsWith('/') ? null : ORIGIN.exec(address);
  const host = origin?.[1]?.toLowerCase();
  const local = address.slice(origin?.[0].length ?? 0);
  // Most paths are plain ASCII up to their query. One search finds that out, and spares them decoding and normalizing.
  const plainEnd = local.search(END_OR_NOT_PLAIN);
  const isPlain = plainEnd < 0 || local[plainEnd] === '?' || local[plainEnd] === '#';
  const end = isPlain ? plainEnd : local.search(/[?#]/);
  const given = end < 0 ? local : local.slice(0, end);
  const decoded = isPlain ? given.toLowerCase() : normalizePath(given);
  const path = decoded.startsWith('/') ? decoded : `/${decoded}`;
  const { byPrefix, byHost } = languagesOf(settings);
  const prefixLanguage = byPrefix.get(firstSegment(path));
  return {
    path: withoutTrailingSlashes(prefixLanguage ? withoutFirstSegment(path) : path),
    prefixLanguage,
    hostLanguage: host && (byHost.get(host) ?? byHost.get(host.replace(/\.?:\d*$|\.$/, ''))),
  };
}

function firstSegmentEnd(path: string): number {
  const slash = path.indexOf('/', 1);
  return slash < 0 ? path.length : slash;
}

const firstSegment = (path: string): string => path.slice(1, firstSegmentEnd(path)).replaceAll('_', '-');

export const withoutFirstSegment = (path: string): string => path.slice(firstSegmentEnd(path)) || '/';

/** The language whose prefix is the first segment of a normalized path. */
export const languageOfPrefix = (path: string, settings: Settings): string | undefined =>
  languagesOf(settings).byPrefix.get(firstSegment(path));

/** Percent-decodes a path, and puts it in NFC and lower case. */
export const normalizePath = (path: string): string => path.split('/').map(decode).join('/').toLowerCase().normalize();

/** A segment such as `50%-off` is not encoded, and stays as it is. */
function decode(segment: string): string {
  try {
    return segment.includes('%') ? decodeURIComponent(segment) : segment;
  } catch {
    return segment;
  }
}
