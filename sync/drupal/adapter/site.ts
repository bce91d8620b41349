import type { Scope } from '../../../src/catalog/scope.ts';
import type { Notice } from '../../../src/catalog/writes/import-report.ts';
import type { Reading } from '../../source.ts';
import type { SiteConfig } from '../format/config/config-object.ts';
import type { SiteItem } from '../format/content/read-item.ts';
import type { SideFile } from '../format/side-file.ts';

/** What Drush, JSON:API or a folder shows of a site, still in Drupal's terms. */
export interface Site extends SiteConfig, Pick<Reading, 'covers'> {
  items: SiteItem[];
  /** Items that the site has but would not show to our account, which means that they are unpublished. */
  hidden: string[];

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
