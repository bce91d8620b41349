import type { SelectRequest } from '../catalog/request.ts';
import type { Settings } from '../catalog/settings.ts';
import { same } from '../common/field-paths.ts';
import { memoize } from '../common/memoize.ts';
import { readSituation } from '../selection/situation/situation.ts';

/** A request that the new settings read differently, so that a filter may no longer recognise it. */
export interface Rereading {
  /** The setting that causes it. */
  readonly setting: keyof Settings;
  readonly languageBefore: string;
  readonly languageAfter: string;
  /** Its language prefix is no longer dropped, so patterns miss its page. */
  readonly keepsPrefix: boolean;
}

/** One sample request for each language code, prefix and domain in the old settings. Adding one lifts no restriction. */
const requestsKnownTo = ({
  languages,
  languagePrefixes,
  languageDomains,
  languageMappings,
}: Settings): SelectRequest[] => [
  {},
  ...[...languages, ...Object.values(languagePrefixes)].map((prefix) => ({ path: `/${prefix}/page` })),
  ...Object.values(languageDomains).map((host) => ({ path: `https://${host}/page` })),
  ...[...languages, ...Object.keys(languageMappings)].map((language) => ({ language: `${language}-region` })),
];

function read(request: SelectRequest, settings: Settings): [language: string, path: string | undefined] {
  const { language, pages } = readSituation(request, settings, new Map());
  return [language, pages?.[0]?.path];
}

export const rereadings = memoize((before: Settings) =>
  memoize((after: Settings): Rereading[] => {
    const changed = (Object.keys(after) as (keyof Settings)[]).filter((name) => !same(before[name], after[name]));
    return (changed.length > 0 ? requestsKnownTo(before) : []).flatMap((request) => {
      const [[languageBefore, pathBefore], [languageAfter, pathAfter]] = [read(request, before), read(request, after)];
      if (languageBefore === languageAfter && pathBefore === pathAfter) return [];
      const alone = (name: keyof Settings): Settings => ({ ...before, [name]: after[name] });
      const setting = changed.find((name) => read(request, alone(name)).join() !== read(request, before).join());
      const keepsPrefix = pathBefore === '/page' && pathAfter !== pathBefore;
      return { setting: setting ?? (changed[0] as keyof Settings), languageBefore, languageAfter, keepsPrefix };
    });
  }),
);
