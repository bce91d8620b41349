import { createHash } from 'node:crypto';
import type { Scope } from '../../../src/catalog/scope.ts';
import type { Notice } from '../../../src/catalog/writes/import-report.ts';
import type { Recipe } from '../format/config/recipes.ts';
import type { ItemRecord } from '../format/content/read-item.ts';
import type { SideFile } from '../format/side-file.ts';
import type { YamlNode } from '../format/yaml/node.ts';

export const hashOf = (text: string): string => createHash('sha256').update(text).digest('base64url').slice(0, 27);

/** Something that Drupal has, in a file or on a live site. */
export interface Found {
  hash: string;
  /** Relative to the folder, with forward slashes. A live site gives none. */
  path?: string;
}

export interface ConfigObject extends Found {
  /** As it is stored. An export or a push starts from this. */
  document: YamlNode;
  /** As the site really uses it, if something such as `settings.php` overrides the stored values. */
  effective?: YamlNode;
  /** The file is as we exported it, so it says nothing of Drupal. */
  isOurs?: boolean;
}

export interface SiteItem extends Found {
  uuid: string;
  drupalId?: string;
  /** Left out if the hash shows that nothing has changed since the item was last read. */
  record?: ItemRecord;
  /** The languages that it has on the site now. Only Drush gives these. */
  languages?: readonly string[];
  /** The languages in which the site has a draft that is newer than what it delivers. */
  draftLanguages?: readonly string[];
}

/** What a source says of a Drupal site. Every source gives this, so one merge serves them all. */
export interface Site {
  config: Map<string, ConfigObject>;
  recipes: Recipe[];
  items: SiteItem[];
  /** Items that the site has but would not show to our account, which means that they are unpublished. */
  hidden: string[];
  /** Where an item that is missing has been deleted from: the live site or a folder. Nothing if only some were read. */
  covers?: { live: true } | { live: false; folder: string };
  /** Labels and UUIDs of the terms and entities that items and agents name, by scope. */
  values: Map<string, Scope['values']>;
  /** What a push needs to know of the site. Only Drush gives it. */
  schema?: {
    fields: readonly string[];
    languages: readonly string[];
    /** The id of the last push that the site saved. */
    lastPush: string | null;
    /** The account that was asked for, if the site has it, and the site's first account. */
    accounts: readonly { id: string; name: string }[];
  };
  sideFiles: SideFile[];
  notices: Notice[];
}

export const emptySite = (): Site => ({
  config: new Map(),
  recipes: [],
  items: [],
  hidden: [],
  values: new Map(),
  sideFiles: [],
  notices: [],
});
