import { normalizeLanguage } from '../catalog/primitives.ts';
import type { Settings } from '../catalog/settings.ts';
import { memoize } from './memoize.ts';

export interface Page {
  /** Decoded, in lower case, and without language prefix or trailing slash. */
  readonly path: string;
  readonly prefixLanguage: string | undefined;
  readonly hostLanguage: string | undefined;
}

const ORIGIN = /^[a-z][a-z0-9+.-]*:\/\/(?:[^/?#]*@)?([^/?#]*)/i;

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
    ...settings.languages.map((code): [string, string] => [code, code]),
    ...inverted(settings.languagePrefixes, normalizeLanguage),
  ]),
  byHost: new Map(inverted(settings.languageDomains, (host) => host.toLowerCase())),
}));

export function withoutTrailingSlashes(path: string): string {
  let end = path.length;
  while (end > 1 && path[end - 1] === '/') end--;
  return path.slice(0, end);
}

/** Reads a path or a full URL. */
export function readPage(address: string, settings: Settings): Page {
  const { byPrefix, byHost } = languagesOf(settings);
  const origin = address.startsWith('/') ? null : ORIGIN.exec(address);
  const host = origin?.[1]?.toLowerCase();
  const local = address.slice(origin?.[0].length ?? 0);
  const end = local.search(/[?#]/);
  const decoded = decode(end < 0 ? local : local.slice(0, end)).toLowerCase();
  const path = decoded.startsWith('/') ? decoded : `/${decoded}`;

  const slash = path.indexOf('/', 1);
  const segmentEnd = slash < 0 ? path.length : slash;
  const prefixLanguage = byPrefix.get(path.slice(1, segmentEnd).replaceAll('_', '-'));
  return {
    path: withoutTrailingSlashes(prefixLanguage ? path.slice(segmentEnd) || '/' : path),
    prefixLanguage,
    hostLanguage: host && (byHost.get(host) ?? byHost.get(host.replace(/:\d*$/, ''))),
  };
}

function decode(path: string): string {
  try {
    return path.includes('%') ? decodeURIComponent(path) : path;
  } catch {
    return path;
  }
}
