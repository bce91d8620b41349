import { resolve } from 'node:path';
import { hashOf } from '../../../hash.ts';
import { noticeAbout } from '../../../notices.ts';
import { wasInSource } from '../../../state/state.ts';
import { emptySite, type Site } from '../../adapter/site.ts';
import type { ReaderContext, SiteReader } from '../../adapter/site-reader.ts';
import { readConfig } from '../../format/config/read-config.ts';
import type { SiteItem } from '../../format/content/read-item.ts';
import { readFolderConfig } from '../folder/folder-config.ts';
import { realFolder, scanFolder } from '../folder/folder-scan.ts';
import { liveItem } from '../live-item.ts';
import { ItemApi, type Listing } from './api.ts';
import { type JsonApiSettings, jsonApiFailure } from './client.ts';
import { languageRoutes } from './languages.ts';
import { listByLanguage } from './listings.ts';
import { documentOf, entitiesOf, type Resource } from './resource.ts';

/** What the listings of all languages say of one item. */
interface ListedItem {
  /**
   * The item's resources, by the language that each is really in. A listing gives the original where a translation is
   * missing.
   */
  resources: Map<string, Resource>;
  /** The languages whose listing showed or omitted it. */
  languages: string[];
  /** The languages whose listing omitted it. */
  omittedIn: string[];
}

/** Reads a live site's items through JSON:API. That serves no config, so the config comes from a folder. */
export function jsonApiReader(settings: JsonApiSettings, configFolder?: string): SiteReader {
  return {
    description: `JSON:API ${settings.url}${configFolder ? ` and folder ${resolve(configFolder)}` : ''}`,
    folder: () => configFolder && realFolder(configFolder),
    async read(context: ReaderContext): Promise<Site> {
      const folder = this.folder?.();
      const site: Site = {
        ...emptySite(),
        ...(folder && readFolderConfig(folder, scanFolder(folder), context.memory.exported)),
        covers: { live: true },
      };
      if (folder && site.config.size + site.recipes.length === 0)
        throw jsonApiFailure(`There is no Drupal config below ${folder}.`);
      const config = readConfig(site);
      const routes = languageRoutes(config, context.catalog.settings);
      const api = await ItemApi.connect(settings);
      let count = 0;
      const listings = await listByLanguage(api, routes, (shown) => {
        count += shown;
        context.onProgress?.(count);
      });
      const listedItems = byItem(listings);
      const unread = routes.map(({ language }) => language).filter((language) => !listings.has(language));
      const items = [...listedItems.values()].flatMap((listed) => itemOf(listed, unread, context) ?? []);
      const hidden = [...listedItems].filter(([, { resources }]) => resources.size === 0).map(([uuid]) => uuid);
      if (items.length === 0) {
        throw jsonApiFailure(
          hidden.length > 0
            ? `The account may see none of the site's ${hidden.length} items. Give it the permission "access published ai context".`
            : 'The site lists no context items.',
        );
      }
      for (const { uuid } of [...context.memory.links.values()].filter(wasInSource))
        if (!listedItems.has(uuid) && (await api.exists(uuid))) items.push({ uuid, hash: '' });
      await api.assertStillSignedIn();

      const entities = [...listedItems.values()]
        .flatMap(({ resources }) => [...resources.values()].slice(0, 1).flatMap(entitiesOf))
        .filter(({ uuid }) => uuid);
      if (entities.length > 0)
        site.values.set(
          'entity_item',
          Object.fromEntries(entities.map(({ type, id, uuid }) => [`${type}:${id}`, { uuid }])),
        );
      const isGuess = routes.length === 1 && !config.settings.languages;
      const notices = [
        ...site.notices,
        ...noticeAbout(
          unread,
          'LANGUAGE_NOT_READ',
          'No URL on the configured origin gives these languages, so their translations were not read',
          'Give each language a URL prefix in Drupal, or sync through Drush.',
        ),
        ...noticeAbout(
          isGuess ? [...listings.keys()] : [],
          'LANGUAGE_NOT_READ',
          "Without the site's language config, translations were asked for only in",
          'If the site has more languages, give its config folder with --folder.',
        ),
      ];
      return { ...site, items, hidden, notices };
    },
  };
}

function byItem(listings: ReadonlyMap<string, Listing>): Map<string, ListedItem> {
  const listedItems = new Map<string, ListedItem>();
  for (const [language, { omitted, shown }] of listings) {
    const seen = (uuid: string): ListedItem => {
      const listed: ListedItem = listedItems.get(uuid) ?? { resources: new Map(), languages: [], omittedIn: [] };
      if (!listed.languages.includes(language)) listed.languages.push(language);
      listedItems.set(uuid, listed);
      return listed;
    };
    for (const uuid of omitted) seen(uuid.toLowerCase()).omittedIn.push(language);
    for (const resource of shown) seen(resource.id).resources.set(resource.attributes.langcode, resource);
  }
  return listedItems;
}

function itemOf(
  { resources, languages, omittedIn }: ListedItem,
  unread: readonly string[],
  context: ReaderContext,
): SiteItem | undefined {
  const [first, ...others] = [...resources.values()].sort(
    (a, b) => Number(b.attributes.default_langcode) - Number(a.attributes.default_langcode),
  );
  if (!first) return undefined;
  const document = documentOf([first, ...others]);
  const hasOriginal = first.attributes.default_langcode;
  // An original cannot be deleted, and an unpublished one is omitted. If every language was read and it was neither
  // shown nor omitted, a listing was not in the language that it claimed, and a missing translation proves nothing.
  const provesAbsence = hasOriginal || omittedIn.length + unread.length > 0;
  // The languages that omitted it come first, since one of those is the language of an original that was not shown.
  const asked = provesAbsence ? [...new Set([...omittedIn, ...languages])] : [...resources.keys()];
  const partial = { languages: asked, hasOriginal };
  return liveItem(
    context,
    { drupalId: String(first.attributes.drupal_internal__id), hash: hashOf(JSON.stringify([document, partial])) },
    document,
    partial,
  );
}
