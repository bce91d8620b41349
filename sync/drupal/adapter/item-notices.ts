import type { Item } from '../../../src/catalog/item.ts';
import { inheritsScope } from '../../../src/catalog/item.ts';
import type { Notice } from '../../../src/catalog/writes/import-report.ts';
import { noticeAbout } from '../../notices.ts';
import type { DrupalRecord } from '../format/content/read-item.ts';
import type { Site } from './site.ts';

/** Reports the items of which Drupal's files or JSON:API showed too little. */
export function itemNotices(site: Site, namesOf: (test: (item: Item) => boolean) => string[]): Notice[] {
  const namesOfRead = (test: (record: DrupalRecord) => boolean | undefined): string[] => {
    const uuids = new Set(site.items.filter(({ record }) => record && test(record)).map(({ uuid }) => uuid));
    return namesOf(({ uuid }) => uuids.has(uuid));
  };
  return [
    ...noticeAbout(
      namesOf((item) => item.scopeUnknown && !inheritsScope(item)),
      'SCOPE_UNKNOWN',
      "Drupal's export lost the scope of these items, so they are delivered only where always included",
      'Sync through Drush or JSON:API, set their scope here, or import again with --assume-unscoped.',
    ),
    ...noticeAbout(
      namesOfRead(({ lacksState }) => lacksState),
      'IMPORTED_AS_DRAFT',
      'These items have no moderation_state, so they are drafts, as they would be in Drupal',
      'Publish them here, or add "moderation_state: [{ value: published }]" to their files.',
    ),
    ...noticeAbout(
      namesOfRead(({ partial }) => partial?.hasOriginal === false),
      'ORIGINAL_NOT_SHOWN',
      'JSON:API did not show the original of these items. If it is unpublished or new, it is archived here and may be blank',
      'Use an account that can see unpublished items, or sync through Drush.',
    ),
  ];
}
