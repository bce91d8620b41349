import type { Catalog } from '../../../src/catalog/catalog.ts';
import type { Notice } from '../../../src/catalog/writes/import-report.ts';
import { own } from '../../../src/common/records.ts';
import { isPublished } from '../../merge/complete-item.ts';
import { nameOf, noticeAbout, quote } from '../../notices.ts';
import type { WithBases } from '../../state/state.ts';

/**
 * Reports the translations that were deleted here, since neither a push nor an export removes them from the site. The
 * bases of all items must be loaded.
 */
export const deletedTranslationNotices = (catalog: Catalog, { items }: WithBases): Notice[] =>
  noticeAbout(
    [...items.values()].flatMap(({ uuid, base }) => {
      const item = catalog.item(uuid);
      return Object.entries(base.translations).flatMap(([language, { status }]) =>
        item && status === 'PUBLISHED' && !own(item.translations, language) ? [`${language} of ${nameOf(item)}`] : [],
      );
    }),
    'DELETED_HERE',
    'These translations were deleted here, but stay published in Drupal',
    'Delete or unpublish them in Drupal.',
  );

/** The items and agents that a push leaves in use on the site, though they were deleted here. */
export const deletedObjectNotices = (catalog: Catalog, { items, setup }: WithBases): Notice[] =>
  noticeAbout(
    [
      ...[...items.values()]
        .filter(({ uuid, base, externalId }) => externalId !== null && isPublished(base) && !catalog.item(uuid))
        .map(
          ({ base, externalId }) => `the item ${quote(base.translations[base.language]?.label ?? '')} (${externalId})`,
        ),
      ...setup.agents.filter(([id]) => !catalog.agents.has(id)).map(([id]) => `the agent ${quote(id)}`),
    ],
    'DELETED_HERE',
    'A push deletes nothing, so these stay in use in Drupal though they were deleted here',
    'Delete or unpublish them in Drupal.',
  );
